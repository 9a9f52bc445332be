"""What a task's graphs never do, as counted from its training data."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy

from ips_allennlp.core.graph import Sentence
from ips_allennlp.runtime.decoding._rows import Indices

# The order of the counts of graphs.
SHAPES = ("all", "no top", "several tops", "a headless word", "not a tree")
# Corpora have slips, so what happens this seldom counts as never happening.
_SLIPS = 0.01
# Graphs converted by rule lose their top more often: 4% of those from Redwoods do.
_LOST_TOPS = 0.05


@dataclass(frozen=True)
class GraphRules:
    """The defaults are the paper's decoding without cycle repair."""

    is_acyclic: bool = False
    is_tree: bool = False
    every_word_has_a_head: bool = False
    needs_a_top: bool = False
    allows_one_top: bool = False
    # The numbers of the labels that a predicate has at most once.
    unique_labels: tuple[int, ...] = ()

    @classmethod
    def from_counts(cls, shapes: Indices, labels: Indices, is_acyclic: bool) -> "GraphRules":
        """From the sums of what `count_rules` gives."""
        if not shapes[0]:
            return cls(is_acyclic)
        has_top = bool(shapes[1] <= _LOST_TOPS * shapes[0])
        one_top, has_heads, is_tree = (shapes[2:] <= _SLIPS * shapes[0]).tolist()
        unique = numpy.flatnonzero((labels[:, 0] > 0) & (labels[:, 1] <= _SLIPS * labels[:, 0]))
        return cls(is_acyclic, is_tree, has_heads, has_top, one_top, tuple(unique.tolist()))


def count_rules(sentences: Iterable[Sentence], labels: Sequence[str]) -> tuple[Indices, Indices]:
    """The graphs of each of `SHAPES`, and (labels, 2): predicates with the label, and with two."""
    shapes = []
    having: Counter[str] = Counter()
    repeating: Counter[str] = Counter()
    for sentence in sentences:
        graph, words = sentence.graph(), len(sentence.tokens)
        tops = len(graph.tops)
        has_heads = len({edge.target for edge in graph.edges}.union(graph.tops)) == words
        is_tree = has_heads and tops == 1 and len(graph.edges) == words - 1 and graph.is_acyclic()
        shapes.append((True, not tops, tops > 1, not has_heads, not is_tree))
        roles = Counter((edge.source, edge.label) for edge in graph.edges)
        having.update(label for _, label in roles)
        repeating.update(label for (_, label), count in roles.items() if count > 1)
    by_label = [(having[label], repeating[label]) for label in labels]
    return numpy.array(shapes, numpy.int64).reshape(-1, len(SHAPES)).sum(0), numpy.array(by_label)
