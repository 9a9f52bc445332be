"""The paired bootstrap over sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_DRAWS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Comparison:
    """`difference` is B's F less A's; `low` and `high` bound its confidence interval."""

    a: float
    b: float
    difference: float
    low: float
    high: float
    p: float


def paired_bootstrap(
    a: Sequence[tuple[int, int, int]],
    b: Sequence[tuple[int, int, int]],
    *,
    samples: int = 10_000,
    seed: int = 0,
    confidence: float = 0.95,
) -> Comparison:
    """Compares two systems from the counts that a scorer's `add` gave for each sentence.

    `p` is the share of resamples in which the better system leads by more than twice its
    observed lead. It is 1 when neither leads.
    """
    import numpy  # Here, because the other commands start faster without it.

    if len(a) != len(b) or not a:
        raise ValueError("both systems need counts for the same sentences, and at least one")

    def f_scores(totals: Any) -> Any:
        # (..., 6) -> (..., 2): 2 correct / (gold + system)
        return 2 * totals[..., 2::3] / numpy.maximum(totals[..., 0::3] + totals[..., 1::3], 1)

    counts = numpy.hstack([a, b]).astype(float)  # (sentences, 6)
    generator = numpy.random.default_rng(seed)
    size = len(counts)
    chunk = max(1, _DRAWS_AT_ONCE // size)
    resampled = []
    for start in range(0, samples, chunk):
        draws = generator.integers(size, size=(min(chunk, samples - start), size))
        weights = numpy.stack([numpy.bincount(draw, minlength=size) for draw in draws])
        resampled.append(numpy.diff(f_scores(weights.astype(float) @ counts))[:, 0])
    differences = numpy.concatenate(resampled)

    score_a, score_b = f_scores(counts.sum(0)).tolist()
    observed = score_b - score_a
    p = (
        float(numpy.mean(differences * numpy.sign(observed) > 2 * abs(observed)))
        if observed
        else 1.0
    )
    low, high = numpy.quantile(differences, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist()
    return Comparison(score_a, score_b, observed, low, high, p)
