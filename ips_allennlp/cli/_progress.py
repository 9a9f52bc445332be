"""Shows on a terminal how far a long run has come."""

import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


def with_progress(parts: Iterator[T], sentences: Callable[[Any], int] = len) -> Iterator[T]:
    """Counts their `sentences` on standard error, once a run has lasted a second."""
    shown_at, count = time.monotonic() + 1, 0
    for part in parts:
        yield part
        count += sentences(part)
        if time.monotonic() > shown_at:
            from tqdm import tqdm

            with tqdm(unit=" sentences", initial=count, leave=False) as bar:
                for later in parts:
                    yield later
                    bar.update(sentences(later))
