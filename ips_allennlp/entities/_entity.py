"""A reference to something, and all that a document has so far said of that thing."""

from dataclasses import dataclass, field
from functools import cache

from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE
from ips_allennlp.entities._linking import Opinion
from ips_allennlp.entities._proper_names import SEXES, ProperName
from ips_allennlp.entities._spelling import fullness
from ips_allennlp.entities._syntax import Restrictions, origins, restrictions
from ips_allennlp.entities._words import folded, words_of
from ips_allennlp.entities.names import is_coined
from ips_allennlp.propositions import Tree
from ips_allennlp.propositions.features import PLURAL as PLURAL_FEATURE

# A reference's form: a name, a description, or one of the meanings of the class `pronouns`.
NAME, DESCRIPTION = "name", "description"
NEUTER, PLURAL, SPEAKER, SPEAKERS, HEARER = "neuter", "plural", "speaker", "speakers", "hearer"
THIRD_PERSON = (*SEXES, NEUTER, PLURAL)
VOICES = (SPEAKER, SPEAKERS, HEARER)
# A subject that its language leaves out.
DROPPED = "dropped"
APPOSITION = "apposition"

# An entity remembers no more names and nouns than this.
_MOST_FORMS = 12
# With each sentence, this much is left of how much the text has been about an entity.
_FADING = 0.85


@dataclass(eq=False, slots=True)
class Reference:
    """A candidate that may be a mention. `head` differs from `word` in "A and B"."""

    tree: Tree
    word: int
    head: int
    form: str
    opinion: Opinion
    # Both count through the document. Outside a quotation, the second is -1.
    sentence: int
    quotation: int
    name: ProperName | None = None
    antecedents: list[tuple["Reference", float]] = field(default_factory=list)
    joined: "Entity | None" = None
    # The sieve that placed it, that sieve's own chance, and the calibrated one.
    sieve: str = ""
    chance: float = 1.0
    confidence: float = 1.0
    # The chance of each entity that was weighed for it. Later references see them all.
    beliefs: list[tuple["Entity", float]] | None = None
    # One that is not shown still passes later references on to its entity.
    is_shown: bool = True
    # The firm whose post a person's title is, where the text leaves that unsaid.
    employer: "Entity | None" = None
    noun: str = field(init=False)
    relation: str = field(init=False)
    is_plural: bool = field(init=False)
    # The type of what a description's noun is for, and the sex that its own words show.
    noun_type: str | None = None
    sex: str | None = None

    def __post_init__(self) -> None:
        tree, head, form = self.tree, self.head, self.form
        self.noun, self.relation = folded(tree.lemmas[head]), tree.relations[head]
        is_a_group = self.word != head or form in (PLURAL, SPEAKERS)
        self.is_plural = is_a_group or PLURAL_FEATURE in tree.features[head]
        if form == DESCRIPTION and not self.is_plural:
            self.noun_type, self.sex = _nouns(tree.language).get(self.noun, (None, None))
        else:
            self.sex = form if form in SEXES else self.name.sex if self.name else None

    @property
    def entity(self) -> "Entity":
        assert self.joined is not None
        return self.joined.whole if self.joined.part_of else self.joined


@cache
def _nouns(language: str) -> dict[str, tuple[str | None, str | None]]:
    known = words_of(language)
    people = {noun: (PERSON, sex or None) for noun, sex in (known.titles | known.people).items()}
    things = dict.fromkeys(known.sites, PLACE) | dict.fromkeys(known.bodies, ORGANISATION)
    return {**{noun: (kind, None) for noun, kind in things.items()}, **people}


