"""What a card and the benchmarks count alike."""

from collections.abc import Iterator, Sequence

import numpy

from recipes.json_lines import Record


def senses(proposition: Record) -> Iterator[tuple[object, ...]]:
    yield proposition["predicate"], proposition["sense"]


def spans(proposition: Record) -> Iterator[tuple[object, ...]]:
    for argument in proposition["arguments"]:
        yield proposition["predicate"], argument["role"], argument["start"], argument["end"]


def numbered_spans(proposition: Record) -> Iterator[tuple[object, ...]]:
    return (span for span in spans(proposition) if str(span[1])[3:].isdigit())


def is_right(proposition: Record, gold: Record) -> bool:
    """Whether its sense and the phrases of its numbered arguments are exactly a gold one's."""
    return any(
        {*senses(one), *numbered_spans(one)} == {*senses(proposition), *numbered_spans(proposition)}
        for one in gold["propositions"]
    )


def calibration_error(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The expected one, over ten bins of equal width."""
    confidence, outcome = numpy.array(outcomes, float).reshape(-1, 2).T
    bins = (10 * confidence).astype(int).clip(max=9)
    return float(abs(numpy.bincount(bins, confidence - outcome)).sum() / max(1, len(outcomes)))
