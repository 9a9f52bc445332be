"""The options and the stream of parses that `parse`, `extract` and `rank` share."""

import argparse
import gc
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import ips_allennlp
from ips_allennlp.cli import _options, _sharding, _sources
from ips_allennlp.cli._input_file import InputFile, report
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import check_writable
from ips_allennlp.core.graph import Sentence
from ips_allennlp.formats import (
    with_given_trees,
)

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser


_ADVICE_ON_LENGTH = {
    **dict.fromkeys(("text", "documents"), "; if each line is a sentence, add --lines"),
    "json": "; if the text has several sentences, name its field with --text-field",
}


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
    with _without_collecting():
        return ips_allennlp.load(
            options.model,
            device=options.device,
            limits=_options.limits(options),
            spacy_model=options.spacy_model,
            batch_words=options.batch_words,
            int8=options.int8,
            threads=options.threads,
            min_confidence=min_confidence,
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
        self.sources = _sources.sources(options.files or ["-"], options.output, options.encoding)
        self._files = [
            InputFile(source, options, is_alone=len(self.sources) == 1) for source in self.sources
        ]
        if options.shard is not None:
            sizes = [file.size() for file in self._files]
            for file, share in zip(
                self._files, _sharding.shares(sizes, *options.shard), strict=True
            ):
                file.share = share
        if self.sources[0].path == "-" and sys.stdin.isatty():
            print("ips: reading standard input; end it with Ctrl-D", file=sys.stderr)
        # The input is opened first, so that its faults show before the model is loaded.
        self.format = self._files[0].open()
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
        parse = partial(self.parser.parse_sentences, tasks=tasks, on_error=self._report)
        sentences = self.sentences(numbered)
        if not own_tasks:
            sentences = (replace(one, tasks=None) if one.tasks else one for one in sentences)
        parses = with_given_trees(parse, sentences) if keep_trees else parse(sentences)
        # Results that go to the terminal show the progress themselves.
        are_shown = self._options.output == "-" and sys.stdout.isatty()
        return _with_progress(parses) if sys.stderr.isatty() and not are_shown else parses

    def _report(self, error: InputError) -> None:
        """A sentence that is too long is most often several, which were not split."""
        options = self._options
        if error.cause == _options.limits(options).too_many_words() and not options.lines:
            advice = _ADVICE_ON_LENGTH.get(self.format or "", "")
            error = InputError(error.cause + advice, error.path, error.line, error.sentence_id)
        report(options, error)

    def sentences(self, numbered: bool = True) -> Iterator[Sentence]:
        # Earlier shards' sentences are counted too, so that the shards' outputs join up.
        number = 0
        for file in self._files:
            for position, sentence in file.sentences(self.parser.splitter):
                number += 1
                if position >= file.share.stop:
                    return
                if position in file.share:
                    is_named = sentence.id or not numbered
                    yield sentence if is_named else replace(sentence, id=str(number))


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
