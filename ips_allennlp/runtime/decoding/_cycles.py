"""Cycle repair (appendix A.1), for a whole batch at once."""

from collections import defaultdict

import numpy

from ips_allennlp.runtime.decoding._rows import Floats, Indices, Mask


def weakest_on_cycles(old: Indices, proposed: Indices, strengths: Floats, length: int) -> list[int]:
    """Steps 3 and 5: reduces the least probable new arc on a cycle until no cycle is left.

    Arcs are (source or target, arcs), where word w of sentence s is node `s * length + w`.
    The result indexes `proposed`.
    """
    arcs = numpy.hstack([proposed, old])
    is_suspect = _between_cycles(arcs)
    # Each node's targets are the bits of one integer, by their place in the sentence.
    targets: dict[int, int] = defaultdict(int)
    for source, target in arcs[:, is_suspect].T.tolist():
        targets[source] |= 1 << target % length
    suspects = numpy.flatnonzero(is_suspect[: len(strengths)])
    suspects = suspects[numpy.argsort(strengths[suspects], kind="stable")]
    reduced = []
    for place, source, target in zip(
        suspects.tolist(), *proposed[:, suspects].tolist(), strict=True
    ):
        if _reaches(targets, target, source, length):
            targets[source] ^= 1 << target % length
            reduced.append(place)
    return reduced


def _between_cycles(arcs: Indices) -> Mask:
    """(arcs,): what is left when loose ends are cut until there are none. Usually nothing."""
    size = arcs.max(initial=0) + 1
    places, (sources, targets) = numpy.arange(arcs.shape[1]), arcs
    while len(places):
        leaves, enters = numpy.zeros((2, size), bool)
        leaves[sources] = enters[targets] = True
        inner = enters[sources] & leaves[targets]
        if inner.all():
            break
        places, sources, targets = places[inner], sources[inner], targets[inner]
    left = numpy.zeros(arcs.shape[1], bool)
    left[places] = True
    return left


def _reaches(targets: dict[int, int], start: int, goal: int, length: int) -> bool:
    first = start - start % length
    seen = waiting = 1 << start - first
    while waiting and not seen >> goal - first & 1:
        word = waiting.bit_length() - 1
        found = targets[first + word] & ~seen
        seen, waiting = seen | found, waiting ^ 1 << word | found
    return bool(seen >> goal - first & 1)
