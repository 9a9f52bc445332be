"""Write a file in another format."""

import argparse
from collections.abc import Iterator

from ips_allennlp.cli import _options
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.formats import FORMATS, resolve_one, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    parser.add_argument("--to", choices=FORMATS, help="default: by the output's extension")
    parser.add_argument("--task", help="the graph to write, where the file holds several")
    _options.add_input_and_output(parser)


def run(options: argparse.Namespace) -> None:
    output_format = _options.output_format(options, _options.CORPUS_EXTENSIONS, "")
    if not output_format:
        raise InputError("name the format to write, with --to or by the extension of -o")
    source = resolve_one(options.file)

    def sentences() -> Iterator[Sentence]:
        for sentence in _options.read(source, options):
            yield _options.named(
                sentence, options.task or (source.task if source.is_named else None)
            )

    write(sentences(), options.output, output_format, task=options.task)
