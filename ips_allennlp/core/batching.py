"""Groups sentences of like length, so that little of a batch is padding."""

from collections.abc import Sequence


def batches_by_length(
    lengths: Sequence[int],
    batch_words: int,
    batch_size: int | None = None,
    keys: Sequence[float] | None = None,
) -> list[list[int]]:
    """Indices into `lengths`, in the order of `keys`, which are the lengths by default."""
    batches: list[list[int]] = []
    longest = 0
    for index in sorted(range(len(lengths)), key=(keys or lengths).__getitem__):
        length = max(lengths[index], 1)
        longest = max(longest, length)
        if (
            not batches
            or len(batches[-1]) == batch_size
            or longest * (len(batches[-1]) + 1) > batch_words
        ):
            batches.append([])
            longest = length
        batches[-1].append(index)
    return batches
