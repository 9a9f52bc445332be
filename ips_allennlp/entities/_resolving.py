"""From a document's windows to its entities: first the sieves, and then the weighing."""

from collections import deque
from collections.abc import Callable, Iterator

from ips_allennlp.entities import _syntax
from ips_allennlp.entities._batches import Scores
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._context import Context
from ips_allennlp.entities._doubts import goes_on_with_the_subject, is_contested
from ips_allennlp.entities._entity import (
    APPOSITION,
    DESCRIPTION,
    DROPPED,
    NAME,
    NEUTER,
    PLURAL,
    SPEAKER,
    THIRD_PERSON,
    VOICES,
    Entity,
    Reference,
)
from ips_allennlp.entities._linking import Antecedents, Opinion
from ips_allennlp.entities._only_person import dropped_subjects
from ips_allennlp.entities._owners import employer_of, may_be_owned, owner_of
from ips_allennlp.entities._pairs import NUMBER, QUOTATION
from ips_allennlp.entities._proper_names import names_in
from ips_allennlp.entities._settling import Settler
from ips_allennlp.entities._sieves import LAST_SIEVES, SIEVES, Sieve
from ips_allennlp.entities._spans import description_span
from ips_allennlp.entities._terms import defined_terms
from ips_allennlp.entities._weighing import (
    SURELY_NEW,
    Option,
    Weights,
    chances_by_entity,
    fitted_weights,
    kind_of,
    options_for,
)
from ips_allennlp.entities._windows import Candidate, Window
from ips_allennlp.entities._words import folded, words_of
from ips_allennlp.entities.names import Aliases
from ips_allennlp.languages import ENGLISH
from ips_allennlp.propositions import Mention, Tree

# A wrong name is worse than none. This is chosen on the dev parts of `gum/typed` and `gap`.
LEAST_CONFIDENCE = 0.65
# Below this, half of the things that "it" and "they" were given in `gum/typed` dev were wrong.
_SURE_THING = 0.9
_SURE_LINK = 0.9
COMPLEMENT = "complement"

# A candidate with the model's opinion of it, its number and its quotation.
_Found = tuple[Candidate, Opinion | None, int, int]


