"""Parses a stream in order, in batches of like length, on several threads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, TypeVar

from ips_allennlp.core.batching import batches_by_length


class _Words(Protocol):
    @property
    def tokens(self) -> Sequence[str]: ...


Given = TypeVar("Given", bound=_Words)
Result = TypeVar("Result")


class Batching(NamedTuple):
    words: int
    threads: int
    # Sentences are sorted by length within this many batches' worth of words.
    window_batches: int = 16


def in_batches(
    sentences: Iterable[tuple[int, Given]],
    parse: Callable[[list[Given]], list[Result]],
    batching: Batching,
) -> Iterator[Result]:
    """Each sentence comes after its share's number. The batches do not depend on the threads."""
    batch_words, threads, window_batches = batching
    # More padding than this costs more time than another batch does.
    most_padding = max(100, batch_words / 20)
    # The threads live no longer than the stream, so a parser can be forked between streams.
    pool: Any = None
    pending: Iterator[Result] = iter(())
    try:
        for window in _windows(sentences, window_batches * batch_words):
            lengths = [len(one.tokens) for one in window]
            places = batches_by_length(lengths, batch_words, most_padding=most_padding)[::-1]
            batches = [[window[place] for place in own] for own in places]
            if pool is None and threads > 1 and len(batches) > 1:
                from concurrent.futures import ThreadPoolExecutor

                pool = ThreadPoolExecutor(threads, "ips")
            if pool is None:
                yield from _in_order(places, map(parse, batches))
            else:
                # The threads work on this window while the caller takes the one before.
                started = _in_order(places, pool.map(parse, batches))
                yield from pending
                pending = started
        yield from pending
    finally:
        if pool is not None:
            pool.shutdown(wait=False, cancel_futures=True)


def _windows(sentences: Iterable[tuple[int, Given]], size: int) -> Iterator[list[Given]]:
    for _, share in groupby(sentences, itemgetter(0)):
        window: list[Given] = []
        words = 0
        for _, sentence in share:
            window.append(sentence)
            words += len(sentence.tokens) + 1
            if words >= size:
                yield window
                window, words = [], 0
        yield window


def _in_order(places: list[list[int]], parses: Iterable[list[Result]]) -> Iterator[Result]:
    by_place = dict(zip(chain(*places), chain.from_iterable(parses), strict=True))
    yield from (by_place[place] for place in range(len(by_place)))
