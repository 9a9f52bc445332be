"""The documents of all the files that a command names."""

import argparse
import logging
import os
import sys
from collections.abc import Iterator
from dataclasses import replace

from ips_allennlp.cli import _document_options, _sources
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.lines import EmptyFileError, NoDocumentError, display_name
from ips_allennlp.documents import Document, read_documents
from ips_allennlp.formats import Source

logger = logging.getLogger(__name__)

_MOST_NAMED = 8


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
        if self.sources[0].path == "-" and sys.stdin.isatty():
            print("ips: reading standard input; end it with Ctrl-D", file=sys.stderr)

    def __iter__(self) -> Iterator[Document]:
        for source in self.sources:
            yield from self.of(source)

    def of(self, source: Source) -> Iterator[Document]:
        is_alone, part = len(self.sources) == 1, None
        try:
            for part in read_documents(source, self._reading, is_alone):
                yield part
        except InputError as error:
            if is_alone or not self._can_skip(error):
                raise
            if part is not None and part.is_continued:
                yield replace(part, text="", sentences=(), is_continued=False, error=error)
            else:
                name = display_name(source.path)
                yield Document(name=name, origin=Origin(name, error.line, "text"), error=error)

    def _can_skip(self, error: InputError) -> bool:
        return self._skips or isinstance(error, EmptyFileError | NoDocumentError)

    def report(self, error: InputError) -> None:
        if not self._can_skip(error):
            raise error
        logger.warning("skipped %s", error)
