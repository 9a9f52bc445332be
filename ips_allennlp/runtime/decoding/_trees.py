"""The best tree over the first step's scores, for a task whose graphs are all trees."""

import numpy

from ips_allennlp.runtime.decoding._rows import (
    ROOT,
    Arcs,
    Floats,
    Indices,
    Mask,
    Rows,
    Scorer,
    closed_transitions,
    log_softmax,
)

# No tree would pay this for a second arc from the root.
_ROOT_PENALTY = 1e6


def select_trees(score: Scorer, mask: Mask) -> Arcs:
    rows = Rows.empty(mask)
    # (rows, 1 + words). Here the root is node 0, and word w is node w + 1.
    scores = numpy.where(closed_transitions(rows, mask), -numpy.inf, numpy.nan_to_num(score(rows)))
    scores = log_softmax(scores)[:, ROOT:]
    heads = numpy.zeros((len(mask), 1 + mask.shape[1]), numpy.int64)
    heads[:, 1:][mask] = scores.argmax(1)
    lengths = mask.sum(1)
    starts = lengths.cumsum() - lengths
    has_one_top = ((heads[:, 1:] == 0) & mask).sum(1) == 1
    # Each word's best head nearly always gives a tree already.
    for place in numpy.flatnonzero((lengths > 0) & (~has_one_top | _ancestors(heads).any(1))):
        start, length = starts[place], lengths[place]
        heads[place, 1 : 1 + length] = best_tree(scores[start : start + length, : 1 + length])
    chosen = heads[:, 1:][mask]
    probabilities = numpy.exp(scores[numpy.arange(len(chosen)), chosen])
    return Arcs(
        rows.sentence, rows.word, chosen - 1, numpy.ones_like(chosen), probabilities, probabilities
    )


def best_tree(scores: Floats) -> Indices:
    """(words, 1 + words) -> (words,) heads, of which exactly one is the root."""
    weights = numpy.vstack([numpy.zeros(scores.shape[1]), scores])
    heads = _arborescence(weights.copy())
    if (heads == 0).sum() > 1:
        weights[1:, 0] -= _ROOT_PENALTY
        heads = _arborescence(weights)
    return heads


def _ancestors(heads: Indices) -> Indices:
    """(trees, nodes): where following heads ends, which is the root or a node on a cycle."""
    trees = numpy.arange(len(heads))[:, None]
    for _ in range(heads.shape[1].bit_length()):
        heads = heads[trees, heads]
    return heads


def _arborescence(weights: Floats) -> Indices:
    """Chu, Liu and Edmonds, on (dependent, head) weights, which it overwrites."""
    size = len(weights)
    nodes = numpy.arange(size)
    # The original arc behind each cell, and the node that each original node now lies in.
    arcs, merged_into = numpy.arange(size * size).reshape(size, size), nodes
    heads = weights.argmax(1)
    contractions = []
    while start := int(_ancestors(heads[None]).max()):
        members = [start]
        while heads[members[-1]] != start:
            members.append(heads[members[-1]])
        cycle = numpy.array(members)
        contractions.append((cycle, arcs[cycle, heads[cycle]], merged_into))
        # The cycle becomes its first node. An arc into it displaces one of its own.
        gains = weights[cycle] - weights[cycle, heads[cycle], None]
        weights[start], arcs[start] = gains.max(0), arcs[cycle[gains.argmax(0)], nodes]
        best = cycle[weights[:, cycle].argmax(1)]
        weights[:, start], arcs[:, start] = weights[nodes, best], arcs[nodes, best]
        weights[:, cycle[1:]] = weights[start, start] = -numpy.inf
        renamed = nodes.copy()
        renamed[cycle] = start
        heads, merged_into = renamed[heads], renamed[merged_into]
        heads[cycle], heads[start] = 0, weights[start].argmax()
    chosen = arcs[nodes, heads]
    for cycle, inner, merged_into in reversed(contractions):
        entering = chosen[cycle[0]]
        chosen[cycle] = inner
        chosen[merged_into[entering // size]] = entering
    return chosen[1:] % size
