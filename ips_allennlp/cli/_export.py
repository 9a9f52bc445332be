"""Make a parser's archive into a model that parses faster, and without torch."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help="a model archive, or a run's folder")
    parser.add_argument("-o", "--output", required=True, metavar="MODEL", help="the file to write")


def run(options: argparse.Namespace) -> None:
    from ips_allennlp.export import export

    export(options.archive, options.output)
