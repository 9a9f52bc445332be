"""`--shard K/N`: one of several consecutive parts of the input."""

import argparse
import re
from collections.abc import Sequence
from itertools import accumulate


def shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"expected K/N with K from 1 to N, not '{text}'")
    return int(match[1]), int(match[2])


def shares(sizes: Sequence[int], part: int, parts: int) -> list[range]:
    """For files of these sizes laid end to end, the part's positions in each, counted from 1.

    A range reaches past its file's ends where the part does.
    """
    total = sum(sizes)
    start, stop = 1 + total * (part - 1) // parts, 1 + total * part // parts
    return [range(start - before, stop - before) for before in accumulate([0, *sizes[:-1]])]
