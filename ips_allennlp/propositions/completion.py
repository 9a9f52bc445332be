"""Subjects and objects that the tree has and the roles lack."""

from collections.abc import Iterator
from typing import Protocol

from ips_allennlp.lexicon.glosses import numbered_roles
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.tree import Tree

# About this share of the arguments that are added here have the right role and head.
_CONFIDENCE = 0.6


class Clause(Protocol):
    """`head` is the word that the `predicate`'s subject hangs from."""

    predicate: int
    head: int
    is_passive: bool


def completed(
    tree: Tree, clause: Clause, predicate: int, sense: str | None, slots: list[Slot]
) -> list[Slot]:
    """Gives a verb's subject and objects the first roles of its sense, where both are free."""
    roles = numbered_roles(sense)
    # A copula's complement has the clause of that verb, and is none itself.
    verb = predicate if predicate == clause.head else clause.predicate
    if not roles or tree.relations[predicate] == "aux" or tree.upos[verb] not in ("VERB", "AUX"):
        return slots
    taken = {slot.role for slot in slots}
    if taken.issuperset(roles[:2]) and not tree.dependents(clause.head, "iobj"):
        return slots
    for role, word in _candidates(tree, clause, verb, roles):
        if role in roles and role not in taken and _is_free(tree, word, predicate, slots):
            taken.add(role)
            slots = sorted([*slots, Slot(role, (word,), _CONFIDENCE)], key=lambda slot: slot.heads)
    return slots


def _candidates(
    tree: Tree, clause: Clause, verb: int, roles: tuple[str, ...]
) -> Iterator[tuple[str, int]]:
    subject = _subject(tree, clause)
    if subject is not None:
        yield "ARG1" if clause.is_passive else roles[0], subject
    if len(roles) > 1:
        is_copula = clause.head != verb
        for word in [clause.head] if is_copula else tree.dependents(clause.head, "obj", "ccomp"):
            yield roles[1], word
    # A recipient is never lost.
    yield from (("ARG2", word) for word in tree.dependents(verb, "iobj"))


def _subject(tree: Tree, clause: Clause) -> int | None:
    """A verb's own subject, or the one that it shares with a conjunct or a governing verb."""
    word = clause.head
    if tree.labels[word] == "acl" and clause.is_passive:
        return tree.heads[word]
    while not (subjects := tree.dependents(word, "nsubj", "csubj")):
        parent, relation = tree.heads[word], tree.relations[word]
        # "Founded in May, Orion makes pumps", but not "as expected, Orion makes pumps".
        is_bare = word == clause.head and clause.is_passive and not tree.dependents(word, "mark")
        is_of_it = is_bare or tree.labelled(word, "obl:agent")
        is_fronted = relation == "advcl" and word < parent and is_of_it
        if relation not in ("xcomp", "conj") and not is_fronted:
            return None
        if relation == "xcomp" and (objects := tree.dependents(parent, "obj", "iobj")):
            return objects[0]
        word = parent
    return subjects[-1]


def _is_free(tree: Tree, word: int, predicate: int, slots: list[Slot]) -> bool:
    """Whether no argument has the word, or a part of the word's phrase."""
    first, last = tree.first[word], tree.last[word]
    if first <= predicate <= last:
        first = last = word
    return word != predicate and not any(
        slot.heads[0] <= last and first <= slot.heads[-1] for slot in slots
    )
