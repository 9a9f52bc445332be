"""Each argument's phrase, from the scores of its first and last word."""

import numpy

from ips_allennlp.runtime.decoding._rows import Floats, Indices, log_softmax


def choose_phrases(
    scores: Floats,
    labels: numpy.ndarray,
    lengths: Indices,
    sentence: Indices,
    word: Indices,
    predicate: Indices,
) -> tuple[Indices, Floats]:
    """(arcs, 2, words) scores -> (arcs, 2) starts and ends, and (arcs,) chances of both.

    Arcs come sorted by sentence, predicate and word. A phrase holds neither its predicate nor
    another argument's head, and no two overlap.
    """
    places = numpy.arange(scores.shape[2])
    is_before = word < predicate
    floor = numpy.where(is_before, 0, predicate + 1)
    ceiling = numpy.where(is_before, predicate, lengths[sentence])
    # Each of these arcs is followed by another on the same side of the same predicate.
    left = numpy.flatnonzero(
        (numpy.diff(sentence) == 0)
        & (numpy.diff(predicate) == 0)
        & (is_before[:-1] == is_before[1:])
    )
    # Two heads with one role may be one phrase, so each may be sure of edges past the other.
    rivals = left[labels[left] != labels[left + 1]]
    starts, ends = _within(scores, word, *_narrowed(floor, ceiling, word, rivals), places)
    chances = numpy.exp(starts.max(1) + ends.max(1))
    starts, ends = _within(scores, word, *_narrowed(floor, ceiling, word, left), places)
    first, last = starts.argmax(1), ends.argmax(1)
    for arc in left[last[left] >= first[left + 1]].tolist():
        # (last word of the left phrase, first word of the right one)
        pairs = ends[arc, :, None] + starts[arc + 1]
        pairs[places[:, None] >= places] = -numpy.inf
        last[arc], first[arc + 1] = divmod(int(pairs.argmax()), len(places))
    return numpy.stack([first, last + 1], 1), chances


def _narrowed(
    floor: Indices, ceiling: Indices, word: Indices, left: Indices
) -> tuple[Indices, Indices]:
    floor, ceiling = floor.copy(), ceiling.copy()
    ceiling[left], floor[left + 1] = word[left + 1], word[left] + 1
    return floor, ceiling


def _within(
    scores: Floats, word: Indices, floor: Indices, ceiling: Indices, places: Indices
) -> tuple[Floats, Floats]:
    """Twice (arcs, words): the log-probabilities of each first word, and of each last word."""
    may_start = (floor[:, None] <= places) & (places <= word[:, None])
    may_end = (word[:, None] <= places) & (places < ceiling[:, None])
    return (
        log_softmax(numpy.where(may_start, scores[:, 0], -numpy.inf)),
        log_softmax(numpy.where(may_end, scores[:, 1], -numpy.inf)),
    )
