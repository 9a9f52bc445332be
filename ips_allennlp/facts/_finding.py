"""From one sentence's graphs to all that they say: its propositions and their triples."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from ips_allennlp.core.graph import ENHANCED, PREDICATING_NOUN, ROLES, SYNTAX, Edge, Sentence
from ips_allennlp.core.values import Value
from ips_allennlp.facts.clause import Clause, Clauses
from ips_allennlp.facts.phrases import particles_of
from ips_allennlp.facts.repair import repair
from ips_allennlp.facts.stance import Setting
from ips_allennlp.facts.status import Settings, context_of, stance_of
from ips_allennlp.facts.triples import Statement, triples_in
from ips_allennlp.languages import ENGLISH, language_for
from ips_allennlp.propositions import AUXILIARY, Argument, Facts, Proposition, Tree
from ips_allennlp.propositions.building import Wording, predicates_in, proposition_of
from ips_allennlp.propositions.completion import completed
from ips_allennlp.propositions.halves import whole_text, whole_word
from ips_allennlp.propositions.slots import Slot, with_nouns
from ips_allennlp.propositions.statuses import DENIED, PLANNED, REQUIRED
from ips_allennlp.values import ValueFinder, amount_of, date_of, times_ahead

logger = logging.getLogger(__name__)


class FactFinder:
    """Takes one document's sentences in order, since each may bear on the next.

    Phrases come from the model's own head, or from the `syntax` graph, or else from `enhanced`.
    Without any, an argument is its head word alone.
    """

    def __init__(self) -> None:
        self._settings, self._values = Settings(), ValueFinder()

    def foresee(self, sentences: Iterable[Sentence], language: str | None) -> None:
        """Shows it those that are about to come, which may settle what an earlier date means."""
        self._values.foresee(sentences, language or ENGLISH)

    def __call__(self, tree: Tree) -> Facts:
        sentence = tree.sentence
        mentions = None if tree.mentions is None else tuple(tree.mentions)
        if not sentence.tokens:
            return Facts((), (), mentions, tree.language)
        if ROLES not in sentence.graphs:
            has = f"only {', '.join(sentence.graphs)}" if sentence.graphs else "no graphs"
            raise sentence.error(
                f"propositions need the task '{ROLES}', and this sentence has {has}"
            )
        if SYNTAX not in sentence.graphs and ENHANCED not in sentence.graphs:
            _warn_of_missing_tree()
        repair(tree)
        setting = self._settings.at(tree)
        clauses, statements = _statements(tree, setting)
        stated = [one.proposition for one in statements]
        plans = [one.predicate for one in stated if one.status in (PLANNED, REQUIRED)]
        values = self._values(tree, plans)
        if values and (ahead := times_ahead(tree, stated, values)):
            # Dates are read by the statuses, and only these few then bear on a status.
            clauses.release()
            clauses, statements = _statements(tree, setting._replace(ahead=ahead))
        triples, arguments = triples_in(clauses, statements)
        self._settings.passed(clauses)
        clauses.release()
        propositions = tuple([one.proposition for one in statements])
        facts = Facts(propositions, triples, mentions, tree.language, values)
        return _with_values(tree, facts, arguments) if values else facts


def _statements(tree: Tree, setting: Setting) -> tuple[Clauses, list[Statement]]:
    clauses = Clauses(tree, setting)
    predicates = list(predicates_in(tree))
    verbs = _light_verbs(predicates)
    found = [_with_slots(clauses, one, verbs.get(one, one), slots) for one, slots in predicates]
    return clauses, [_statement(*one) for one in found]


def _light_verbs(predicates: list[tuple[int, list[Slot]]]) -> dict[int, int]:
    """That of each noun. The roles may link the two from either end alone."""
    found = {}
    for predicate, slots in predicates:
        for slot in slots:
            if slot.role == "ARGM-LVB":
                found[predicate] = slot.heads[0]
            elif slot.role == PREDICATING_NOUN:
                found.setdefault(slot.heads[0], predicate)
    return found


def _with_values(tree: Tree, facts: Facts, arguments: Mapping[int, Sequence[Argument]]) -> Facts:
    """A verb has the date and amount of its triple's `arguments`, which may be another verb's."""
    # The "is" of an apposition may stand at a noun's position, but never with that noun's sense.
    valued = {
        (one.predicate, one.sense): _valued(
            tree, one, arguments.get(one.predicate, one.arguments), facts.values
        )
        for one in facts.propositions
    }
    triples = []
    for triple in facts.triples:
        own = triple.proposition
        whole = valued.get((own.predicate, own.sense), own)
        if whole.arguments is not own.arguments:
            # In "sold tea for $2 and cake for $3", each row has arguments of its own.
            whole = _valued(tree, own, own.arguments, facts.values)
        triples.append(replace(triple, proposition=whole))
    return facts._replace(propositions=tuple(valued.values()), triples=tuple(triples))


def _valued(
    tree: Tree, one: Proposition, arguments: Sequence[Argument], values: Sequence[Value]
) -> Proposition:
    if not arguments:
        return one
    amount, date = amount_of(tree, arguments, values), date_of(tree, arguments, values)
    return replace(one, date=date, amount=amount and amount.value, unit=amount and amount.unit)


def _with_slots(
    clauses: Clauses, predicate: int, verb: int, slots: list[Slot]
) -> tuple[Clause, int, list[Slot]]:
    tree = clauses.tree
    # "Made" and "mistake" in "made no mistake" are one statement, so they share a clause.
    clause = clauses[tree.clause_head(verb)]
    if tree.relations[predicate] == "aux":
        return clause, predicate, slots
    if tree.relations[verb] == "cop":
        # These are words of its complement: "is never-used", "is double the price".
        slots = [
            one
            for one in slots
            if not (one.role == "ARGM-NEG" and tree.is_hyphenated(one.heads[0]))
            if not (one.role.startswith("ARGM") and tree.is_a_multiple(one.heads[0]))
        ]
    if not tree.grammar.rewords:
        particles = particles_of(tree, predicate)
        slots = [slot for slot in slots if slot.heads[0] not in particles]
    if clause.relation == "ccomp" or clause.parts["ccomp"]:
        slots = _with_its_day(clause, predicate, slots)
    slots = completed(tree, clause, predicate, clauses.senses.get(predicate), slots)
    slots = with_nouns(tree, predicate, slots, tree.lexicon.relative_pronouns)
    clause.slots += slots
    return clause, predicate, slots


def _with_its_day(clause: Clause, predicate: int, slots: list[Slot]) -> list[Slot]:
    """The roles follow the tree, where that gives a day to a report and not to its content."""
    for verb in (clause, clause.parent):
        for day in _days_of_a_report(verb):
            own = [one for one in slots if day in one.heads]
            if verb.head != predicate:
                slots = [one for one in slots if one not in own]
            elif not own:
                added = Slot("ARGM-TMP", (day,), clause.tree.confidences[day])
                slots = sorted([*slots, added], key=lambda one: one.heads)
    return slots


def _days_of_a_report(verb: Clause) -> list[int]:
    tree, phrases = verb.tree, verb.parts["obl"] if verb.parts["ccomp"] else []
    days = (one for one in phrases if tree.words[one] in tree.lexicon.days)
    return [one for one in days if tree.first[one] == verb.head + 1]


def _statement(clause: Clause, predicate: int, slots: list[Slot]) -> Statement:
    tree, stance = clause.tree, stance_of(clause)
    negation = modal = context = None
    if tree.relations[predicate] != "aux":
        negation = clause.negation
        modal = " ".join([name for _, name in clause.modals]) if clause.modals else None
        context = None if clause.upos == "NOUN" and predicate == clause.head else context_of(clause)
    # In "is never-used", the clause holds and the use does not.
    is_compound = predicate != clause.predicate and tree.is_hyphenated(predicate - 2)
    if is_compound and tree.words[predicate - 2] in clause.lexicon.negations and stance.holds:
        negation, stance = tree.words[predicate - 2], stance.to(DENIED)
    # A modal verb states nothing, and its words are in its infinitive's triple.
    completion = clause.completion if predicate == clause.head else None
    stance = stance_of(completion) if completion else stance
    own = *_text_and_lemma(tree, predicate, slots), negation, modal, context
    condition = "; ".join(stance.conditions) or None
    wording = Wording(*own, stance.status, stance.source, condition, stance.reasons)
    found = proposition_of(tree, predicate, slots, wording)
    return Statement(replace(found, kind=AUXILIARY) if completion else found, clause, stance)


def _text_and_lemma(tree: Tree, predicate: int, slots: list[Slot]) -> tuple[str, str]:
    lemma = tree.lemmas[predicate]
    marked = [slot.heads[0] for slot in slots if slot.role == "C-V"]
    if not (particles := particles_of(tree, predicate, marked)):
        return whole_text(tree, predicate, predicate + 1), lemma
    text = tree.grammar.joined([whole_word(tree, one) for one in sorted([predicate, *particles])])
    return text, " ".join([lemma, *(tree.words[one] for one in particles if tree.grammar.rewords)])


def is_negation(edge: Edge, tokens: Sequence[str], language: str) -> bool:
    """Whether an edge of any task denies something, by its label or by a word at either end."""
    ends = (tokens[word].lower().replace("’", "'") for word in edge[:2])
    negative_words = language_for(language).grammar.lexicon.negative_words
    return not negative_words.isdisjoint(ends) or edge.label.lower().endswith("neg")


@cache
def _warn_of_missing_tree() -> None:
    logger.warning(
        "arguments are single words, since phrases need the task '%s' or '%s'", SYNTAX, ENHANCED
    )
