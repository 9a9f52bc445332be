"""Shares one parser between requests, so that a long text does not hold up a short one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ips_allennlp.documents import Document, numbered
from ips_allennlp.runtime import Parser

T = TypeVar("T")
IsAbandoned = Callable[[], Awaitable[bool]]

# A turn is long enough to fill a batch, and short enough to be over in a moment.
_WORDS_A_TURN = 500


class Turns:
    """One thread parses. A request queues for it again after each part of its text."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "ips-parser")

    async def results(
        self,
        parser: Parser,
        document: Document,
        tasks: Sequence[str] | None,
        facts: bool | None,
        write: Callable[[Document], T],
        is_abandoned: IsAbandoned,
    ) -> list[T]:
        """`write` of each part of the parsed document. The work stops if the client goes away."""
        parser = parser.in_turns(_WORDS_A_TURN)
        parts = numbered(parser.pipe([document], tasks, facts=facts, in_parts=True))
        written, loop = map(write, parts), asyncio.get_running_loop()
        results: list[T] = []
        while (own := await loop.run_in_executor(self._worker, next, written, None)) is not None:
            results.append(own)
            if await is_abandoned():
                return []
        return results
