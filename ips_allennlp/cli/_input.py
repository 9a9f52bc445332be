"""The options and the stream of documents that `parse`, `extract` and `rank` share."""

import argparse
import gc
import logging
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import ips_allennlp
from ips_allennlp.cli import _options, _sources
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.lines import EmptyFileError, display_name
from ips_allennlp.documents import QUOTINGS, Document, Reading, Shard, numbered, read_documents
from ips_allennlp.text import MARKUPS

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser

logger = logging.getLogger(__name__)


def _fraction(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not '{text}'")


def _shard(text: str) -> Shard:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"expected K/N with K from 1 to N, not '{text}'")
    return Shard(int(match[1]), int(match[2]))


def _separator(text: str) -> str:
    separator = "\t" if text.lower() in ("tab", r"\t") else text
    if len(separator) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError(f"expected one character or `tab`, not '{text}'")
    return separator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", help="files or folders; default: standard input"
    )
    _options.add_input_and_output(parser)

    add = parser.add_argument_group("documents").add_argument
    add(
        "--text-field",
        metavar="NAME",
        help="the column of a CSV or TSV file, or the JSON field, that holds each document's text",
    )
    add("--id-field", metavar="NAME", help="the one that names the document; default: id, if any")
    add(
        "--keep-field",
        metavar="NAME",
        action="append",
        help="another one, to copy into the results; can be repeated",
    )
    add("--separator", type=_separator, metavar="C", help="of a table's cells, such as ';' or tab")
    add("--quoting", choices=QUOTINGS, help="whether a table's double quotes enclose cells")
    add("--header-row", type=_options.positive, metavar="N", help="the line of a table's header")
    add("--lines", action="store_true", help="text has one sentence a line")
    add(
        "--markup",
        choices=MARKUPS,
        help="auto reads past HTML tags, Markdown and colour codes; default: html for .html "
        "files, else auto",
    )
    add("--shard", type=_shard, metavar="K/N", help="parse only the Kth of N consecutive parts")
    add(
        "--on-error",
        choices=("stop", "skip"),
        default="stop",
        help="skip reports a bad record or file, and writes an empty result for it",
    )
    add_model_arguments(parser)


def add_model_arguments(parser: argparse.ArgumentParser, several: bool = False) -> None:
    add = parser.add_argument_group("model").add_argument
    add(
        "--model",
        action="append" if several else "store",
        metavar="MODEL",
        help=f"a name from `ips models`, or an archive; {'can be repeated; ' * several}"
        "default: starter",
    )
    add(
        "--min-confidence",
        type=_fraction,
        metavar="P",
        help="leave out propositions and arcs whose confidence is below P",
    )
    add("--language", metavar="CODE", help="that of all the text, such as en; default: identified")
    add("--threads", type=_options.positive, metavar="N", help="default: every available core")
    add("--device", default="cpu", help="such as cuda:0; default: cpu")
    add(
        "--int8",
        action="store_true",
        help="8-bit weights for your own float model; a parse may then vary with its batch",
    )
    add("--batch-words", type=_options.positive, default=2000, metavar="N", help="default: 2000")
    add(
        "--spacy-model",
        metavar="NAME",
        help="a spaCy pipeline to split and tag text with, or blank:LANG",
    )


def add_entity_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--entities",
        default=True,
        metavar="MODEL",
        help="a coreference model; default: the parser's own",
    )
    add("--no-entities", dest="entities", action="store_false", help="do not find who 'she' is")


def load_parser(options: argparse.Namespace) -> "Parser":
    with _without_collecting():
        return ips_allennlp.load(
            options.model,
            device=options.device,
            limits=_options.limits(options),
            spacy_model=options.spacy_model,
            batch_words=options.batch_words,
            int8=options.int8,
            threads=options.threads,
            min_confidence=options.min_confidence,
            language=options.language,
            entities=getattr(options, "entities", False),
        )


class Input:
    """A command's files, opened, with the `parser` that its options name.

    `format` is that of the first file, and `sources` are all the files.
    """

    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._reading = options, _reading(options)
        self.sources = _sources.sources(options.files or ["-"], options.encoding)
        if options.shard and not all(os.path.isfile(source.path) for source in self.sources):
            raise InputError("--shard needs files, which it reads twice")
        if self.sources[0].path == "-" and sys.stdin.isatty():
            print("ips: reading standard input; end it with Ctrl-D", file=sys.stderr)
        # The input is opened first, so that its faults show before the model is loaded.
        first, self._documents = _options.peek(self._read())
        self.format = first.origin.format
        self.parser = load_parser(options)

    @property
    def is_first_shard(self) -> bool:
        """Only its output has a header, so that `cat` joins all into what one run would give."""
        return self._options.shard is None or self._options.shard.number == 1

    def split(self, with_ids: bool = True, cuts_files: bool = True) -> Iterator[Document]:
        """This run's share of the input, in parts. The input can be read only once."""
        parts = numbered(self.parser.split(self._documents), with_ids)
        shard = self._options.shard
        return shard.of(parts, self._read(), cuts_files) if shard else parts

    def parsed(
        self, parts: Iterator[Document], tasks: Sequence[str] | None, facts: bool
    ) -> Iterator[Document]:
        parts = self.parser.pipe(parts, tasks, on_error=self._report, facts=facts, in_parts=True)
        # Results that go to the terminal show the progress themselves.
        are_shown = self._options.output == "-" and sys.stdout.isatty()
        return _with_progress(parts) if sys.stderr.isatty() and not are_shown else parts

    def _read(self) -> Iterator[Document]:
        is_alone = len(self.sources) == 1
        for source in self.sources:
            part = None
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
        return self._options.on_error == "skip" or isinstance(error, EmptyFileError)

    def _report(self, error: InputError) -> None:
        if not self._can_skip(error):
            raise error
        logger.warning("skipped %s", error)


def _reading(options: argparse.Namespace) -> Reading:
    for name in ("id_field", "keep_field", "separator", "quoting", "header_row"):
        if getattr(options, name) and not options.text_field:
            flag = "--" + name.replace("_", "-")
            raise InputError(f"{flag} needs --text-field, which names the field of the text")
    if options.text_field and options.input_format not in (None, "json"):
        raise InputError("--text-field reads tables and JSON, so leave out --from")
    return Reading(
        options.text_field,
        options.id_field,
        tuple(dict.fromkeys(options.keep_field or ())),
        options.separator,
        options.quoting,
        options.header_row,
        options.lines,
        options.markup,
        options.input_format,
        _options.limits(options),
    )


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Imports make many lasting objects, which the collector would scan again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _with_progress(parts: Iterator[Document]) -> Iterator[Document]:
    """Counts the sentences on standard error, once a run has lasted a second."""
    shown_at, count = time.monotonic() + 1, 0
    for part in parts:
        yield part
        count += len(part)
        if time.monotonic() > shown_at:
            from tqdm import tqdm

            with tqdm(unit=" sentences", initial=count, leave=False) as bar:
                for later in parts:
                    yield later
                    bar.update(len(later))
