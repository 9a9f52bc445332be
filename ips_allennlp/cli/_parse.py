"""Parse text, a table, JSON or a corpus file."""

import argparse
from collections.abc import Iterator, Sequence
from itertools import chain, tee

from ips_allennlp.cli import _input, _options, _overwriting
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Sentence
from ips_allennlp.formats import FORMATS, Source, Writer, check_graphs_fit, with_trees_of

_WITHOUT_IDS = ("conll2009", "conll2008", "semeval2016")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--task", action="append", help="default: all the model's; can be repeated")
    parser.add_argument(
        "--to",
        choices=[name for name in FORMATS if name not in ("tt", "text")],
        help="default: by the output's extension, or json",
    )
    _overwriting.add_force(parser, writes_corpora=True)
    _input.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    parses, writer = parses_and_writer(options)
    writer.write(parses, options.output)


def parses_and_writer(options: argparse.Namespace) -> tuple[Iterator[Sentence], Writer]:
    output_format = _options.output_format(options, _options.CORPUS_EXTENSIONS, "json")
    if options.keep_field and output_format != "json":
        raise InputError(f"{output_format} has no place for the fields of --keep-field; use json")
    given = _input.Input(options)
    tasks = options.task or _default_tasks(given.sources, given.parser.tasks, output_format)
    check_graphs_fit(given.parser.checked_tasks(tasks), output_format, "--task")
    parts = given.split(with_ids=output_format not in _WITHOUT_IDS)
    parses: Iterator[Sentence]
    if given.format == output_format == "conllu":
        parts, inputs = tee(parts)
        parsed = chain.from_iterable(given.parsed(parts, tasks, facts=False))
        parses = with_trees_of(chain.from_iterable(inputs), parsed)
    else:
        parses = chain.from_iterable(given.parsed(parts, tasks, facts=False))
    return parses, Writer(output_format, goes_on=not given.is_first_shard, are_parses=True)


def _default_tasks(
    sources: Sequence[Source], known: Sequence[str], output_format: str
) -> list[str] | None:
    """The tasks that the input's name or the output's format stands for; None means all."""
    if all(source.is_named for source in sources):
        return list(dict.fromkeys(source.task for source in sources))
    if output_format in ("conll2009", "conll2008", "up1") and ROLES in known:
        return [task for task in known if task in (SYNTAX, ROLES)]
    if output_format == "conllu":
        # CoNLL-U proper has ten columns, so roles are written only when they are asked for.
        own = (SYNTAX, ENHANCED) if ENHANCED in known else set(known) - {ROLES}
        return [task for task in known if task in own] or None
    holds_one = output_format.startswith(("sdp", "mrp", "semeval"))
    names = {source.task for source in sources}
    return list(names) if holds_one and len(names) == 1 and names <= set(known) else None
