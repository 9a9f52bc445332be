"""Propositions as subject, relation and object."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from ips_allennlp.propositions._clauses import Clause
from ips_allennlp.propositions._conjuncts import after_markers
from ips_allennlp.propositions._relations import helpers_of, relation_of
from ips_allennlp.propositions._spans import trimmed
from ips_allennlp.propositions._tree import Tree
from ips_allennlp.propositions._types import VERB, Argument, Phrase, Proposition, Triple

# These roles are words of the relation, or repeat another argument.
_NOT_FURTHER = ("ARGM-DIS", "ARGM-LVB", "C-V", "R-")
_LINKING_ADVERBS = ("when", "where", "whenever", "wherever")
_PREPOSITIONS = ("case", "fixed")


def triples_in(tree: Tree, pairs: list[tuple[Proposition, Clause]]) -> tuple[Triple, ...]:
    """One for each verb that has a subject or an object, and for each of their conjuncts."""
    by_position = {proposition.predicate: proposition for proposition, _ in pairs}
    return tuple(
        triple
        for proposition, clause in pairs
        # A participle before its noun, as in "the broken valve", describes and does not state.
        if proposition.kind == VERB
        and tree.relations[proposition.predicate] not in ("amod", "compound", "case")
        for triple in _triples(
            tree, proposition, clause, _arguments(tree, proposition, by_position)
        )
    )


def _arguments(
    tree: Tree, proposition: Proposition, by_position: dict[int, Proposition]
) -> list[Argument]:
    """A light verb, as in "made a decision", has its roles on its noun, which is its object."""
    noun = proposition.argument("ARGM-PRR")
    if noun is None:
        return list(proposition.arguments)
    head, verb = noun.head, proposition.predicate
    floor, ceiling = (verb + 1, tree.size) if verb < head else (0, head + 1)
    start, end = max(tree.first[head], floor), min(tree.last[head] + 1, ceiling)
    start, end = trimmed(tree, start, end, floor, ceiling, head, head)
    whole = Argument("ARG1", None, head, start, end, tree.text(start, end), None, None, 1.0)
    inherited = by_position[head].arguments if head in by_position else ()
    found = [whole]
    for argument in inherited:
        if argument.end <= start or argument.start >= end:
            is_subject = argument.end <= verb and not argument.role.startswith(("ARGM", "R-"))
            role = "ARG0" if is_subject else argument.role.replace("ARG1", "ARG2")
            found.append(replace(argument, role=role))
    return found


def _triples(
    tree: Tree, proposition: Proposition, clause: Clause, arguments: list[Argument]
) -> Iterator[Triple]:
    numbered = sorted((one for one in arguments if one.role[3:4].isdigit()), key=lambda a: a.role)
    is_passive = clause.is_passive
    agents = [one for one in numbered if is_passive and _preposition(tree, one) == "by"]
    subject = agents[0] if agents else _subject(tree, clause, numbered, is_passive)
    rest = [one for one in numbered if one is not subject]
    # The second part of a subject stands where an object would, as in "it seems to work".
    rest = rest or [one for one in arguments if subject and one.role == f"C-{subject.role}"]
    object_ = min(rest, key=lambda one: _indirectness(tree, one), default=None)
    if subject is None and object_ is None:
        return
    helpers = helpers_of(tree, proposition, clause)
    further = tuple(
        (one.role, one.text)
        for one in arguments
        if one is not subject and one is not object_ and not one.role.startswith(_NOT_FURTHER)
        if one.head not in helpers and one.text.lower() not in _LINKING_ADVERBS
    )
    # Parting "neither Kim nor Lee" takes its negation out of the phrase.
    parted = [one for one in (subject, object_) if one and _holds_of_each(tree, one, proposition)]
    is_denied = any("neither" in tree.words[one.start : one.head] for one in parted)
    relation = relation_of(
        tree, proposition, clause, subject, is_agent=bool(agents), is_denied=is_denied
    )
    subjects = [text for _, text in _members(tree, subject, proposition)]
    if subject is None:
        expletives = tree.dependents(clause.head, "expl")
        subjects = [tree.text(word, word + 1) for word in expletives[:1]] or subjects
    objects = _members(tree, object_, proposition)
    for one, (preposition, other) in product(subjects, objects):
        yield Triple(one, f"{relation} {preposition}".strip(), other, further, proposition)


def _indirectness(tree: Tree, argument: Argument) -> int:
    """The object is a noun phrase if there is one, else a clause, else a prepositional phrase."""
    if _preposition(tree, argument):
        return 2
    return int(tree.relations[argument.head] in ("ccomp", "xcomp"))


def _subject(
    tree: Tree, clause: Clause, numbered: list[Argument], is_passive: bool
) -> Argument | None:
    """The doer; or if there is none, what the sentence is about, as in "the valve leaked"."""
    if numbered and numbered[0].role == "ARG0":
        return numbered[0]
    if any(tree.words[word] == "there" for word in tree.dependents(clause.head, "expl")):
        return None
    # Without an auxiliary, "the parts | replaced" would read as if the parts did it.
    if is_passive and not any(tree.relations[word] == "aux" for word in clause.helpers):
        return None
    subjects = (one for one in numbered if tree.relations[one.head] in ("nsubj", "csubj"))
    before = (one for one in numbered if one.end <= clause.predicate)
    return next(subjects, None) or next(before, None)


def _preposition(tree: Tree, phrase: Argument | Phrase, start: int | None = None) -> str:
    start = phrase.start if start is None else start
    markers = range(start, after_markers(tree, phrase.head, start))
    return " ".join(tree.words[word] for word in markers if tree.relations[word] in _PREPOSITIONS)


def _members(
    tree: Tree, argument: Argument | None, proposition: Proposition
) -> list[tuple[str, str]]:
    """The preposition and the text of each conjunct, or of the whole if it cannot be parted."""
    if argument is None:
        return [("", "")]
    preposition = _preposition(tree, argument)
    if not _holds_of_each(tree, argument, proposition):
        start = (
            after_markers(tree, argument.head, argument.start) if preposition else argument.start
        )
        return [(preposition, tree.text(start, _end_without_aside(tree, argument)))]
    first, *others = argument.conjuncts
    members = [(preposition, first.text)]
    for conjunct in others:
        preposition = _preposition(tree, conjunct, tree.first[conjunct.head]) or preposition
        members.append((preposition, conjunct.text))
    return members


def _end_without_aside(tree: Tree, argument: Argument) -> int:
    """Leaves out the clause of "Acme, which makes pumps", since that has a triple of its own."""
    for clause in tree.dependents(argument.head, "acl"):
        word = tree.first[clause]
        comma = word if tree.words[word] == "," else word - 1
        if argument.head < comma < argument.end and tree.words[comma] == ",":
            return comma
    return argument.end


def _holds_of_each(tree: Tree, argument: Argument, proposition: Proposition) -> bool:
    """It does not in "Kim or Lee left", "between May and June" or "tea, not coffee"."""
    heads = {conjunct.head for conjunct in argument.conjuncts}
    inside = range(argument.start, argument.end)
    links = {tree.words[word] for word in inside if tree.heads[word] in heads}
    is_choice = "or" in links and not proposition.negated
    return bool(heads) and not is_choice and links.isdisjoint(("between", "not", "rather"))
