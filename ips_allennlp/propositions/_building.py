"""From a sentence's graphs to its propositions."""

from collections.abc import Iterator
from typing import NamedTuple

from ips_allennlp.core.graph import ROLES, Edge
from ips_allennlp.lexicon.glosses import role_gloss, sense_gloss
from ips_allennlp.propositions._clauses import NEGATIVE_WORDS, Clause
from ips_allennlp.propositions._completion import completed
from ips_allennlp.propositions._confidence import confidence
from ips_allennlp.propositions._conjuncts import conjuncts_of
from ips_allennlp.propositions._slots import Slot, slots_of, with_nouns
from ips_allennlp.propositions._spans import spans_of
from ips_allennlp.propositions._tree import Tree
from ips_allennlp.propositions._types import ADJECTIVE, AUXILIARY, NOUN, VERB, Argument, Proposition
from ips_allennlp.propositions.statuses import Setting, Stance, Statuses

_AUXILIARY_SENSES = {"be.03", "do.01", "get.03", "go.04", "have.01", "have.02", "use.03"}
_KINDS_BY_UPOS = {"NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE, "ADV": ADJECTIVE}


class Statement(NamedTuple):
    proposition: Proposition
    clause: Clause
    stance: Stance


def statements_in(tree: Tree, setting: Setting) -> tuple[list[Statement], Statuses]:
    found = list(_predicates(tree))
    slots = {clause.head: own for _, clause, own in found if not clause.is_auxiliary}
    statuses = Statuses(tree, tree.sentence.graphs[ROLES].frames, slots, setting)
    statements = []
    for predicate, clause, own in found:
        stance = statuses.of(clause.head)
        statements.append(
            Statement(_proposition(tree, predicate, clause, own, stance), clause, stance)
        )
    return statements, statuses


def _predicates(tree: Tree) -> Iterator[tuple[int, Clause, list[Slot]]]:
    graph = tree.sentence.graphs[ROLES]
    edges: dict[int, list[Edge]] = {word: [] for word in (*graph.frames, *graph.bare_predicates)}
    for edge in graph.edges:
        if edge.target not in tree.item_marks:
            edges.setdefault(edge.source, []).append(edge)
    for predicate in sorted(edges):
        sense = graph.frames.get(predicate)
        slots = slots_of(predicate, edges[predicate])
        # "Made" and "mistake" in "made no mistake" are one statement, so they share a clause.
        light_verbs = [slot.heads[0] for slot in slots if slot.role == "ARGM-LVB"]
        clause = Clause(tree, light_verbs[0] if light_verbs else predicate, graph.frames)
        slots = with_nouns(tree, predicate, completed(tree, clause, predicate, sense, slots))
        yield predicate, clause, slots


def _proposition(
    tree: Tree, predicate: int, clause: Clause, slots: list[Slot], stance: Stance
) -> Proposition:
    sense = tree.sentence.graphs[ROLES].frames.get(predicate)
    negation = clause.negation(slots) if not NEGATIVE_WORDS.isdisjoint(tree.words) else None
    particles = particles_of(tree, predicate, sense, [s.heads[0] for s in slots if s.role == "C-V"])
    text, lemma = tree.sentence.tokens[predicate], tree.lemma(predicate)
    for particle in particles:
        text, lemma = (
            f"{text} {tree.sentence.tokens[particle]}",
            f"{lemma} {tree.words[particle]}",
        )
    start_char, end_char = tree.characters(predicate, predicate + 1)
    kind, arguments = (
        _kind(tree, predicate, sense, slots),
        _arguments(tree, predicate, sense, slots),
    )
    return Proposition(
        predicate,
        text,
        lemma,
        sense,
        sense_gloss(sense),
        kind,
        negation is not None,
        negation,
        clause.modal(slots),
        clause.context(),
        confidence(tree, predicate, kind, arguments),
        start_char,
        end_char,
        arguments,
        stance.status,
        stance.source,
    )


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
