"""Extract who did what from text: propositions as JSON lines, a table, triples or a graph."""

import argparse
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from ips_allennlp.cli import _input, _model_options, _options, _overwriting
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import (
    FACT_FORMATS,
    GRAPH_WRITERS,
    Document,
    FactGraph,
    FactWriter,
    with_joined_names,
    write_parquet,
)
from ips_allennlp.propositions import KINDS, STATUSES
from ips_allennlp.reading import shared_types

_EXTENSIONS = {".jsonl": "json", ".json": "json", ".csv": "csv", ".tsv": "triples"}
_EXTENSIONS |= {".graphml": "graphml", ".ttl": "turtle", _options.PARQUET: "csv"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        choices=(*FACT_FORMATS, *GRAPH_WRITERS),
        help="a line for each sentence, a row for each proposition, tab-separated subject, "
        "relation and object, or those as a graph; default: by the output's extension, or json. "
        "-o FILE.parquet has the rows of csv or triples, with typed columns",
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
    parser.add_argument(
        "--explain", action="store_true", help="say which rules and words gave each status"
    )
    parser.add_argument(
        "--exact",
        action="store_true",
        help="write a table's cells as they are, for a program to read; by default they are made "
        "safe for a spreadsheet",
    )
    parser.add_argument(
        "--join-names",
        action="store_true",
        help="give an entity one name and id in all documents, as a graph does; nothing is "
        "written until all are read",
    )
    _overwriting.add_force(parser)
    _input.add_arguments(parser)
    _model_options.add_entity_arguments(parser)
    _model_options.add_scheduler(parser)


def run(options: argparse.Namespace) -> None:
    output_format = _options.output_format(options, _EXTENSIONS, default="json")
    if output_format in GRAPH_WRITERS and options.shard:
        raise InputError("a graph is one whole, so it cannot be written in shards")
    if options.join_names and (options.shard or options.entities is False):
        raise InputError("--join-names needs the entities of all documents, in one run")
    given, fields = _input.Input(options), list(dict.fromkeys(options.keep_field or ()))
    if output_format in GRAPH_WRITERS:
        graph = FactGraph(options.kind or KINDS, options.status or STATUSES, options.explain)
        _options.emit(GRAPH_WRITERS[output_format](graph.of(given.with_facts()), fields), options)
    else:
        _write_rows(given, output_format, fields, options)


def _write_rows(
    given: _input.Input, output_format: str, fields: list[str], options: argparse.Namespace
) -> None:
    from ips_allennlp.runtime.workers import Kept

    writer = FactWriter(
        output_format,
        kinds=options.kind or KINDS,
        statuses=options.status or STATUSES,
        uses_commas=_options.output_extension(options) == ".csv",
        has_files=len(given.sources) > 1,
        fields=fields,
        explains=options.explain,
        is_exact=options.exact,
    )
    is_parquet = _options.output_extension(options) == _options.PARQUET
    write: Callable[[Document], Any] = writer.rows if is_parquet else writer.dumps
    kept = Kept(options.output) if options.scheduler and options.output != "-" else None
    if options.join_names:
        results: Iterator[Any] = map(write, with_joined_names(given.with_facts()))
    else:
        results = given.written(write, kept)
    if is_parquet:
        types = shared_types([source.path for source in given.sources], fields)
        columns = writer.columns | {writer.kept[field]: own for field, own in types.items()}
        write_parquet(columns, chain.from_iterable(results), options.output)
    else:
        _options.emit(chain([writer.header] * given.is_first_shard, results), options)
    if kept is not None:
        kept.remove()
