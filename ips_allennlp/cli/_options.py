"""Options and output that several commands share."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from ips_allennlp.formats import FORMATS, SDP_GRAPH, Source, open_output
from ips_allennlp.graph import Sentence
from ips_allennlp.limits import DEFAULT_LIMITS, Limits

T = TypeVar("T")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not '{text}'")
    return int(text)


def add_input_and_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="default: standard output"
    )
    group = parser.add_argument_group("input")
    group.add_argument(
        "--from", dest="input_format", choices=FORMATS, help="default: detected from content"
    )
    for name in ("max_words", "max_word_length", "max_line_bytes"):
        default = getattr(DEFAULT_LIMITS, name)
        flag = "--" + name.replace("_", "-")
        group.add_argument(
            flag, type=positive, default=default, metavar="N", help=f"default: {default}"
        )


def limits(options: argparse.Namespace) -> Limits:
    return Limits(options.max_words, options.max_word_length, options.max_line_bytes)


def read(source: Source, options: argparse.Namespace) -> Iterator[Sentence]:
    return source.read(options.input_format, limits(options))


def peek(items: Iterator[T]) -> tuple[T, Iterator[T]]:
    first = next(items)
    return first, chain([first], items)


def emit(parts: Iterable[str], options: argparse.Namespace) -> None:
    with open_output(options.output) as stream:
        for part in parts:
            stream.write(part.encode())


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns: the first to the left, the others to the right."""
    lines = [list(map(str, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "".join(
        "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip() + "\n"
        for first, *rest in lines
    )


def named(sentence: Sentence, task: str | None) -> Sentence:
    """An SDP file's graph has no name of its own, so it takes the task's. Others must have it."""
    if task is None or task in sentence.graphs:
        return sentence
    if list(sentence.graphs) == [SDP_GRAPH]:
        return replace(sentence, graphs={task: sentence.graph()})
    raise sentence.error(f"no graph '{task}'; there are: {', '.join(sentence.graphs) or 'none'}")
