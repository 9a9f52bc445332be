"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from ips_allennlp import Sentence, formats

T = TypeVar("T")


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def run(*arguments: object) -> Usage:
    """Runs Python in a new process, and measures its time and peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {arguments}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Usage(time.perf_counter() - start, usage.ru_maxrss / unit)


def ips(*arguments: object) -> Usage:
    return run("-m", "ips_allennlp", *arguments)


def timed(function: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return function(), time.perf_counter() - start


def repeated(sentences: Iterable[Sentence], count: int, path: Path) -> Path:
    formats.write(islice(cycle(sentences), count), path, "sdp")
    return path


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time."""
    for row in (header, ["---"] * len(header)):
        print("|", " | ".join(row), "|")
    for row in rows:
        print(
            "|",
            " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row),
            "|",
            flush=True,
        )