class Resolver:
    """Takes one document's windows in order. A sentence is settled later, in the same order.

    What is added in between can still give an entity a second mention, or a fuller name. `watch`
    is shown each reference once it is placed, with the options that were weighed for it.
    """

    def __init__(
        self,
        least_confidence: float = LEAST_CONFIDENCE,
        aliases: Aliases | None = None,
        weights: Weights | None = None,
        watch: Callable[[Reference, list[Option]], None] = lambda one, options: None,
    ) -> None:
        self._least, self._weights = least_confidence, weights or fitted_weights()
        self._watch, self._aliases = watch, aliases or Aliases()
        self._settler = Settler(least_confidence, self._aliases)
        self._antecedents, self._context = Antecedents(), Context(self._aliases)
        # By their numbers, the candidates that the model can still refer to.
        self._open: dict[int, Reference] = {}
        self._unsettled: deque[tuple[list[Reference], Context]] = deque()
        self._sentences = 0

    def add(self, window: Window, scores: Scores) -> None:
        """Without `scores`, as for a language that the model lacks, only the sieves apply."""
        if window.begins_a_document:
            self._antecedents, self._context = Antecedents(), Context(self._aliases)
            self._open = {}
        count = len(window.candidates)
        opinions = self._antecedents.opinions(window, scores) if scores else [None] * count
        by_sentence: list[list[_Found]] = [[] for _ in window.trees]
        keys = window.keys[:, NUMBER].tolist(), window.keys[:, QUOTATION].tolist()
        for found in zip(window.candidates, opinions, *keys, strict=True):
            by_sentence[found[0].sentence].append(found)
        for tree, own in zip(window.trees, by_sentence, strict=True):
            references = sorted(self._references(tree, own), key=lambda one: one.word)
            self._resolve(references)
            self._unsettled.append((references, self._context))
            self._sentences += 1
        kept = self._antecedents.forget(self._entity_of)
        self._open = {number: self._open[number] for number in kept if number in self._open}

    def settle(self) -> tuple[Mention, ...]:
        """The mentions of the earliest sentence that has not been settled."""
        return self._settler.mentions(*self._unsettled.popleft())

    def _entity_of(self, number: int) -> tuple[Entity | None, int]:
        entity = self._open[number].entity if number in self._open else None
        return entity, entity.mentions if entity else 0

    def _references(self, tree: Tree, found: list[_Found]) -> Iterator[Reference]:
        names = names_in(
            tree, [one.word for one, *_ in found if one.word == one.head], self._context.keys
        )
        terms = dict(defined_terms(tree, names))
        for head in list(names):
            # For all its capital, a term is no name of its party.
            if names[head].text in terms or names[head].text in self._context.terms:
                del names[head]
        owners = {word: head for head, one in names.items() for word in range(one.start, one.end)}
        pronouns, here = words_of(tree.language).pronouns, dict[int, Reference]()
        for (_, word, head), opinion, number, quotation in found:
            is_its_own = owners.get(word, word) == word
            if word not in names and not (is_its_own and _syntax.is_a_mention(tree, head)):
                continue
            is_a_pronoun = tree.upos[word] == "PRON" and word not in names
            form = NAME if word in names else DESCRIPTION
            form = pronouns.get(folded(tree.words[word]), form) if is_a_pronoun else form
            name = names.get(word)
            own = opinion or Opinion(
                *((name.start, name.end) if name else description_span(tree, head)), 0, 1, []
            )
            one = Reference(tree, word, head, form, own, self._sentences, quotation, name)
            yield self._open.setdefault(number, here.setdefault(word, one))
        self._context.terms |= {term: here[head] for term, head in terms.items() if head in here}
        # The model may refer to a name by any of its words.
        for (_, word, _), _, number, _ in found:
            if word not in here and owners.get(word) in here:
                self._open[number] = here[owners[word]]
        for verb in dropped_subjects(tree):
            alone = Opinion(verb, verb + 1, 0, 1, [])
            yield Reference(tree, verb, verb, DROPPED, alone, self._sentences, -1)

    def _resolve(self, references: list[Reference]) -> None:
        """Names come first, since they need no pronoun. "I" comes last, since its speaker may."""
        self._context.here = {one.word: one for one in references}
        for one in references:
            if one.form == DESCRIPTION and one.opinion.alone > SURELY_NEW:
                continue
            pairs = one.opinion.antecedents
            one.antecedents += [
                (self._open[at], chance) for at, chance in pairs if at in self._open
            ]
            # In "after her speech, Ruiz left", it is the name that the model links to the pronoun.
            for other, chance in one.antecedents if one.name else ():
                if other.tree is one.tree and not other.name:
                    other.antecedents.append((one, chance))
        for one in references:
            if one.name:
                self._context.with_alias(one.name)
                self._place(one)
        for one in sorted(references, key=lambda one: one.form == SPEAKER):
            if not one.name:
                self._place(one)
            self._context.notice(one)
        for one in references:
            one.employer = employer_of(self._context, one) if one.name else None
        quoted = next((one for one in reversed(references) if one.quotation >= 0), None)
        if quoted and (speaker := self._context.speaker_of(quoted)):
            self._context.speaker = quoted.quotation, speaker
        for one in references:
            # Or each would keep all the sentences before it.
            one.antecedents = []
            if one.word != one.head and not one.entity.members:
                heads = one.head, *one.tree.dependents(one.head, "conj")
                members = tuple(filter(None, map(self._context.entity_at, heads)))
                one.entity.members = members if len(members) == len(heads) else ()

    def _place(self, one: Reference) -> None:
        if _is_plainly_new(one) and one.tree.sentence.tokens[one.word] not in self._context.terms:
            self._watch(one, [])
            one.joined = Entity()
            one.joined.learn(one)
            return
        judge, options, bar = Judge(self._context, one), list[Option](), 0.0
        is_placed = self._as_a_complement(one) or self._by_a_sieve(judge, SIEVES)
        if not is_placed and one.tree.language == ENGLISH:
            options = options_for(judge)
            self._by_weighing(one, options)
            bar = _SURE_THING if is_contested(judge) else 0
            is_sure = one.joined and one.confidence >= max(self._least, self._least_for(one), bar)
            if one.form in THIRD_PERSON and not is_sure and self._by_a_sieve(judge, LAST_SIEVES):
                bar = 0
        self._watch(one, options)
        if one.joined and one.confidence < max(self._least_for(one), bar):
            if one.form not in (NAME, DESCRIPTION) or one.confidence >= self._least_for(one):
                # It keeps its own words, and still leads later pronouns to its likely entities.
                one.is_shown = False
                return
            one.joined, one.is_shown = None, True
        if not one.joined:
            one.joined = options[0].entity if options else Entity()
            one.sieve, one.confidence = "", 1.0
            one.joined.owner = owner_of(self._context, one) if one.form == DESCRIPTION else None
        elif one.name and not one.entity.names:
            self._name_the_described(one)
        elif one.sieve == APPOSITION or one.name:
            self._absorb_earlier(judge)
        one.entity.learn(one)
        if one.name:
            self._context.remember(one.name, one.entity)

    def _name_the_described(self, one: Reference) -> None:
        """The name is sure of itself. It is the earlier mentions that depend on the link."""
        described, one.joined = one.entity, Entity()
        if not described.number:
            one.joined.absorb(described, one.confidence)
        one.confidence = 1.0

    def _least_for(self, one: Reference) -> float:
        """What gives a reference no new words needs only to be likelier than not."""
        entity = one.entity
        if one.name:
            is_harmless = entity.has_key(one.name.key)
        else:
            is_repeated = one.form == DESCRIPTION and one.noun in entity.nouns
            is_harmless = not (entity.names or entity.members) and (is_repeated or not entity.nouns)
        if is_harmless:
            return min(0.5, self._least)
        # Once a text has a firm, either pronoun may be that, however far back it was named.
        is_a_thing = not (entity.names or entity.members or entity.likely_type)
        may_be_a_firm = is_a_thing and one.form in (NEUTER, PLURAL) and self._context.main_firm
        is_open = may_be_a_firm and not goes_on_with_the_subject(self._context, one)
        return max(_SURE_THING, self._least) if is_open else self._least

    def _as_a_complement(self, one: Reference) -> bool:
        """ "The mayor" of "Ruiz became the mayor" tells of Ruiz, and must keep its own words."""
        if one.form != DESCRIPTION or (subject := _syntax.described_by(one.tree, one.head)) is None:
            return False
        other = self._context.here.get(subject)
        is_known = other and other.joined and other.is_shown and other.form not in VOICES
        if other and is_known and one.word == one.head and other.is_plural == one.is_plural:
            one.joined, one.sieve, one.confidence = other.entity, COMPLEMENT, other.confidence
            one.is_shown = False
        return True

    def _by_a_sieve(self, judge: Judge, sieves: tuple[Sieve, ...]) -> bool:
        one = judge.reference
        for name, forms, place in sieves:
            if one.form in forms and (placed := place(judge)):
                one.beliefs = None
                self._join(one, name, *placed)
                return True
        return False

    def _by_weighing(self, one: Reference, options: list[Option]) -> None:
        if not options:
            return
        chances = self._weights.chances(kind := kind_of(one), options)
        if one.form not in (NAME, DESCRIPTION):
            one.beliefs = [(own.entity, share) for own, share in zip(options, chances, strict=True)]
        if place := chances.index(max(chances)):
            best = options[place].entity
            self._join(one, f"{kind}, named" if best.names else kind, best, max(chances))

    def _join(self, one: Reference, sieve: str, entity: Entity, chance: float) -> None:
        one.joined, one.sieve, one.chance = entity, sieve, chance
        one.confidence = self._weights.calibrated(sieve, chance)

    def _absorb_earlier(self, judge: Judge) -> None:
        """ "Their child, Gloria" may name someone who so far was only described."""
        entity = judge.reference.entity
        for other, chance in chances_by_entity(judge.reference).items():
            is_free = other is not entity and not (other.names or other.number or other.part_of)
            agrees = is_free and chance >= _SURE_LINK and other.is_plural == entity.is_plural
            if agrees and entity.names and judge.allows(other):
                entity.absorb(other, chance)


def _is_plainly_new(one: Reference) -> bool:
    """Most nouns are, and so need no judge."""
    if one.form != DESCRIPTION or one.antecedents or one.relation == "appos":
        return False
    tree = one.tree
    known = words_of(tree.language)
    is_listed = one.noun_type or any(
        one.noun in own for own in (known.firms, known.reporters, known.traders)
    )
    if is_listed or tree.dependents(one.word, "appos") or may_be_owned(one):
        return False
    return _syntax.described_by(tree, one.head) is None
