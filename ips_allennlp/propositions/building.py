"""From a predicate's edges, and what the rules say of it, to its proposition."""

from collections.abc import Iterator
from typing import NamedTuple

from ips_allennlp.core.graph import ROLES, Edge
from ips_allennlp.lexicon.glosses import role_gloss, sense_gloss
from ips_allennlp.propositions._types import (
    ADJECTIVE,
    AUXILIARY,
    NOUN,
    VERB,
    Argument,
    Proposition,
    Reason,
)
from ips_allennlp.propositions.confidence import confidence
from ips_allennlp.propositions.conjuncts import conjuncts_of
from ips_allennlp.propositions.halves import whole_text
from ips_allennlp.propositions.naming import stands_for, with_names
from ips_allennlp.propositions.slots import Slot, slots_of, with_appositions_whole
from ips_allennlp.propositions.spans import spans_of
from ips_allennlp.propositions.tree import Tree

_AUXILIARY_SENSES = {"be.03", "do.01", "get.03", "go.04", "have.01", "have.02", "use.03"}
_KINDS_BY_UPOS = {"NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE, "ADV": ADJECTIVE}


class Wording(NamedTuple):
    """The fields of a `Proposition` that only the rules of `facts/` can give."""

    text: str
    lemma: str
    negation: str | None
    modal: str | None
    context: str | None
    status: str
    source: str | None
    condition: str | None
    reasons: tuple[Reason, ...]


def predicates_in(tree: Tree) -> Iterator[tuple[int, list[Slot]]]:
    graph = tree.sentence.graphs[ROLES]
    edges: dict[int, list[Edge]] = {word: [] for word in (*graph.frames, *graph.bare_predicates)}
    for edge in graph.edges:
        if edge.target not in tree.item_marks and tree.words[edge.target] not in (",", ";"):
            edges.setdefault(edge.source, []).append(edge)
    for predicate in sorted(edges):
        yield predicate, slots_of(predicate, with_appositions_whole(tree, edges[predicate]))


def proposition_of(tree: Tree, predicate: int, slots: list[Slot], wording: Wording) -> Proposition:
    sense = tree.sentence.graphs[ROLES].frames.get(predicate)
    kind = _kind(tree, predicate, sense, slots)
    arguments = tuple(
        [
            argument_at(tree, slot.role, sense, slot.heads[0], span, round(slot.confidence, 3))
            for slot, span in zip(slots, spans_of(tree, predicate, slots), strict=True)
        ]
    )
    return Proposition(
        predicate,
        wording.text,
        wording.lemma,
        sense,
        sense_gloss(sense),
        kind,
        wording.negation is not None,
        wording.negation,
        wording.modal,
        wording.context,
        confidence(tree, predicate, kind, arguments),
        *tree.characters(predicate, predicate + 1),
        arguments,
        wording.status,
        wording.source,
        wording.condition,
        wording.reasons,
    )


def argument_at(
    tree: Tree, role: str, sense: str | None, head: int, span: tuple[int, int], chance: float
) -> Argument:
    start, end = span
    # A role that ends on a title has the conjuncts of that title's name.
    top = tree.head_of_name(head) if tree.labels[head] == "nmod:desc" else head
    top = top if start <= top < end else head
    conjuncts = conjuncts_of(tree, top, start, end)
    mention = tree.mention(head, is_group=bool(conjuncts))
    return Argument(
        role,
        role_gloss(sense, role),
        head,
        start,
        end,
        whole_text(tree, start, end),
        *tree.characters(start, end),
        chance,
        conjuncts,
        mention.entity if mention and stands_for(tree, mention, top, span) else None,
        with_names(tree, start, end),
    )


def _kind(tree: Tree, predicate: int, sense: str | None, slots: list[Slot]) -> str:
    is_auxiliary = sense in _AUXILIARY_SENSES or tree.relations[predicate] == "aux"
    if is_auxiliary and all(slot.role.startswith("ARGM") for slot in slots):
        return AUXILIARY
    return _KINDS_BY_UPOS.get(tree.upos[predicate], VERB)
