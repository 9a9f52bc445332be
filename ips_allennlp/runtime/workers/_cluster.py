"""The workers of a Dask scheduler that is already running."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any
from uuid import uuid4

from overrides import overrides

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.installing import require
from ips_allennlp.documents.shares import Load, shares_of
from ips_allennlp.runtime.workers._memory import reusing_memory
from ips_allennlp.runtime.workers._ordering import Workers, in_order
from ips_allennlp.runtime.workers._work import Job

_RETRIES, _WAITING_SECONDS = 2, 15
# For each of the workers' threads. A share that is slow, or is done again, then holds up no other.
_SHARES_AHEAD = 4


class Cluster(Workers):
    """Dask gives the share of a worker that dies to another."""

    def __init__(self, loader: bytes, address: str) -> None:
        require("distributed")
        self._loader, self._address = loader, address

    @overrides
    def spread(self, parser: Any, loads: Iterable[Load], job: Job) -> Iterator[Iterable[Any]]:
        from concurrent.futures import CancelledError

        import distributed

        try:
            client = distributed.Client(
                self._address, timeout=_WAITING_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers there: {error}", self._address) from None
        with client:
            try:
                client.wait_for_workers(1, _WAITING_SECONDS)
            except distributed.TimeoutError:
                raise InputError("this scheduler has no workers", self._address) from None
            most = _SHARES_AHEAD * sum(client.nthreads().values())
            submit = partial(_submitted, partial(client.submit, pure=False, retries=_RETRIES))
            try:
                yield from in_order(submit, most, self._loader, parser, shares_of(loads), job)
            except (distributed.KilledWorker, CancelledError):
                cause = "its workers died again and again on one share, or it has gone away"
                raise ChildProcessError(f"{self._address}: {cause}") from None


def _submitted(submit: Any, function: Any, *arguments: Any) -> Any:
    """As one function, since Dask would look for tasks of its own inside the arguments."""
    return submit(partial(reusing_memory, partial(function, *arguments)), key=f"ips-{uuid4().hex}")
