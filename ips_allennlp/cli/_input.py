"""The options and the stream of parses that `parse`, `extract` and `rank` share."""

import argparse
import gc
import logging
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice, tee
from typing import TYPE_CHECKING

import ips_allennlp
from ips_allennlp._files import check_writable
from ips_allennlp.cli import _options, _places, _sharding, _sources
from ips_allennlp.errors import InputError
from ips_allennlp.formats import (
    EmptyFileError,
    Source,
    display_name,
    has_fields,
    load_record,
    read_documents,
    with_given_trees,
)
from ips_allennlp.graph import Origin, Place, Sentence

if TYPE_CHECKING:
    from ips_allennlp.parsing import Parser

logger = logging.getLogger(__name__)

_EVERYTHING = range(1, sys.maxsize)
_MAY_END_A_SENTENCE = re.compile(r"[.!?]\W{0,3}\s+\S")


def _fraction(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not '{text}'")


def add_arguments(parser: argparse.ArgumentParser, results: str = "arcs") -> None:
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
    add("--lines", action="store_true", help="text has one sentence a line")
    add(
        "--shard",
        type=_sharding.shard,
        metavar="K/N",
        help="parse only the Kth of N consecutive parts, from 1",
    )
    add(
        "--on-error",
        choices=("stop", "skip"),
        default="stop",
        help="skip reports a bad record or file, and writes an empty result for it",
    )
    parser.add_argument(
        "--min-confidence",
        type=_fraction,
        metavar="P",
        help=f"leave out {results} whose confidence is below P",
    )
    add_model_arguments(parser)


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("model").add_argument
    add("--model", metavar="ARCHIVE", help="default: the starter model")
    add("--threads", type=_options.positive, metavar="N", help="default: every available core")
    add("--device", default="cpu", help="such as cuda:0; default: cpu")
    add("--int8", action="store_true", help="8-bit weights; a parse may vary with its batch")
    add("--batch-words", type=_options.positive, default=2000, metavar="N", help="default: 2000")
    add(
        "--spacy-model",
        metavar="NAME",
        help="a spaCy pipeline to split and tag text with, or blank:LANG",
    )


def load_parser(options: argparse.Namespace, min_confidence: float | None = None) -> "Parser":
    optional = {"threads": options.threads, "min_confidence": min_confidence}
    with _without_collecting():
        return ips_allennlp.load(
            options.model,
            device=options.device,
            limits=_options.limits(options),
            spacy_model=options.spacy_model,
            batch_words=options.batch_words,
            int8=options.int8,
            **{name: value for name, value in optional.items() if value is not None},
        )


class Input:
    """A command's files, opened, with the `parser` that its options name.

    `format` is that of the first file, and `sources` are all the files.
    """

    def __init__(self, options: argparse.Namespace) -> None:
        if options.id_field and not options.text_field:
            raise InputError("--id-field needs --text-field, which names the field of the text")
        if options.text_field and options.input_format not in (None, "json"):
            raise InputError("--text-field reads tables and JSON, so leave out --from")
        if options.output != "-":
            check_writable(options.output)
        self._options = options
        self._limits = _options.limits(options)
        self._has_warned = False
        self.sources = _sources.sources(options.files or ["-"], options.output, options.encoding)
        self._shares = self._own_shares()
        if self.sources[0].path == "-" and sys.stdin.isatty():
            print("ips: reading standard input; end it with Ctrl-D", file=sys.stderr)
        # The input is opened first, so that its faults show before the model is loaded.
        first, self._first_records = _options.peek(self._records(self.sources[0], self._shares[0]))
        self.format = first.origin.format
        self.parser = load_parser(options, options.min_confidence)

    def parses(
        self,
        tasks: Sequence[str] | None = None,
        *,
        numbered: bool = True,
        keep_trees: bool = False,
        own_tasks: bool = True,
    ) -> Iterator[Sentence]:
        """Streams the parses, each with its `place`. The input can be read only once.

        With `numbered`, a sentence without an id gets its number in the whole input. With
        `own_tasks`, a JSON record's "tasks" take the place of `tasks`.
        """
        parse = partial(self._parse, tasks)
        sentences = self.sentences(numbered)
        if not own_tasks:
            sentences = (replace(one, tasks=None) if one.tasks else one for one in sentences)
        parses = with_given_trees(parse, sentences) if keep_trees else parse(sentences)
        # Results that go to the terminal show the progress themselves.
        are_shown = self._options.output == "-" and sys.stdout.isatty()
        return _with_progress(parses) if sys.stderr.isatty() and not are_shown else parses

    def sentences(self, numbered: bool = True) -> Iterator[Sentence]:
        # Earlier shards' sentences are counted too, so that the shards' outputs join up.
        number = 0
        for index, (source, share) in enumerate(zip(self.sources, self._shares, strict=True)):
            records = self._records(source, share) if index else self._first_records
            for position, sentence in self._split(source, records):
                number += 1
                if position >= share.stop:
                    return
                if position in share:
                    is_named = sentence.id or not numbered
                    yield sentence if is_named else replace(sentence, id=str(number))

    def _parse(self, tasks: Sequence[str] | None, given: Iterable[Sentence]) -> Iterator[Sentence]:
        given, inputs = tee(given)
        parses = self.parser.parse_sentences(given, tasks, on_error=self._report)
        for parse, own in zip(parses, inputs, strict=True):
            # The empty result for a sentence that was skipped has no place yet.
            yield parse if parse.place is own.place else replace(parse, place=own.place)

    def _report(self, error: InputError) -> None:
        if self._options.on_error == "stop":
            raise error
        logger.warning("skipped %s", error)

    def _own_shares(self) -> list[range]:
        """For each file, the positions that this run parses: of documents, or else of lines."""
        if self._options.shard is None:
            return [_EVERYTHING] * len(self.sources)
        if not all(os.path.isfile(source.path) for source in self.sources):
            raise InputError("--shard needs a file, which it reads twice")
        return _sharding.shares(list(map(self._size, self.sources)), *self._options.shard)

    def _size(self, source: Source) -> int:
        try:
            if self._has_documents(source):
                return sum(1 for _ in self._records(source, range(0))) + 1
            return source.count_lines(self._limits) + 1
        except InputError as error:
            if self._options.on_error == "stop":
                raise
            return error.line or 1

    def _has_documents(self, source: Source) -> bool:
        """Among several files, those without fields are read as if no field had been named."""
        if not self._options.text_field:
            return False
        is_one_of_many = len(self.sources) > 1 and os.path.isfile(source.path)
        return not is_one_of_many or has_fields(source.path, self._limits, source.encoding)

    def _records(self, source: Source, share: range) -> Iterator[Sentence]:
        """A file's documents, lines or sentences. This run reports the faults in `share`."""
        options, has_documents, count = self._options, False, 0

        def on_error(error: InputError) -> None:
            if (count + 1 if has_documents else error.line or 1) in share:
                self._report(error)

        try:
            if has_documents := self._has_documents(source):
                records = read_documents(
                    source.path,
                    options.text_field,
                    options.id_field,
                    encoding=source.encoding,
                    limits=self._limits,
                    on_error=on_error,
                )
            else:
                is_tolerant = options.on_error == "skip" or options.shard
                # A task's name says what to parse for, and the file need not hold that graph.
                records = replace(source, is_named=False).read(
                    options.input_format, self._limits, on_error if is_tolerant else None
                )
            for record in records:
                count += 1
                yield record
        except InputError as error:
            is_empty = isinstance(error, EmptyFileError)
            if len(self.sources) == 1 or not (is_empty or options.on_error == "skip"):
                raise
            if (count + 1 if has_documents else error.line or 1) in share:
                logger.warning("skipped %s%s", "the rest of " if count else "", error)
            name = display_name(source.path)
            origin = Origin(name, error.line or 1, "documents" if has_documents else "text")
            yield Sentence(origin=origin, place=Place(name))

    def _split(self, source: Source, records: Iterator[Sentence]) -> Iterator[tuple[int, Sentence]]:
        """A file's sentences, each after the position that decides its shard."""
        name = display_name(source.path)
        file = name if len(self.sources) > 1 else None
        splitter = None if self._options.lines else self.parser.splitter
        first = next(records)
        records = chain([first], records)
        if first.origin.format == "documents":
            for position, document in enumerate(records, 1):
                for sentence in _places.of_document(document, splitter, file):
                    yield position, sentence
            return
        if first.origin.format == "text":
            sentences = _places.of_text_file(records, splitter, name)
        else:
            sentences = _places.of_records(map(self._warning_if_several, records), name, file)
        for sentence in sentences:
            yield sentence.origin.line or 1, sentence

    def _warning_if_several(self, record: Sentence) -> Sentence:
        text = "" if record.tokens or self._has_warned or self._options.lines else record.text or ""
        if _MAY_END_A_SENTENCE.search(text) and any(
            islice(self.parser.splitter.sentences(text), 1, 2)
        ):
            self._has_warned = True
            key = "sentence" if "sentence" in load_record(record.origin.record or "{}") else "text"
            cause = (
                "this text has several sentences, but each line of JSON is parsed as one; "
                f"to split them, add --text-field {key}"
            )
            logger.warning("%s", record.error(cause))
        return record


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Imports make many lasting objects, which the collector would scan again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _with_progress(sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    """Counts the sentences on standard error, once a run has lasted a second."""
    shown_at = time.monotonic() + 1
    for count, sentence in enumerate(sentences, 1):
        yield sentence
        if time.monotonic() > shown_at:
            from tqdm import tqdm

            yield from tqdm(sentences, unit=" sentences", initial=count, leave=False)
