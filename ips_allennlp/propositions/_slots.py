"""A predicate's edges as arguments: one for each phrase, and a noun for a relative pronoun."""

import re
from functools import lru_cache
from typing import NamedTuple

from ips_allennlp.graph import Edge
from ips_allennlp.propositions._tree import ROOT, Tree, confidence_of

_RELATIVE_PRONOUNS = {"who", "whom", "which", "that"}


class Slot(NamedTuple):
    """An argument as the graph gives it. It has several heads where it is no subtree."""

    role: str
    heads: tuple[int, ...]
    confidence: float


def slots_of(tree: Tree, predicate: int, edges: list[Edge]) -> list[Slot]:
    """In the order of the sentence. No word is the head of two."""
    by_head: dict[int, Slot] = {}
    for edge in edges:
        head, confidence = edge.target, confidence_of(edge)
        if head != predicate and (head not in by_head or by_head[head].confidence < confidence):
            by_head[head] = Slot(role_name(edge.label), (head,), confidence)
    for head in [head for head in by_head if tree.words[head] in _RELATIVE_PRONOUNS]:
        _lead_to_noun(tree, predicate, head, by_head)
    slots: list[Slot] = []
    for head in sorted(by_head):
        slot = by_head[head]
        if slots and slots[-1].role == slot.role and _continues(slots[-1], head, predicate):
            before = slots.pop()
            slot = Slot(slot.role, (*before.heads, head), min(before.confidence, slot.confidence))
        slots.append(slot)
    return slots


@lru_cache(1024)
def role_name(label: str) -> str:
    """CoNLL's `A0` and `AM-TMP` are PropBank's `ARG0` and `ARGM-TMP`."""
    return re.sub(r"^([RC]-)?A(?=[0-5A]$|M-|M$)", r"\1ARG", label)


def _continues(slot: Slot, head: int, predicate: int) -> bool:
    """A phrase that is no subtree, as in "made *him happy*", has an edge to each of its parts."""
    return not slot.role.startswith("ARGM") and (slot.heads[0] < predicate) == (head < predicate)


def _lead_to_noun(tree: Tree, predicate: int, pronoun: int, by_head: dict[int, Slot]) -> None:
    """Gives the role to the noun. The pronoun keeps it with `R-` before it, as in PropBank."""
    slot = by_head[pronoun]
    noun = _antecedent(tree, pronoun)
    if noun is None or noun == predicate:
        return
    role = slot.role.removeprefix("R-")
    by_head[pronoun] = slot._replace(role=f"R-{role}")
    if noun not in by_head and all(other.role != role for other in by_head.values()):
        by_head[noun] = Slot(role, (noun,), slot.confidence)


def _antecedent(tree: Tree, pronoun: int) -> int | None:
    """The noun of the relative clause that the pronoun opens."""
    word = pronoun
    while word != ROOT:
        if tree.labels[word] == "acl:relcl":
            before = range(tree.first[word], pronoun)
            is_first = all(tree.upos[other] in ("PUNCT", "ADP") for other in before)
            return tree.heads[word] if is_first else None
        word = tree.heads[word]
    return None
