"""Shares one parser between requests, so that a long text does not hold up a short one."""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ips_allennlp.core.errors import InputError

T = TypeVar("T")
IsAbandoned = Callable[[], Awaitable[bool]]

# A turn is long enough to fill a batch, and short enough to be over in a moment.
WORDS_A_TURN = 500


class Turns:
    """One thread works. A request queues for it again after each item that it makes."""

    def __init__(self, name: str) -> None:
        self._worker = ThreadPoolExecutor(1, name)
        self._alone = asyncio.Lock()

    async def results_alone(
        self, items: Generator[T, None, None], is_abandoned: IsAbandoned
    ) -> list[T]:
        """For work that starts processes: it waits for all before it, and is closed at its end."""
        async with self._alone:
            try:
                return await self.results(items, is_abandoned)
            finally:
                self._worker.submit(items.close)

    async def results(self, items: Iterator[T], is_abandoned: IsAbandoned) -> list[T]:
        """The work stops if the client goes away."""
        results, loop = list[T](), asyncio.get_running_loop()
        while (own := await loop.run_in_executor(self._worker, next, items, None)) is not None:
            results.append(own)
            if await is_abandoned():
                raise InputError("the client has gone away")
        return results
