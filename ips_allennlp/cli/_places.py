"""Splits input into sentences, and gives each its document and its place there."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ips_allennlp.core.graph import Place, Sentence

if TYPE_CHECKING:
    from ips_allennlp.text import TextSplitter


def of_document(
    document: Sentence, splitter: "TextSplitter | None", file: str | None
) -> Iterator[Sentence]:
    """A record's sentences, or its lines without a splitter. An empty one gives one result."""
    text, name = document.text or "", document.document or ""
    number = 0
    found = (
        ((own.text_start, own) for own in splitter.sentences(text)) if splitter else _lines(text)
    )
    for number, (offset, sentence) in enumerate(found, 1):
        yield replace(sentence, origin=document.origin, place=Place(name, number, offset, file))
    if not number:
        yield Sentence(origin=document.origin, place=Place(name, file=file))


def _lines(text: str) -> Iterator[tuple[int, Sentence]]:
    offset = 0
    for line in text.split("\n"):
        if line.strip():
            yield offset, Sentence(text=line.rstrip("\r"))
        offset += len(line) + 1


def of_text_file(
    lines: Iterable[Sentence], splitter: "TextSplitter | None", name: str
) -> Iterator[Sentence]:
    """A text file's sentences, or its lines without a splitter. A line end is one character."""
    # The number, offset and text of each line in which a sentence may yet begin.
    held: deque[tuple[int, int | None, str]] = deque()

    def remembered() -> Iterator[Sentence]:
        offset: int | None = 0
        for line in lines:
            if not splitter or line.text is None or line.text.strip():
                held.append((line.origin.line or 1, offset, line.text or ""))
            # Past a line that could not be read, offsets are unknown.
            offset = None if offset is None or line.text is None else offset + len(line.text) + 1
            yield line

    sentences = splitter.sentences_of_lines(remembered()) if splitter else remembered()
    last_line = last_column = 0
    for number, sentence in enumerate(sentences, 1):
        while len(held) > 1 and held[0][0] < (sentence.origin.line or 1):
            held.popleft()
        line, offset, text = held[0]
        parts = (sentence.text or "").split("\n")
        column = text.find(parts[0].rstrip(), last_column if line == last_line else 0)
        last_line = line + len(parts) - 1
        last_column = len(parts[-1]) + (column if len(parts) == 1 else 0)
        is_known = offset is not None and column >= 0 and sentence.text is not None
        yield replace(
            sentence, place=Place(name, number, (offset or 0) + column if is_known else None)
        )


def of_records(records: Iterable[Sentence], name: str, file: str | None) -> Iterator[Sentence]:
    """A corpus file is one document. A line of JSON is its own, unless it has a place already."""
    for number, record in enumerate(records, 1):
        if record.origin.format != "json":
            place = Place(name, number)
        elif record.place is not None:
            place = record.place
        else:
            offset = None if record.text is None else record.text_start
            place = Place(record.id or f"{name}#{number}", 1, offset, record.id and file)
        yield replace(record, place=place)
