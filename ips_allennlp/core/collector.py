"""Keeps Python's garbage collector away from objects that are in no cycle."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """For making many lasting objects, which the collector would scan again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def collect_seldom() -> None:
    """For a process that reads a corpus or trains, where it would take a tenth of the time."""
    gc.set_threshold(200_000)
