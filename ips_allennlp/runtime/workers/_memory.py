"""Spares a Dask worker the page faults that its settings for glibc's allocator would cause."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")
# The parameters of `mallopt`, and the most that glibc raises them to when it is left alone.
_TRIM, _MMAP = -1, -3
_LEFT_ALONE = {_TRIM: 64 * 2**20, _MMAP: 32 * 2**20}
_DASKS = {_TRIM: 2**16, _MMAP: 2**17}


def reusing_memory(work: Callable[[], Result]) -> Result:
    """Dask has freed memory go back to the system at once, so each batch would fault it in anew.

    That costs a seventh of the time. Dask's settings hold again afterwards, for others' tasks.
    """
    if sys.platform != "linux" or os.environ.get("MALLOC_TRIM_THRESHOLD_") != str(_DASKS[_TRIM]):
        return work()
    _set(_LEFT_ALONE)
    try:
        return work()
    finally:
        _set(_DASKS)


def _set(settings: dict[int, int]) -> None:
    import ctypes

    # Other C libraries lack the function.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        for parameter, size in settings.items():
            mallopt(parameter, size)
