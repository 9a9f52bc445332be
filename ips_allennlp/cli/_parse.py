"""Parse text, JSON lines or a corpus file."""

import argparse
import gc
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import dropwhile, takewhile, tee

import ips_allennlp
from ips_allennlp.cli import _options
from ips_allennlp.errors import InputError
from ips_allennlp.formats import FORMATS, Source, check_graphs_fit, resolve_one, write
from ips_allennlp.graph import SYNTAX, Sentence

logger = logging.getLogger(__name__)

_EXTENSIONS = {
    ".sdp": "sdp",
    ".conllu": "conllu",
    ".conll09": "conll2009",
    ".conll08": "conll2008",
    ".mrp": "mrp",
}


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"expected K/N with K from 1 to N, not '{text}'")
    return int(match[1]), int(match[2])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="default: standard input"
    )
    parser.add_argument("--model", metavar="ARCHIVE", help="default: the starter model")
    parser.add_argument("--task", action="append", help="default: all the model's; can be repeated")
    parser.add_argument(
        "--to",
        choices=[name for name in FORMATS if name not in ("tt", "text")],
        help="default: by the output's extension, or json",
    )
    parser.add_argument("--lines", action="store_true", help="text has one sentence a line")
    parser.add_argument("--device", default="cpu", help="such as cuda:0; default: cpu")
    parser.add_argument(
        "--spacy-model",
        metavar="NAME",
        help="the spaCy pipeline that splits and tags text, or blank:LANG",
    )
    parser.add_argument(
        "--batch-words", type=_options.positive, default=2000, metavar="N", help="default: 2000"
    )
    parser.add_argument(
        "--int8", action="store_true", help="8-bit weights; a parse may vary with its batch"
    )
    parser.add_argument(
        "--shard",
        type=_shard,
        metavar="K/N",
        help="parse only the Kth of N consecutive parts, from 1",
    )
    parser.add_argument(
        "--on-error",
        choices=("stop", "skip"),
        default="stop",
        help="skip reports a bad record and writes an empty result for it",
    )
    _options.add_input_and_output(parser)


def run(options: argparse.Namespace) -> None:
    source = resolve_one(options.file)
    lines = _own_lines(source, options)

    def on_error(error: InputError) -> None:
        if (error.line or lines.start) in lines:
            if options.on_error == "stop":
                raise error
            logger.warning("skipped %s", error)

    is_tolerant = options.on_error == "skip" or options.shard
    # The input is opened first, so that its faults show before the slow imports.
    first, sentences = _options.peek(
        source.read(
            options.input_format, _options.limits(options), on_error if is_tolerant else None
        )
    )
    if options.output != "-" and not os.path.isdir(os.path.dirname(options.output) or "."):
        raise InputError("cannot be written: its folder does not exist", options.output)
    with _without_collecting():
        parser = ips_allennlp.load(
            options.model,
            device=options.device,
            limits=_options.limits(options),
            spacy_model=options.spacy_model,
            batch_words=options.batch_words,
            int8=options.int8,
        )
    extension = os.path.splitext(options.output.lower().removesuffix(".gz"))[1]
    output_format = options.to or _EXTENSIONS.get(extension, "json")
    tasks = _tasks(options, source, parser.tasks, output_format)
    check_graphs_fit(parser.checked_tasks(tasks), output_format, "--task")

    if first.origin.format == "text" and not options.lines:
        sentences = parser.splitter.sentences_of_lines(sentences)
    # Ids are given before sharding, so that the shards' outputs join up.
    sentences = (
        sentence
        if sentence.id or output_format.startswith("conll2")
        else replace(sentence, id=str(number))
        for number, sentence in enumerate(sentences, 1)
    )
    sentences = dropwhile(lambda sentence: (sentence.origin.line or 1) < lines.start, sentences)
    sentences = takewhile(lambda sentence: (sentence.origin.line or 1) < lines.stop, sentences)
    if first.origin.format == output_format == "conllu" and SYNTAX not in (tasks or parser.tasks):
        sentences, given = tee(sentences)
        parses = _with_given_trees(
            parser.parse_sentences(sentences, tasks, on_error=on_error), given
        )
    else:
        parses = parser.parse_sentences(sentences, tasks, on_error=on_error)
    write(_with_progress(parses), options.output, output_format)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Imports make a million lasting objects, which the collector would scan again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _tasks(
    options: argparse.Namespace, source: Source, known: list[str], output_format: str
) -> list[str] | None:
    """A format that holds one graph gets the task that the file is named for."""
    if options.task or source.is_named:
        return options.task or [source.task]
    return (
        [source.task] if output_format.startswith(("sdp", "mrp")) and source.task in known else None
    )


def _own_lines(source: Source, options: argparse.Namespace) -> range:
    """A shard has the records that begin in its share of the file's lines."""
    if options.shard is None:
        return range(1, sys.maxsize)
    if not os.path.isfile(source.path):
        raise InputError("--shard needs a file, which it reads twice")
    part, parts = options.shard
    total = source.count_lines(_options.limits(options))
    return range(1 + total * (part - 1) // parts, 1 + total * part // parts)


def _with_given_trees(parses: Iterable[Sentence], inputs: Iterable[Sentence]) -> Iterator[Sentence]:
    """CoNLL-U keeps its HEAD and DEPREL when the model predicts only what goes beside them."""
    kept = False
    for parse, given in zip(parses, inputs, strict=True):
        if SYNTAX in given.graphs and parse.tokens:
            parse, kept = (
                replace(parse, graphs={SYNTAX: given.graphs[SYNTAX], **parse.graphs}),
                True,
            )
        yield parse
    if kept:
        logger.warning("HEAD and DEPREL are the input's own, not predictions")


def _with_progress(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    from tqdm import tqdm

    # `disable=None` shows it on a terminal only.
    yield from tqdm(sentences, unit=" sentences", disable=None, leave=False, delay=1)
