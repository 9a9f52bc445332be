"""Write a file in another format."""

import argparse
from collections.abc import Iterator

from ips_allennlp.cli import _options
from ips_allennlp.formats import FORMATS, resolve_one, write
from ips_allennlp.graph import Sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    parser.add_argument("--to", required=True, choices=FORMATS)
    parser.add_argument("--task", help="the graph to write, where the file holds several")
    _options.add_input_and_output(parser)


def run(options: argparse.Namespace) -> None:
    _options.check_output(options)
    source = resolve_one(options.file)

    def sentences() -> Iterator[Sentence]:
        for sentence in _options.read(source, options):
            yield _options.named(
                sentence, options.task or (source.task if source.is_named else None)
            )

    write(sentences(), options.output, options.to, task=options.task)
