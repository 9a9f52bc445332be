"""Options and output that several commands share."""

import argparse
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, starmap
from typing import TypeVar

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import check_writable
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.installing import require
from ips_allennlp.core.limits import DEFAULT_LIMITS, Limits
from ips_allennlp.formats import READ_FORMATS, SDP_GRAPH, Source, write_text

T = TypeVar("T")

TO_STANDARD_OUTPUT = "default: standard output"
PARQUET = ".parquet"
CORPUS_EXTENSIONS = {
    ".jsonl": "json",
    ".json": "json",
    ".sdp": "sdp",
    ".conllu": "conllu",
    ".conll09": "conll2009",
    ".conll2009": "conll2009",
    ".conll08": "conll2008",
    ".conll2008": "conll2008",
    ".mrp": "mrp",
    ".iob": "iob",
    ".iob2": "iob",
}
# Names that promise another format. Any other name, such as `run.out`, gets the default format.
_BINARY_EXTENSIONS = (
    *(".xlsx", ".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".docx", ".doc", ".odt", ".rtf"),
    *(".pptx", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", PARQUET, ".feather", ".arrow"),
    *(".avro", ".orc", ".h5", ".hdf5", ".npy", ".npz", ".pkl", ".pickle", ".db", ".sqlite"),
    *(".sqlite3", ".spacy", ".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z"),
)
_TEXT_EXTENSIONS = (
    *(".csv", ".tsv", ".xml", ".html", ".htm", ".svg", ".yaml", ".yml", ".toml", ".ttl", ".rdf"),
    *(".graphml", ".gml", ".dot", ".amr", ".conll", ".conllx", ".conllu", ".conll09", ".conll08"),
    *(".sdp", ".mrp"),
)
_LIMITS = {
    "max_words": "the most words in a sentence",
    "max_word_length": "the most characters in a word",
    "max_line_bytes": "the most bytes in a line",
}
_DOCUMENT_LIMITS = {
    "max_pages": "the most pages in a PDF",
    "max_unpacked_bytes": "the most bytes in a document that is read whole",
    "max_nesting": "the most levels of markup",
}


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not '{text}'")
    return int(text)


def add_input_and_output(parser: argparse.ArgumentParser, output: str = TO_STANDARD_OUTPUT) -> None:
    parser.add_argument("-o", "--output", default="-", metavar="FILE", help=output)
    group = parser.add_argument_group("input")
    group.add_argument(
        "--from", dest="input_format", choices=READ_FORMATS, help="default: detected from content"
    )
    group.add_argument("--encoding", metavar="NAME", help="such as cp1252; default: UTF-8")
    add_limits(group)


def add_document_limits(parser: argparse.ArgumentParser) -> None:
    add_limits(parser.add_argument_group("limits on documents"), _DOCUMENT_LIMITS)


def add_limits(group: "argparse._ActionsContainer", names: Mapping[str, str] = _LIMITS) -> None:
    for name, what in names.items():
        default = getattr(DEFAULT_LIMITS, name)
        flag = "--" + name.replace("_", "-")
        group.add_argument(
            flag, type=positive, default=default, metavar="N", help=f"{what}; default: {default}"
        )


def limits(options: argparse.Namespace) -> Limits:
    return Limits(
        **{name: getattr(options, name) for name in _LIMITS | _DOCUMENT_LIMITS if name in options}
    )


def read(source: Source, options: argparse.Namespace) -> Iterator[Sentence]:
    return replace(source, encoding=options.encoding).read(options.input_format, limits(options))


def peek(items: Iterator[T]) -> tuple[T, Iterator[T]]:
    first = next(items)
    return first, chain([first], items)


def output_extension(options: argparse.Namespace) -> str:
    return os.path.splitext(options.output.lower().removesuffix(".gz"))[1]


def _check_parquet(chosen: str | None, path: str) -> None:
    if chosen not in (None, "csv", "tsv", "triples"):
        raise InputError(f"Parquet holds rows, which --to {chosen} does not give", path)
    require("pyarrow")


def output_format(
    options: argparse.Namespace, by_extension: Mapping[str, str], default: str
) -> str:
    """The format that `--to` names, or else `-o`'s extension. A misleading name is refused."""
    chosen = getattr(options, "to", None)
    if options.output == "-":
        return chosen or default
    check_writable(options.output)
    extension = output_extension(options)
    if extension in by_extension:
        if extension == PARQUET:
            _check_parquet(chosen, options.output)
        return chosen or by_extension[extension]
    if extension in _BINARY_EXTENSIONS or (extension in _TEXT_EXTENSIONS and not chosen):
        cause = f"this command writes no {extension} files; "
        cause += f"use {', '.join(by_extension)}" if by_extension else "its output is text"
        if extension in _TEXT_EXTENSIONS and hasattr(options, "to"):
            cause += ", or name the format with --to"
        raise InputError(f"{cause}; add .gz to compress" if by_extension else cause, options.output)
    return chosen or default


def check_output(options: argparse.Namespace) -> None:
    """For a command whose format does not depend on the output's name, which is always text."""
    output_format(argparse.Namespace(output=options.output, to="text"), {}, "text")


def emit(parts: Iterable[str], options: argparse.Namespace) -> None:
    write_text(parts, options.output)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns: the first to the left, the others to the right."""
    from ips_allennlp.drawing import display_width, printable

    lines = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]

    def aligned(column: int, cell: str) -> str:
        padding = " " * (widths[column] - display_width(cell))
        return padding + cell if column else cell + padding

    return "".join("  ".join(starmap(aligned, enumerate(row))).rstrip() + "\n" for row in lines)


def named(sentence: Sentence, task: str | None) -> Sentence:
    """An SDP file's graph has no name of its own, so it takes the task's. Others must have it."""
    if task is None or task in sentence.graphs:
        return sentence
    if SDP_GRAPH in sentence.graphs:
        graphs = {task if name == SDP_GRAPH else name: own for name, own in sentence.graphs.items()}
        return replace(sentence, graphs=graphs)
    raise sentence.error(f"no graph '{task}'; there are: {', '.join(sentence.graphs) or 'none'}")
