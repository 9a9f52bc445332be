"""One file of a parsing command's input, from its records to its sentences."""

import argparse
import logging
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from ips_allennlp.cli import _options, _places
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Place, Sentence
from ips_allennlp.formats import (
    EmptyFileError,
    Source,
    display_name,
    has_fields,
    load_record,
    read_documents,
)

if TYPE_CHECKING:
    from ips_allennlp.text import TextSplitter

logger = logging.getLogger(__name__)

_MAY_END_A_SENTENCE = re.compile(r"[.!?]\W{0,3}\s+\S")


def report(options: argparse.Namespace, error: InputError) -> None:
    """Does as `--on-error` says."""
    if options.on_error == "stop":
        raise error
    logger.warning("skipped %s", error)


class InputFile:
    """A record's position is its number in a file of documents, and its line in any other.

    `share` holds the positions that this run parses. Faults elsewhere are other shards' to report.
    """

    def __init__(self, source: Source, options: argparse.Namespace, is_alone: bool) -> None:
        self.share = range(1, sys.maxsize)
        # A task's name says what to parse for, so the file need not hold a graph of that name.
        self._source = replace(source, is_named=False)
        self._name = display_name(source.path)
        self._options, self._limits = options, _options.limits(options)
        self._is_alone = is_alone
        self._opened: tuple[Sentence, Iterator[Sentence]] | None = None

    def open(self) -> str | None:
        """Reads as far as the first record, and gives the file's format."""
        self._opened = _options.peek(self._records(self.share))
        return self._opened[0].origin.format

    def size(self) -> int:
        """The number of positions. An empty file has one too, since it gets a result."""
        if not os.path.isfile(self._source.path):
            raise InputError("--shard needs a file, which it reads twice", self._name)
        try:
            if self._has_documents:
                return sum(1 for _ in self._records(range(0)))
            return self._source.count_lines(self._limits) or 1
        except InputError as error:
            if self._options.on_error == "stop":
                raise
            return error.line or 1

    def sentences(self, splitter: "TextSplitter") -> Iterator[tuple[int, Sentence]]:
        """Each sentence, with its `place`, after its position."""
        first, records = self._opened or _options.peek(self._records(self.share))
        file = None if self._is_alone else self._name
        own_splitter = None if self._options.lines else splitter
        if first.origin.format == "documents":
            for position, document in enumerate(records, 1):
                for sentence in _places.of_document(document, own_splitter, file):
                    yield position, sentence
            return
        if first.origin.format == "text":
            sentences = _places.of_text_file(records, own_splitter, self._name)
        elif first.origin.format == "json" and own_splitter:
            sentences = _places.of_records(_with_warning(records, splitter), self._name, file)
        else:
            sentences = _places.of_records(records, self._name, file)
        for sentence in sentences:
            yield sentence.origin.line or 1, sentence

    @cached_property
    def _has_documents(self) -> bool:
        """Among several files, those without fields are read as if no field had been named."""
        if not self._options.text_field:
            return False
        if self._is_alone or not os.path.isfile(self._source.path):
            return True
        return has_fields(self._source.path, self._limits, self._source.encoding)

    def _records(self, share: range) -> Iterator[Sentence]:
        """The file's documents, lines or sentences; at least one."""
        options, has_documents, count = self._options, False, 0

        def is_ours(error: InputError) -> bool:
            return (count + 1 if has_documents else error.line or 1) in share

        def on_error(error: InputError) -> None:
            if is_ours(error):
                report(options, error)

        try:
            if has_documents := self._has_documents:
                records = read_documents(
                    self._source.path,
                    options.text_field,
                    options.id_field,
                    encoding=self._source.encoding,
                    limits=self._limits,
                    on_error=on_error,
                )
            else:
                is_tolerant = options.on_error == "skip" or options.shard
                records = self._source.read(
                    options.input_format, self._limits, on_error if is_tolerant else None
                )
            for record in records:
                count += 1
                yield record
        except InputError as error:
            can_go_on = isinstance(error, EmptyFileError) or options.on_error == "skip"
            if self._is_alone or not can_go_on:
                raise
            if is_ours(error):
                logger.warning("skipped %s%s", "the rest of " if count else "", error)
            origin = Origin(self._name, error.line or 1, "documents" if has_documents else "text")
            yield Sentence(origin=origin, place=Place(self._name))


def _with_warning(records: Iterator[Sentence], splitter: "TextSplitter") -> Iterator[Sentence]:
    """Warns of the first line of JSON that holds several sentences."""
    for record in records:
        text = "" if record.tokens else record.text or ""
        is_several = _MAY_END_A_SENTENCE.search(text) and any(
            islice(splitter.sentences(text), 1, 2)
        )
        if is_several:
            key = "sentence" if "sentence" in load_record(record.origin.record or "{}") else "text"
            cause = (
                "this text has several sentences, but each line of JSON is parsed as one; "
                f"to split them, add --text-field {key}"
            )
            logger.warning("%s", record.error(cause))
            yield record
            yield from records
        else:
            yield record
