"""Where a phrase ends: the subtree rule's edge, corrected by a small linear model.

A parser's tree and its roles disagree now and then, mostly over where a modifier attaches. So the
words on one side of an argument's head are cut into pieces, each piece gets a score, and the phrase
takes pieces from the head outwards until their sum is highest. `recipes/span_edges.py` fits the
weights.
"""

import gzip
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ips_allennlp.propositions._subtrees import stance_of, subtree_edge
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.tree import ROOT, Tree

WEIGHTS_PATH = Path(__file__).parent / "data" / "span_edges.tsv.gz"

_MOST_PIECES_BEYOND = 3
_FUNCTION_WORDS = {"ADP", "SCONJ", "CCONJ", "PART", "DET", "ADV", "AUX"}
_NEVER_CUT = ("punct", "flat", "fixed", "goeswith")


class Side(NamedTuple):
    """The words between an argument's `head` and `limit`, the nearest that it cannot take."""

    tree: Tree
    predicate: int
    slots: list[Slot]
    role: str
    head: int
    limit: int


def best_edge(side: Side) -> int:
    weight = _weights().get
    best, best_sum, total = side.head, 0.0, 0.0
    for edge, features in pieces(side):
        total += sum(filter(None, map(weight, features)))
        if total > best_sum:
            best, best_sum = edge, total
    return best


@cache
def _weights() -> dict[str, float]:
    lines = gzip.decompress(WEIGHTS_PATH.read_bytes()).decode().splitlines()
    return {feature: float(weight) for feature, weight in (line.split("\t") for line in lines)}


def pieces(side: Side) -> Iterator[tuple[int, list[str]]]:
    """Each piece's outermost word and its features, from the head outwards."""
    tree, predicate, slots, role, head, limit = side
    way = -1 if limit < head else 1
    stance = stance_of(tree, predicate, head)
    ruled = subtree_edge(tree, predicate, head, role, stance, limit)
    clause = tree.clause_head(predicate)
    others = {word: slot.role for slot in slots for word in slot.heads if word != head}
    for top, near, far in (*_within(tree, head, ruled, way), *_beyond(tree, ruled, limit, way)):
        parent = tree.heads[top]
        if parent == head:
            attachment = "head"
        elif top == tree.heads[head]:
            attachment = "over"
        elif parent in (predicate, clause):
            attachment = "predicate"
        elif parent in others:
            attachment = "argument"
        elif parent != ROOT and 0 < (parent - head) * way < (near - head) * way:
            attachment = "inside"
        else:
            attachment = "elsewhere"
        after = _next_word(tree, far, limit, way)
        closes = (
            ""
            if after != limit
            else "predicate"
            if limit == predicate
            else others.get(limit, "end")
        )
        source = f"{'<>'[way > 0]}{'rule' if (ruled - far) * way >= 0 else 'more'}"
        kind = f"{source} {attachment}"
        label = f"{kind} {tree.labels[top]}"
        doubt = _doubt(tree.confidences[top])
        opener = min(near, far)
        word = tree.words[opener] if tree.upos[opener] in _FUNCTION_WORDS else tree.upos[opener]
        gap = tree.words[near - way] if tree.upos[near - way] == "PUNCT" else ""
        yield (
            far,
            [
                source,
                f"{kind} doubt {doubt}",
                f"{kind} head's doubt {_doubt(tree.confidences[head])}",
                f"{kind} stance {stance} {tree.relations[head]}",
                f"{kind} gap {gap}",
                f"{kind} closes {closes}",
                label,
                f"{label} doubt {doubt}",
                f"{label} stance {stance}",
                f"{label} role {role}",
                f"{label} head {tree.upos[head]}",
                f"{label} word {word}",
                f"{label} predicate {tree.upos[predicate]} {head < predicate:d}",
                f"{source} role {role} word {word}",
                f"{source} tags {tree.tag(near - way)} {tree.tag(near)}",
                f"{source} next {tree.upos[far]} {tree.upos[after] if after != limit else ''}",
                f"{source} verb {tree.lemmas[predicate]} {role} {tree.relations[top]}",
            ],
        )


def _doubt(confidence: float) -> int:
    return (confidence < 0.99) + (confidence < 0.9) + (confidence < 0.7) + (confidence < 0.5)


def _next_word(tree: Tree, word: int, limit: int, way: int) -> int:
    """The next word that is no punctuation, or `limit`."""
    word += way
    while word != limit and tree.upos[word] == "PUNCT":
        word += way
    return word


def _within(tree: Tree, head: int, ruled: int, way: int) -> Iterator[tuple[int, int, int]]:
    """The rule's phrase, cut before each dependent of the head and of the last dependent in turn.

    A piece is its top word, its nearest word and its farthest.
    """
    inner = tree.last if way < 0 else tree.first
    limit = ruled + way
    top, near, word = ROOT, _next_word(tree, head, limit, way), head
    while near != limit and word != ROOT:
        parent, word = word, ROOT
        for child in tree.children[parent][::way]:
            if (child - parent) * way < 0 or (ruled - child) * way < 0:
                continue
            if top == ROOT and tree.upos[child] != "PUNCT":
                top = child
            elif tree.relations[child] in _NEVER_CUT:
                continue
            elif (inner[child] - near) * way > 0:
                yield top, near, _next_word(tree, inner[child], head, -way)
                top, near = child, _next_word(tree, inner[child] - way, limit, way)
                if near == limit:
                    return
            word = child if way > 0 else ROOT
    if near != limit:
        yield near if top == ROOT else top, near, _next_word(tree, limit, head, -way)


def _beyond(tree: Tree, ruled: int, limit: int, way: int) -> Iterator[tuple[int, int, int]]:
    """The next few subtrees, each as large as it can be without reaching `limit`."""
    outer, inner = (tree.first, tree.last) if way < 0 else (tree.last, tree.first)
    far = ruled
    for _ in range(_MOST_PIECES_BEYOND):
        start, near = far, _next_word(tree, far, limit, way)
        if near == limit:
            return
        top = near
        while (parent := tree.heads[top]) != ROOT:
            if (inner[parent] - start) * way <= 0 or (limit - outer[parent]) * way <= 0:
                break
            top = parent
        is_whole = (limit - outer[top]) * way > 0
        far = (
            _next_word(tree, outer[top] + way, near, -way)
            if is_whole and outer[top] != near
            else near
        )
        yield top, near, far
        if tree.heads[top] == limit:
            return
