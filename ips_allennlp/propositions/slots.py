"""A predicate's edges as arguments: one for each phrase, and a noun for a relative pronoun."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from ips_allennlp.core.graph import Edge
from ips_allennlp.lexicon.glosses import role_name
from ips_allennlp.propositions.tree import ROOT, Tree, confidence_of


class Slot(NamedTuple):
    """An argument as the graph gives it. It has several heads where it is no subtree."""

    role: str
    heads: tuple[int, ...]
    confidence: float


def with_appositions_whole(tree: Tree, edges: list[Edge]) -> list[Edge]:
    """A noun and its apposition are one thing. One whose role another word has takes the other's.

    Where each has a role of its own, as in "called the firm Norvik", it is the tree that is wrong.
    """
    if len(edges) < 3 or "appos" not in tree.relations:
        return edges
    roles = {one.target: one.label for one in edges if role_name(one.label)[3:].isdigit()}
    counts, changed = Counter(roles.values()), {}
    for word in roles:
        if tree.relations[word] == "appos" and (noun := tree.heads[word]) in roles:
            alone, doubled = sorted((word, noun), key=lambda one: counts[roles[one]])
            if counts[roles[alone]] == 1 < counts[roles[doubled]]:
                changed[doubled] = roles[alone]
    return [one._replace(label=changed.get(one.target, one.label)) for one in edges]


def slots_of(predicate: int, edges: list[Edge]) -> list[Slot]:
    """In the order of the sentence. No word is the head of two."""
    by_head: dict[int, Slot] = {}
    for edge in edges:
        head, confidence = edge.target, confidence_of(edge)
        if head != predicate and (head not in by_head or by_head[head].confidence < confidence):
            by_head[head] = Slot(role_name(edge.label), (head,), confidence)
    slots: list[Slot] = []
    for head in sorted(by_head):
        slot = by_head[head]
        if slots and slots[-1].role == slot.role and _continues(slots[-1], head, predicate):
            before = slots.pop()
            slot = Slot(slot.role, (*before.heads, head), min(before.confidence, slot.confidence))
        slots.append(slot)
    return slots


def _continues(slot: Slot, head: int, predicate: int) -> bool:
    """A phrase that is no subtree, as in "made *him happy*", has an edge to each of its parts."""
    return not slot.role.startswith("ARGM") and (slot.heads[0] < predicate) == (head < predicate)


def with_nouns(
    tree: Tree, predicate: int, slots: list[Slot], pronouns: Container[str]
) -> list[Slot]:
    """Gives a relative pronoun's role to its noun. The pronoun gets `R-`, as in PropBank."""
    for slot in slots:
        pronoun = slot.heads[-1]
        noun = _antecedent(tree, pronoun) if tree.words[pronoun] in pronouns else None
        if noun is None or noun == predicate:
            continue
        role = slot.role.removeprefix("R-")
        # Of the "relief" and the "firm" in "a relief for the firm, which", only one is meant.
        others = [
            other._replace(heads=(noun,)) if other.role == role and noun in other.heads else other
            for other in slots
            if other is not slot
        ]
        if len(slot.heads) > 1:
            others.append(Slot(role, slot.heads[:-1], slot.confidence))
        others.append(Slot(f"R-{role}", (pronoun,), slot.confidence))
        if not any(one.role == role or one.heads[0] <= noun <= one.heads[-1] for one in others):
            others.append(Slot(role, (noun,), slot.confidence))
        return sorted(others, key=lambda one: one.heads)
    return slots


def _antecedent(tree: Tree, pronoun: int) -> int | None:
    """The noun of the relative clause that the pronoun opens."""
    word = pronoun
    while word != ROOT:
        # Not every treebank has the subtype.
        if tree.labels[word] == "acl:relcl" or (tree.labels[word], tree.upos[pronoun]) == (
            "acl",
            "PRON",
        ):
            before = range(tree.first[word], pronoun)
            is_first = all(tree.upos[other] in ("PUNCT", "ADP") for other in before)
            return tree.heads[word] if is_first else None
        word = tree.heads[word]
    return None
