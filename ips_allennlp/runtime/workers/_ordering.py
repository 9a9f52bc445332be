"""Keeps workers busy with shares, and gives their results in the input's order."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import Any, Protocol

from ips_allennlp.documents.shares import Load
from ips_allennlp.runtime.workers._kept import Outcome
from ips_allennlp.runtime.workers._work import Job, work


class Workers(Protocol):
    def spread(self, parser: Any, loads: Iterable[Load], job: Job) -> Iterator[Iterable[Any]]:
        """The results of each call of the job's `run`, to be used up in their order."""


def in_order(
    submit: Callable[..., Any],
    most: int,
    loader: bytes,
    parser: Any,
    shares: Iterable[Load],
    job: Job,
) -> Iterator[Iterable[Any]]:
    """`submit` is an executor's, which has at `most` so many shares at once."""
    pending: deque[Callable[[], Outcome]] = deque()
    warned: set[str] = set()
    for share in shares:
        if share.size < inf:
            pending.append(_started(submit, job, loader, job.run, share, job.on_error is not None))
        while len(pending) > most * (share.size < inf):
            yield _replayed(pending.popleft()(), job, warned)
        if share.size == inf:
            yield job.run(parser, share.read(), job.on_error)
    while pending:
        yield _replayed(pending.popleft()(), job, warned)


def _started(submit: Callable[..., Any], job: Job, *arguments: object) -> Callable[[], Outcome]:
    """Gives the function that waits for the outcome."""
    if (kept := job.kept) is None:
        return submit(work, *arguments).result
    if (place := kept.place(*arguments)).exists():
        return partial(kept.read, place)
    future = submit(work, *arguments)

    def finished() -> Outcome:
        kept.write(place, outcome := future.result())
        return outcome

    return finished


def _replayed(outcome: Outcome, job: Job, warned: set[str]) -> Iterator[Any]:
    for name, message in outcome.warnings:
        # A step warns once in a run, and each share is a run of its own.
        key = name if name.startswith("ips_allennlp.runtime") else message
        if key not in warned:
            warned.add(key)
            logging.getLogger(name).warning("%s", message)
    if job.on_error is not None:
        for error in outcome.errors:
            job.on_error(error)
    yield from outcome.results
