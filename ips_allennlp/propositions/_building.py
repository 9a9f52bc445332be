"""From a sentence's graphs to its propositions."""

from collections.abc import Iterator
from math import prod

from ips_allennlp.core.graph import ROLES, Edge
from ips_allennlp.lexicon.glosses import role_gloss, sense_gloss
from ips_allennlp.propositions._clauses import NEGATIVE_WORDS, Clause
from ips_allennlp.propositions._completion import completed
from ips_allennlp.propositions._conjuncts import conjuncts_of
from ips_allennlp.propositions._slots import Slot, slots_of, with_nouns
from ips_allennlp.propositions._spans import spans_of
from ips_allennlp.propositions._tree import Tree
from ips_allennlp.propositions._types import ADJECTIVE, AUXILIARY, NOUN, VERB, Argument, Proposition

_AUXILIARY_SENSES = {"be.03", "do.01", "get.03", "go.04", "have.01", "have.02", "use.03"}
_KINDS_BY_UPOS = {"NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE, "ADV": ADJECTIVE}


def with_clauses(tree: Tree) -> Iterator[tuple[Proposition, Clause]]:
    graph = tree.sentence.graphs[ROLES]
    edges: dict[int, list[Edge]] = {word: [] for word in (*graph.frames, *graph.bare_predicates)}
    for edge in graph.edges:
        edges.setdefault(edge.source, []).append(edge)
    may_be_negated = not NEGATIVE_WORDS.isdisjoint(tree.words)
    for predicate in sorted(edges):
        sense = graph.frames.get(predicate)
        slots = slots_of(predicate, edges[predicate])
        # "Made" and "mistake" in "made no mistake" are one statement, so they share a clause.
        light_verbs = [slot.heads[0] for slot in slots if slot.role == "ARGM-LVB"]
        clause = Clause(tree, light_verbs[0] if light_verbs else predicate, graph.frames)
        slots = with_nouns(tree, predicate, completed(tree, clause, predicate, sense, slots))
        negation = clause.negation(slots) if may_be_negated else None
        particles = particles_of(
            tree, predicate, sense, [s.heads[0] for s in slots if s.role == "C-V"]
        )
        text, lemma = tree.sentence.tokens[predicate], tree.lemma(predicate)
        for particle in particles:
            text, lemma = (
                f"{text} {tree.sentence.tokens[particle]}",
                f"{lemma} {tree.words[particle]}",
            )
        start_char, end_char = tree.characters(predicate, predicate + 1)
        proposition = Proposition(
            predicate,
            text,
            lemma,
            sense,
            sense_gloss(sense),
            _kind(tree, predicate, sense, slots),
            negation is not None,
            negation,
            clause.modal(slots),
            clause.context(),
            _confidence(tree, predicate, slots),
            start_char,
            end_char,
            _arguments(tree, predicate, sense, slots),
        )
        yield proposition, clause


def particles_of(tree: Tree, predicate: int, sense: str | None, marked: list[int]) -> list[int]:
    """The "up" of "picked it up", by the tree, the sense `pick_up.04` or the `marked` role C-V."""
    found = [child for child in tree.children[predicate] if tree.labels[child] == "compound:prt"]
    if not found and sense and "_" in sense:
        for particle in sense.partition(".")[0].split("_")[1:]:
            word = (found or [predicate])[-1] + 1
            if tree.words[word : word + 1] == [particle] and tree.relations[word] != "case":
                found.append(word)
    return found or [word for word in marked if word > predicate]


def _kind(tree: Tree, predicate: int, sense: str | None, slots: list[Slot]) -> str:
    is_auxiliary = sense in _AUXILIARY_SENSES or tree.relations[predicate] == "aux"
    if is_auxiliary and all(slot.role.startswith("ARGM") for slot in slots):
        return AUXILIARY
    return _KINDS_BY_UPOS.get(tree.upos[predicate], VERB)


def _confidence(tree: Tree, predicate: int, slots: list[Slot]) -> float:
    """Without numbered roles it rests on the modifiers, or on the predicate's place in the tree."""
    numbered = [slot.confidence for slot in slots if slot.role[3:4].isdigit()]
    parts = numbered or [slot.confidence for slot in slots] or [tree.confidences[predicate]]
    return round(prod(parts), 3)


def _arguments(
    tree: Tree, predicate: int, sense: str | None, slots: list[Slot]
) -> tuple[Argument, ...]:
    return tuple(
        Argument(
            slot.role,
            role_gloss(sense, slot.role),
            slot.heads[0],
            start,
            end,
            tree.text(start, end),
            start_char,
            end_char,
            round(slot.confidence, 3),
            conjuncts_of(tree, slot.heads[0], start, end),
        )
        for slot, (start, end) in zip(slots, spans_of(tree, predicate, slots), strict=True)
        for start_char, end_char in [tree.characters(start, end)]
    )