@dataclass(eq=False, slots=True)
class Entity:
    # Its distinct names, the fullest first.
    names: list[ProperName] = field(default_factory=list)
    # Its descriptions' nouns, each with what restricted it first.
    nouns: dict[str, Restrictions] = field(default_factory=dict)
    # Where it is said to be from, as `origins` gives that.
    origins: set[str] = field(default_factory=set)
    # Its first description, which gives its name if nothing else does.
    description: Reference | None = None
    members: tuple["Entity", ...] = ()
    # The firm or country whose "profits" or "exports" it is, where the text leaves that unsaid.
    owner: "Entity | None" = None
    mentions: int = 0
    # How often it has been referred to in each form.
    forms: dict[str, int] = field(default_factory=dict)
    type_votes: dict[str, float] = field(default_factory=dict)
    type: str | None = None
    users_name: str | None = None
    type_guess: str | None = None
    sex: str | None = None
    sex_guess: str | None = None
    is_plural: bool = False
    is_actor: float = 0.0
    # Of its latest mention.
    sentence: int = -1
    relation: str = ""
    weight: float = 0.0
    # The entity that it turned out to be, and the chance of that.
    part_of: "Entity | None" = None
    chance: float = 1.0
    # Given when its first mention is settled. Its name and id stay as they are from then on.
    number: int = 0
    name: str | None = None
    id: str | None = None

    @property
    def whole(self) -> "Entity":
        return self.part_of.whole if self.part_of else self

    @property
    def likely_type(self) -> str | None:
        return self.type or self.type_guess

    @property
    def is_surely_a_person(self) -> bool:
        """A model takes many a firm's bare name for a person's."""
        names = (one.has_a_given_name or not one.is_a_bare_word for one in self.names)
        return self.type == PERSON and bool(self.sex or any(names))

    @property
    def may_be_a_firm(self) -> bool:
        if self.type_guess == PERSON and not self.type:
            return bool(self.names) and NEUTER in self.forms
        return bool(self.names) and self.likely_type in (ORGANISATION, None)

    def salience(self, sentence: int) -> float:
        """How much the text has lately been about it."""
        return self.weight * _FADING ** (sentence - self.sentence)

    def is_from(self, places: set[str]) -> bool:
        """By what it has been called, or by a word of its name."""
        return not places.isdisjoint([*self.origins, *(one[:3] for one in self.names[0].words)])

    def has_key(self, key: str) -> bool:
        return any(one.key == key for one in self.names)

    def learn(self, reference: Reference) -> None:
        """Takes what a sure reference shows of it."""
        is_first = not self.forms
        self.mentions += reference.is_shown
        self.forms[reference.form] = self.forms.get(reference.form, 0) + 1
        self.sex = self.sex or reference.sex
        if (reference.name or self.names) and len(self.origins) < _MOST_FORMS:
            end = reference.name.start if reference.name else reference.head
            self.origins |= origins(reference.tree, reference.head, end)
        if reference.name:
            self.call(reference.name)
        elif reference.form == DESCRIPTION:
            if len(self.nouns) < _MOST_FORMS:
                own = restrictions(reference.tree, reference.head)
                self.nouns[reference.noun] = own | self.nouns.get(reference.noun, {})
            if reference.is_shown and not (self.names or self.number):
                self._describe(reference)
            self.type_guess = self.type_guess or reference.noun_type
            if reference.sieve == APPOSITION and self.names:
                self.type = self.type or reference.noun_type
        if not reference.name and self.names and is_coined(self.names[0].text):
            self._retype(reference)
        self.type = self.type or (PERSON if self.sex else None)
        if is_first:
            self.is_plural, self.is_actor = reference.is_plural, reference.opinion.is_actor

    def _retype(self, reference: Reference) -> None:
        """What the text calls a coined name says more than the model's guess at it."""
        is_no_person = reference.form == NEUTER and self.type == PERSON and not self.sex
        kind = PERSON if reference.sex else ORGANISATION if is_no_person else reference.noun_type
        if kind and self.type:
            self._vote(kind, 1)

    def _describe(self, reference: Reference) -> None:
        """By its first description, unless that is a headline's or defines a term."""
        first = self.description
        # An owner was found for that one's words.
        if first and self.owner:
            return
        is_clipped = first and not (
            first.is_plural or first.tree.dependents(first.head, "det", "nmod")
        )
        is_better = is_clipped and reference.tree.dependents(reference.head, "det")
        is_free = not first or first.tree.is_in_quotes(first.head)
        if (is_better or is_free) and reference.tree.upos[reference.head] not in ("PRON", "DET"):
            self.description = reference

    def call(self, name: ProperName) -> None:
        self.users_name = self.users_name or name.users
        if name.type:
            self._vote(name.type, name.vote)
        if not self.names or not self.type_guess:
            self.type_guess = name.type_guess or self.type_guess
        spelling = name.text, name.is_by_marriage
        if all((one.text, one.is_by_marriage) != spelling for one in self.names):
            names = sorted([*self.names, name], key=lambda one: fullness(one.text), reverse=True)
            self.names = names[:_MOST_FORMS]
            self.sex_guess = self.names[0].sex_guess
        self.description = None

    def _vote(self, kind: str, weight: float) -> None:
        votes = self.type_votes
        votes[kind] = votes.get(kind, 0) + weight
        self.type = max(votes, key=lambda own: (votes[own], own == ORGANISATION))

    def notice(self, reference: Reference) -> None:
        """Takes its place in the text."""
        self.weight = self.salience(reference.sentence) + 1 + (reference.relation == "nsubj")
        # Within a sentence, that it was the subject matters most.
        if reference.sentence != self.sentence or self.relation != "nsubj":
            self.relation = reference.relation
        self.sentence = reference.sentence

    def absorb(self, other: "Entity", chance: float) -> None:
        """The other has no name, and has not been given out."""
        other.part_of, other.chance, other.description = self, chance, None
        self.mentions += other.mentions
        self.forms |= {form: self.forms.get(form, 0) + own for form, own in other.forms.items()}
        self.nouns = other.nouns | self.nouns
        self.sex = self.sex or other.sex
