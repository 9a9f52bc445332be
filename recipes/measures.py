"""What a card and the benchmarks count alike."""

from collections.abc import Iterator, Sequence

import numpy

from recipes.json_lines import Record


def senses(proposition: Record) -> Iterator[tuple[object, ...]]:
    yield proposition["predicate"], proposition["sense"]


def spans(proposition: Record) -> Iterator[tuple[object, ...]]:
    for argument in proposition["arguments"]:
        yield proposition["predicate"], argument["role"], argument["start"], argument["end"]


def calibration_error(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The expected one, over ten bins of equal width."""
    confidence, is_right = numpy.array(outcomes, float).reshape(-1, 2).T
    bins = (10 * confidence).astype(int).clip(max=9)
    return float(abs(numpy.bincount(bins, confidence - is_right)).sum() / max(1, len(outcomes)))
