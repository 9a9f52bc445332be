"""The documents of all the files that a command names."""

import argparse
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path

from ips_allennlp.cli import _document_options, _sources
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.lines import EmptyFileError, NoDocumentError, display_name
from ips_allennlp.documents import Document, Reading, read_bytes, read_documents
from ips_allennlp.documents.shares import LONGEST, Load, loads_of
from ips_allennlp.formats import Source

logger = logging.getLogger(__name__)

_MOST_NAMED = 8
# About how much of a file's size is text to parse, for the kinds that hold one document or a few.
_SHARE_OF_TEXT = {
    **dict.fromkeys((".txt", ".md", ".srt", ".vtt"), 1),
    **dict.fromkeys((".pdf", ".docx", ".eml", ".msg", ".html", ".htm"), 0.1),
}


class Documents:
    """Each iteration reads the `sources` anew."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._reading = _document_options.reading(options)
        self._skips = options.on_error == "skip"
        passed_over: list[str] = []
        self.sources = _sources.sources(options.files or ["-"], options.encoding, passed_over)
        # An index may lie in its own folder, with SQLite's files beside it.
        own = {os.path.abspath(options.output) + end for end in ("", "-wal", "-shm", "-journal")}
        passed_over = [one for one in passed_over if os.path.abspath(one) not in own]
        if passed_over:
            rest = len(passed_over) - _MOST_NAMED
            logger.warning(
                "passed over what is no document, or holds earlier results: %s%s",
                ", ".join(map(display_name, passed_over[:_MOST_NAMED])),
                f" and {rest:,} more" * (rest > 0),
            )
        self._is_for_a_cluster = bool(getattr(options, "scheduler", None))
        self._how = self._reading, len(self.sources) == 1, self._skips
        if self.sources[0].path == "-" and sys.stdin.isatty():
            print("ips: reading standard input; end it with Ctrl-D", file=sys.stderr)

    def __iter__(self) -> Iterator[Document]:
        for source in self.sources:
            yield from self.of(source)

    def of(self, source: Source) -> Iterator[Document]:
        return _read(source, *self._how)

    def loads(self, sources: Iterable[Source]) -> Iterator[Load]:
        """A worker reads a file of one document itself. Any other may have millions."""
        for source in sources:
            share = _SHARE_OF_TEXT.get(os.path.splitext(source.path)[1].lower())
            is_one = share and not self._reading.text_field and os.path.isfile(source.path)
            size = os.path.getsize(source.path) * (share or 0) if is_one else inf
            if size <= LONGEST:
                # A cluster's workers may not see the file, and a rerun must know if it has changed.
                content = Path(source.path).read_bytes() if self._is_for_a_cluster else None
                yield Load(partial(_read, source, *self._how, content), size)
            else:
                yield from loads_of(self.of(source))

    def report(self, error: InputError) -> None:
        if not _can_skip(error, self._skips):
            raise error
        logger.warning("skipped %s", error)


def _read(
    source: Source, reading: Reading, is_alone: bool, skips: bool, content: bytes | None = None
) -> Iterator[Document]:
    part = None
    try:
        if content is None:
            parts = read_documents(source, reading, is_alone)
        else:
            parts = read_bytes(source.path, content, reading, source.encoding)
        for part in parts:
            yield part
    except InputError as error:
        if is_alone or not _can_skip(error, skips):
            raise
        if part is not None and part.is_continued:
            yield replace(part, text="", sentences=(), is_continued=False, error=error)
        else:
            name = display_name(source.path)
            yield Document(name=name, origin=Origin(name, error.line, "text"), error=error)


def _can_skip(error: InputError, skips: bool) -> bool:
    return skips or isinstance(error, EmptyFileError | NoDocumentError)
