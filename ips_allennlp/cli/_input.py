"""The stream of parsed documents that `parse`, `extract` and `rank` share."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from ips_allennlp.cli import _document_options, _model_options, _options
from ips_allennlp.cli._documents import Documents
from ips_allennlp.cli._progress import with_progress
from ips_allennlp.cli._written import written
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import Document, Shard, numbered
from ips_allennlp.documents.shares import loads_of

if TYPE_CHECKING:
    from ips_allennlp.runtime.workers import Kept

T = TypeVar("T")


def _shard(text: str) -> Shard:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"expected K/N with K from 1 to N, not '{text}'")
    return Shard(int(match[1]), int(match[2]))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _document_options.add_arguments(parser)
    parser.add_argument(
        "--shard", type=_shard, metavar="K/N", help="parse only the Kth of N consecutive parts"
    )
    _model_options.add_model_arguments(parser)


class Input:
    """A command's files, opened, with the `parser` that its options name.

    `format` is that of the first file, and `sources` are all the files.
    """

    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._files = options, Documents(options)
        self.sources = self._files.sources
        if options.shard and not all(os.path.isfile(source.path) for source in self.sources):
            raise InputError("--shard needs files, which it reads twice")
        # The input is opened first, so that its faults show before the model is loaded.
        first, self._first_file = _options.peek(self._files.of(self.sources[0]))
        self.format = first.origin.format
        self.parser = _model_options.load_parser(options)

    @property
    def is_first_shard(self) -> bool:
        """Only its output has a header, so that `cat` joins all into what one run would give."""
        return self._options.shard is None or self._options.shard.number == 1

    def split(self, with_ids: bool = True, cuts_files: bool = True) -> Iterator[Document]:
        """This run's share of the input, in parts. The input can be read only once."""
        documents = chain(
            self._first_file, chain.from_iterable(map(self._files.of, self.sources[1:]))
        )
        parts = numbered(self.parser.split(documents), with_ids)
        shard = self._options.shard
        return shard.of(parts, self._files, cuts_files) if shard else parts

    def parsed(
        self, parts: Iterator[Document], tasks: Sequence[str] | None, facts: bool
    ) -> Iterator[Document]:
        parts = self.parser.pipe(
            parts, tasks, on_error=self._files.report, facts=facts, in_parts=True
        )
        return with_progress(parts) if self._shows_progress else parts

    def with_facts(self) -> Iterator[Document]:
        # An entity may come back anywhere in its document.
        return self.parsed(self.split(cuts_files=not self.parser.finds_entities), None, facts=True)

    def written(self, write: Callable[[Document], T], kept: "Kept | None") -> Iterator[T]:
        """`write` of each part of `with_facts`. For a large input, workers call copies of it."""
        if self._options.shard:
            return map(write, self.with_facts())
        # This refuses a model without roles before anything is written.
        self.parser.parts_of((), None, facts=True)
        loads = chain(loads_of(self._first_file), self._files.loads(self.sources[1:]))
        parts = written(self.parser, loads, write, self._files.report, kept)
        parts = with_progress(parts, attrgetter("sentences")) if self._shows_progress else parts
        return (one.result for one in parts)

    @property
    def _shows_progress(self) -> bool:
        """Results that go to the terminal show the progress themselves."""
        return sys.stderr.isatty() and not (self._options.output == "-" and sys.stdout.isatty())
