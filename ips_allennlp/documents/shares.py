"""An input in shares of whole documents, each of which one worker can take."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from math import inf
from typing import NamedTuple

from ips_allennlp.documents._document import Document

# In characters. A share takes a second or two, so the workers end at nearly one time.
SHARE = 40_000
# A worker holds all of a document's results, so a longer one is streamed by the main process.
LONGEST = 1_000_000
# What a sentence that came split weighs, and a document besides its text.
_SENTENCE, _DOCUMENT = 100, 20


class Load(NamedTuple):
    """`read` gives whole documents, in parts. It can be pickled, unless its `size` is infinite."""

    read: Callable[[], Iterable[Document]]
    size: float


def loads_of(parts: Iterable[Document]) -> Iterator[Load]:
    """One for each document. One of infinite size must be read before the next is taken."""
    parts, held, size = iter(parts), list[Document](), _DOCUMENT
    for part in parts:
        held.append(part)
        size += len(part.text) or _SENTENCE * len(part)
        if size > LONGEST:
            yield Load(partial(chain, held, _rest_of(part, parts)), inf)
        elif part.is_continued:
            continue
        else:
            yield Load(partial(iter, held), size)
        held, size = [], _DOCUMENT
    if held:
        yield Load(partial(iter, held), size)


def _rest_of(part: Document, parts: Iterator[Document]) -> Iterator[Document]:
    while part.is_continued and (following := next(parts, None)) is not None:
        yield (part := following)


def shares_of(loads: Iterable[Load]) -> Iterator[Load]:
    """Small loads together."""
    held, size = list[Load](), 0.0
    for load in loads:
        if held and (size >= SHARE or load.size >= SHARE):
            yield Load(partial(documents_of, held), size)
            held, size = [], 0
        if load.size >= SHARE:
            yield load
        else:
            held.append(load)
            size += load.size
    if held:
        yield Load(partial(documents_of, held), size)


def documents_of(loads: Iterable[Load]) -> Iterator[Document]:
    for load in loads:
        yield from load.read()


def documents_by_share(shares: Iterable[Load]) -> Iterator[Document]:
    for number, share in enumerate(shares):
        yield from (
            one if one.share == number else replace(one, share=number) for one in share.read()
        )
