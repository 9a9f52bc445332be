"""Worker processes on this computer."""

import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from math import inf
from pathlib import Path
from typing import Any

from overrides import overrides

from ips_allennlp.documents.shares import Load, documents_by_share, shares_of
from ips_allennlp.runtime.workers._ordering import Workers, in_order
from ips_allennlp.runtime.workers._work import Job

# In characters. Below this, starting the workers takes longer than they save.
WORTH_STARTING = 150_000
# A worker that has had no share for this many seconds ends, and another starts when one comes.
_MOST_IDLE = 30
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_DIED = (
    "a worker process ended before its work did, most likely for want of memory; "
    "try again with fewer, as with --threads 1"
)


class LocalWorkers(Workers):
    """Without a `count`, each core has one.

    `share` puts the model's `files` into a folder, and gives the pickled maker of a parser.
    """

    def __init__(
        self, share: Callable[[Path], bytes], files: Iterable[str], count: int | None
    ) -> None:
        self._share, self._count = share, count
        self._files = {path: _state(path) for path in files}

    @overrides
    def spread(self, parser: Any, loads: Iterable[Load], job: Job) -> Iterator[Iterable[Any]]:
        shares, first = shares_of(loads), list[Load]()
        for share in shares if self._count != 1 else ():
            first.append(share)
            if share.size == inf:
                yield job.run(parser, documents_by_share(first), job.on_error)
                first = []
            elif len(first) > 1 and sum(one.size for one in first) >= WORTH_STARTING:
                with ExitStack() as stack:
                    if (count := self._usable()) > 1 and (shared := self._shared(stack)):
                        yield from self._in_a_pool(
                            count, *shared, parser, chain(first, shares), job
                        )
                        return
                break
        yield job.run(parser, documents_by_share(chain(first, shares)), job.on_error)

    def _usable(self) -> int:
        """There are none in another program's worker, or if the model's files have changed."""
        import multiprocessing

        import loky

        is_changed = any(not state or _state(path) != state for path, state in self._files.items())
        if is_changed or multiprocessing.parent_process() or getattr(sys, "frozen", False):
            return 0
        # loky's count respects a container's limit.
        return self._count or loky.cpu_count()

    def _shared(self, stack: ExitStack) -> tuple[str, bytes] | None:
        """A folder and the loader. Without room for temporary files, this process works alone."""
        from tempfile import TemporaryDirectory

        try:
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            return folder, self._share(Path(folder))
        except OSError:
            return None

    def _in_a_pool(
        self, count: int, folder: str, loader: bytes, parser: Any, shares: Iterable[Load], job: Job
    ) -> Iterator[Iterable[Any]]:
        from concurrent.futures import BrokenExecutor

        import loky

        # Its workers start afresh on every system, and do not run the user's script again.
        pool = loky.ProcessPoolExecutor(
            count, timeout=_MOST_IDLE, initializer=_begin, initargs=[folder], env=_ONE_THREAD
        )
        try:
            yield from in_order(pool.submit, 2 * count, loader, parser, shares, job)
        except BrokenExecutor:
            raise ChildProcessError(_DIED) from None
        finally:
            pool.shutdown(kill_workers=True)


def _state(path: str) -> tuple[int, int] | None:
    return (os.path.getsize(path), os.stat(path).st_mtime_ns) if os.path.isfile(path) else None


def _begin(folder: str) -> None:
    # Ctrl-C reaches every process of a terminal, and the main one ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[os.getppid(), folder], daemon=True).start()


def _end_with(parent: int, folder: str) -> None:
    """A worker whose main process was killed would wait for ever to hand in its results."""
    while os.getppid() == parent:
        time.sleep(1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)
