"""Shares one parser between requests, so that a long text does not hold up a short one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

from ips_allennlp.core.graph import Place, Sentence

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser

# A turn is long enough to fill a batch, and short enough to be over in a moment.
_WORDS_A_TURN = 1000


class Turns:
    """One thread parses. A request queues for it again after each part of its text."""

    def __init__(self, parser: "Parser") -> None:
        self._parser = parser
        self._worker = ThreadPoolExecutor(1, "ips-parser")

    async def results(
        self,
        text: str,
        document: str,
        tasks: Sequence[str],
        dumps: Callable[[Sentence], str],
        is_abandoned: Callable[[], Awaitable[bool]],
    ) -> list[str]:
        """`dumps` of each sentence's parse. The work stops if the client goes away."""
        parts = (
            list(map(dumps, self._parser.parse_sentences(part, tasks)))
            for part in _parts(self._sentences(text, document))
        )
        loop = asyncio.get_running_loop()
        results: list[str] = []
        while part := await loop.run_in_executor(self._worker, next, parts, None):
            results += part
            if await is_abandoned():
                return []
        return results

    def _sentences(self, text: str, document: str) -> Iterator[Sentence]:
        for number, sentence in enumerate(self._parser.splitter.sentences(text), 1):
            place = Place(document, number, sentence.text_start)
            yield replace(sentence, id=str(number), place=place)


def _parts(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    part: list[Sentence] = []
    words = 0
    for sentence in sentences:
        part.append(sentence)
        words += len(sentence.tokens)
        if words >= _WORDS_A_TURN:
            yield part
            part, words = [], 0
    if part:
        yield part
