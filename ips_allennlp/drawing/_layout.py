"""What all renderers draw: for each graph, arcs on levels that keep them apart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ips_allennlp.core.graph import Edge, Graph, Sentence

PLAIN, WRONG, MISSED = "plain", "wrong", "missed"
MARKS = {PLAIN: "", WRONG: "✗", MISSED: "?"}
# Control characters would steer a terminal, and XML cannot hold them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Arc(NamedTuple):
    source: int
    target: int
    label: str
    status: str
    level: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return min(self.source, self.target), max(self.source, self.target)


class Panel(NamedTuple):
    name: str
    arcs: list[Arc]
    tops: dict[int, str]  # each with its status


def printable(text: str) -> str:
    """`text` with U+FFFD for each character that would steer a terminal or break XML."""
    return _UNPRINTABLE.sub("\ufffd", text)


def display_width(text: str) -> int:
    """In terminal cells."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Here, because its tables are slow to import.

    return wcswidth(printable(text))


def panels(sentence: Sentence, gold: Sentence | None, steps: bool) -> Iterator[Panel]:
    for name, graph in (sentence.graphs or {"": Graph()}).items():
        expected = graph if gold is None else gold.graph(gold.graph_name(name))
        found, wanted = ({edge[:3] for edge in own.edges} for own in (graph, expected))
        arcs = [_arc(edge, PLAIN if edge[:3] in wanted else WRONG, steps) for edge in graph.edges]
        arcs += [_arc(edge, MISSED, False) for edge in expected.edges if edge[:3] not in found]
        tops = dict.fromkeys(expected.tops, MISSED)
        tops.update({top: PLAIN if top in tops else WRONG for top in graph.tops})
        yield Panel(printable(name), _levelled(arcs), tops)


def _arc(edge: Edge, status: str, steps: bool) -> Arc:
    label = f"{edge.label} ({edge.step})" if steps and edge.step is not None else edge.label
    return Arc(edge.source, edge.target, printable(label), status)


def _levelled(arcs: list[Arc]) -> list[Arc]:
    """Short arcs go lowest, and each arc goes over all shorter ones that it overlaps."""
    placed = []
    heights: dict[int, int] = {}  # over each word (even keys) and each gap between words (odd)
    for arc in sorted(arcs, key=lambda arc: (arc.span[1] - arc.span[0], arc.span)):
        left, right = arc.span
        covered = (
            range(2 * left + 1, 2 * right) if left < right else range(2 * left - 1, 2 * left + 2)
        )
        level = 1 + max(heights.get(place, 0) for place in covered)
        heights.update(dict.fromkeys(covered, level))
        placed.append(arc._replace(level=level))
    return placed


def ports(panel: Panel) -> dict[int, list[tuple[int, int]]]:
    """For each word from left to right, the (arc, 0 for source or 1 for target) that meet it.

    A top is arc -1. In this order arcs that nest do not cross.
    """
    keyed: dict[int, list[tuple[tuple[int, int], int, int]]] = {
        top: [((1, 0), -1, 1)] for top in panel.tops
    }
    for number, arc in enumerate(panel.arcs):
        for end, (word, other) in enumerate(((arc.source, arc.target), (arc.target, arc.source))):
            key = (0, arc.level) if other < word or (other == word and end) else (2, -arc.level)
            keyed.setdefault(word, []).append((key, number, end))
    return {word: [port[1:] for port in sorted(own)] for word, own in keyed.items()}
