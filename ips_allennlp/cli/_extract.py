"""Extract who did what from text: propositions as JSON lines, a CSV table or triples."""

import argparse
from itertools import chain

from ips_allennlp.cli import _input, _options
from ips_allennlp.documents import FACT_FORMATS, FactWriter
from ips_allennlp.propositions import KINDS, STATUSES

_EXTENSIONS = {".jsonl": "json", ".json": "json", ".csv": "csv", ".tsv": "triples"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        choices=FACT_FORMATS,
        help="a line for each sentence, a row for each proposition, or tab-separated subject, "
        "relation and object; default: by the output's extension, or json",
    )
    parser.add_argument(
        "--kind",
        action="append",
        choices=KINDS,
        help="keep only such predicates; can be repeated; default: all",
    )
    parser.add_argument(
        "--status",
        action="append",
        choices=STATUSES,
        help="keep only what has this status; can be repeated; default: all",
    )
    _input.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    output_format = _options.output_format(options, _EXTENSIONS, default="json")
    given = _input.Input(options)
    writer = FactWriter(
        output_format,
        kinds=options.kind or KINDS,
        statuses=options.status or STATUSES,
        uses_commas=options.output.lower().removesuffix(".gz").endswith(".csv"),
        has_files=len(given.sources) > 1,
        fields=list(dict.fromkeys(options.keep_field or ())),
    )
    parts = given.parsed(given.split(), None, facts=True)
    _options.emit(chain([writer.header] * given.is_first_shard, map(writer.dumps, parts)), options)
