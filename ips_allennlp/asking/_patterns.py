"""What a question asks for: a predicate, and a phrase for each of its parts."""

from dataclasses import dataclass, field

from ips_allennlp.asking._fillers import OBJECT
from ips_allennlp.asking._slots import AMOUNTS_AND_DURATIONS, Slot
from ips_allennlp.core.values import Value
from ips_allennlp.entities import is_for_a_party
from ips_allennlp.propositions.statuses import FORBIDDEN, POSSIBLE, REQUIRED


@dataclass
class Phrase:
    """A slot, a value, a clause, or a `noun` with its `modifiers`, which may be a name."""

    slot: Slot | None = None
    value: Value | None = None
    clause: "Pattern | None" = None
    text: str = ""
    noun: str = ""
    modifiers: tuple[str, ...] = ()
    is_a_name: bool = False
    # Whether its word is tagged as a noun, as that of "is liable" is not.
    is_a_noun: bool = True
    # Whether the text's noun may have only adjectives of rank or origin, and so no "former".
    is_bare: bool = False
    # Whether it is whoever a contract has a term for.
    is_any_term: bool = False
    # Whether it stands where "to do something" does.
    is_an_action: bool = False
    # The phrases that hang from it, each with its preposition.
    inner: list[tuple[str, "Phrase"]] = field(default_factory=list)

    @property
    def is_anything(self) -> bool:
        """Whether it is "something", which a text need not have."""
        return not (self.slot or self.text or self.clause or self.inner)

    @property
    def is_a_term(self) -> bool:
        """Whether it may be a contract's word for a party, as "the Supplier" is."""
        is_one_word = self.is_a_name and self.text.lower() == f"the {self.noun}"
        return is_one_word and is_for_a_party(self.noun)

    @property
    def slots(self) -> list[Slot]:
        nested = [*(one for _, one in self.inner), *(self.clause.phrases if self.clause else ())]
        return [*filter(None, [self.slot]), *(slot for one in nested for slot in one.slots)]


@dataclass
class Part:
    """Its role, preposition and place are as a `Filler` has them."""

    role: str
    link: str
    place: str
    phrase: Phrase
    is_required: bool = False

    @property
    def is_a_value(self) -> bool:
        slot = self.phrase.slot
        return bool(self.phrase.value or (slot and slot.type in AMOUNTS_AND_DURATIONS))


@dataclass
class Pattern:
    """With an `action`, any verb matches, and fills that slot. `statuses` are empty for any."""

    sense: str | None
    lemma: str
    parts: list[Part]
    statuses: tuple[str, ...] = ()
    modal: str | None = None
    action: Slot | None = None
    # Whether the action's slot has its subject too, as in "What happened?".
    is_whole: bool = False
    needs_its_modal: bool = False
    # Whether it asks in the present tense, which what is over does not answer.
    is_about_now: bool = False
    # Whether its verb says nothing, so that it asks only about its first part, which is a noun.
    is_about_a_noun: bool = False
    # Without slots, the status that says yes to it: `required` for "Must she pay?".
    asks_for: str | None = None
    # Whether its yes is the question's no, as a ban is for "Is it allowed?".
    is_contrary: bool = False

    @property
    def is_a_copula(self) -> bool:
        return self.lemma == "be"

    @property
    def is_about_a_rule(self) -> bool:
        """Whether it asks what somebody must, must not or may do."""
        return self.asks_for in (REQUIRED, POSSIBLE) or self.statuses[:1] in (
            (REQUIRED,),
            (FORBIDDEN,),
        )

    @property
    def tells_its_thing(self) -> bool:
        things = (one.phrase for one in self.parts if one.role == "ARG1" or one.place == OBJECT)
        return any(one.noun or (one.slot and one.slot.type) for one in things)

    @property
    def goes_on(self) -> bool:
        """Whether it has a further verb, as "expected to close" does."""
        return any(one.phrase.clause or one.phrase.is_an_action for one in self.parts)

    @property
    def has_required_slots(self) -> bool:
        return bool(self.action) or any(one.is_required and one.phrase.slots for one in self.parts)

    @property
    def phrases(self) -> list[Phrase]:
        return [*[Phrase(self.action)] * bool(self.action), *(one.phrase for one in self.parts)]
