"""The stream of parsed documents that `parse`, `extract` and `rank` share."""

import argparse
import os
import re
import sys
from collections.abc import Iterator, Sequence

from ips_allennlp.cli import _document_options, _model_options, _options
from ips_allennlp.cli._documents import Documents
from ips_allennlp.cli._progress import with_progress
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import Document, Shard, numbered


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
        first, self._documents = _options.peek(iter(self._files))
        self.format = first.origin.format
        self.parser = _model_options.load_parser(options)

    @property
    def is_first_shard(self) -> bool:
        """Only its output has a header, so that `cat` joins all into what one run would give."""
        return self._options.shard is None or self._options.shard.number == 1

    def split(self, with_ids: bool = True, cuts_files: bool = True) -> Iterator[Document]:
        """This run's share of the input, in parts. The input can be read only once."""
        parts = numbered(self.parser.split(self._documents), with_ids)
        shard = self._options.shard
        return shard.of(parts, self._files, cuts_files) if shard else parts

    def parsed(
        self, parts: Iterator[Document], tasks: Sequence[str] | None, facts: bool
    ) -> Iterator[Document]:
        parts = self.parser.pipe(
            parts, tasks, on_error=self._files.report, facts=facts, in_parts=True
        )
        # Results that go to the terminal show the progress themselves.
        are_shown = self._options.output == "-" and sys.stdout.isatty()
        return with_progress(parts) if sys.stderr.isatty() and not are_shown else parts
