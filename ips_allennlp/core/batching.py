"""Groups sentences of like length, so that little of a batch is padding."""

import math
from collections.abc import Sequence


def batches_by_length(
    lengths: Sequence[int],
    batch_words: int,
    batch_size: int | None = None,
    keys: Sequence[float] | None = None,
    most_padding: float = math.inf,
) -> list[list[int]]:
    """Indices into `lengths`, in the order of `keys`, which are the lengths by default."""
    batches: list[list[int]] = []
    longest = words = 0
    for index in sorted(range(len(lengths)), key=(keys or lengths).__getitem__):
        length = max(lengths[index], 1)
        longest = max(longest, length)
        words += length
        if (
            not batches
            or len(batches[-1]) == batch_size
            or longest * (len(batches[-1]) + 1) > min(batch_words, words + most_padding)
        ):
            batches.append([])
            longest = words = length
        batches[-1].append(index)
    return batches
