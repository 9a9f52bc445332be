"""Extract who did what from text: propositions as JSON lines, a CSV table or triples."""

import argparse
from itertools import chain

from ips_allennlp.cli import _input, _options

_EXTENSIONS = {".jsonl": "json", ".json": "json", ".csv": "csv", ".tsv": "triples"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        choices=("json", "csv", "triples"),
        help="a line for each sentence, a row for each proposition, or tab-separated subject, "
        "relation and object; default: by the output's extension, or json",
    )
    parser.add_argument(
        "--kind",
        action="append",
        choices=("verb", "noun", "adjective", "auxiliary"),
        help="keep only such predicates; can be repeated; default: all",
    )
    _input.add_arguments(parser, results="propositions")


def run(options: argparse.Namespace) -> None:
    from ips_allennlp.propositions import KINDS, Writer, tasks_for_propositions

    output_format = _options.output_format(options, _EXTENSIONS, default="json")
    # The parser keeps its doubtful arcs, since a tree with gaps would give broken phrases.
    given = _input.Input(argparse.Namespace(**{**vars(options), "min_confidence": None}))
    tasks = tasks_for_propositions(given.parser.tasks)
    writer = Writer(
        output_format,
        kinds=options.kind or KINDS,
        min_confidence=options.min_confidence or 0,
        uses_commas=options.output.lower().removesuffix(".gz").endswith(".csv"),
        has_files=len(given.sources) > 1,
    )
    parses = given.parses(tasks, own_tasks=False)
    _options.emit(chain([writer.header], map(writer.dumps, parses)), options)
