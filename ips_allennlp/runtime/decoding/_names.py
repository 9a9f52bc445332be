"""Each sentence's names: the likeliest tags in which every `I-` continues a name of its type."""

from collections.abc import Sequence
from functools import cache

import numpy

from ips_allennlp.core.names import INSIDE, OUTSIDE, Name, names_in
from ips_allennlp.runtime.decoding._rows import Floats, Mask


def choose_names(
    tags: tuple[str, ...], scores: numpy.ndarray, lengths: Sequence[int]
) -> list[tuple[Name, ...]]:
    """`scores` is (batch, words, tags)."""
    may_follow, outside = _may_follow(tags), tags.index(OUTSIDE)
    is_word = numpy.arange(scores.shape[1]) < numpy.array(lengths)[:, None]
    best = numpy.where(is_word, scores.argmax(2), outside)  # (batch, words)
    before = numpy.pad(best[:, :-1], ((0, 0), (1, 0)), constant_values=outside)
    # Nearly always each word's own best tag fits, and no search is needed.
    for place in numpy.flatnonzero(~may_follow[before, best].all(1)).tolist():
        length = lengths[place]
        best[place, :length] = _best_path(scores[place, :length], may_follow, outside)
    found: list[tuple[Name, ...]] = [()] * len(lengths)
    for place in numpy.flatnonzero((best != outside).any(1)).tolist():
        found[place] = names_in([tags[tag] for tag in best[place, : lengths[place]].tolist()])
    return found


@cache
def _may_follow(tags: tuple[str, ...]) -> Mask:
    """(the tag before, the tag)"""
    kinds = numpy.array([tag[len(INSIDE) :] for tag in tags])
    is_inside = numpy.array([tag.startswith(INSIDE) for tag in tags])
    return ~is_inside | (kinds[:, None] == kinds)


def _best_path(scores: Floats, may_follow: Mask, outside: int) -> list[int]:
    """Viterbi's algorithm, over (words, tags)."""
    barred = numpy.where(may_follow, 0, -numpy.inf)
    totals, sources = barred[outside] + scores[0], []
    for row in scores[1:]:
        ways = totals[:, None] + barred  # (the tag before, the tag)
        sources.append(ways.argmax(0))
        totals = ways.max(0) + row
    path = [int(totals.argmax())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]
