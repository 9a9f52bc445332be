"""Ask an index or some documents a question, and get a table whose cells are traced to the text."""

import argparse
import os
import shutil
import sys
from itertools import chain
from typing import TYPE_CHECKING

from ips_allennlp.cli import _document_options, _model_options, _options, _overwriting
from ips_allennlp.cli._documents import Documents
from ips_allennlp.cli._progress import with_progress
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import write_parquet
from ips_allennlp.propositions import STATUSES

if TYPE_CHECKING:
    from ips_allennlp.asking import Answer

_EXTENSIONS = {".csv": "csv", ".tsv": "tsv", ".jsonl": "json", ".json": "json", ".txt": "table"}
_EXTENSIONS[_options.PARQUET] = "csv"
_VERDICTS = {
    "yes": "Yes.",
    "no": "No.",
    "disputed": "Disputed: the documents both assert and deny it.",
    "unsettled": "The documents neither assert nor deny it.",
}
_WIDTH_OF_A_FILE = 160


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s SOURCE [QUESTION ...] [options]"
    add = parser.add_argument
    add(
        "--table",
        metavar="NAME",
        help="in place of a question: deals, jobs, duties, quotes, timeline, or a TOML file",
    )
    add(
        "--to",
        choices=tuple(dict.fromkeys(_EXTENSIONS.values())),
        help="default: by the output's extension, which may also be .parquet, or a table to read",
    )
    add("--status", action="append", choices=STATUSES, help="keep only such rows; can be repeated")
    add("--since", metavar="DATE", help="keep rows from then on, such as 2027 or 2027-01-31")
    add("--until", metavar="DATE", help="keep rows up to then")
    add("--exact", action="store_true", help="keep to the question's words, without synonyms")
    _overwriting.add_force(parser)
    _document_options.add_arguments(
        parser,
        files=(
            "SOURCE QUESTION",
            'an index, or files and folders; then "Who bought what?" or "{buyer} bought {target}". '
            "Several questions are wordings of one",
        ),
    )
    _model_options.add_model_arguments(parser, filtered="rows")
    _model_options.add_entity_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from ips_allennlp import asking, index

    output_format = _options.output_format(options, _EXTENSIONS, default="table")
    options.files, questions = _parted(options.files)
    if bool(questions) == bool(options.table):
        raise InputError('give either a question, such as "Who bought what?", or --table NAME')
    table = asking.read_table(options.table) if options.table else questions
    filters = {"since": options.since, "until": options.until, "status": options.status or ()}
    filters["min_confidence"], options.min_confidence = options.min_confidence or 0, None
    asking.Filters(filters["status"], options.since, options.until)
    is_an_index = any(map(index.is_database, options.files))
    if is_an_index and len(options.files) > 1:
        raise InputError("an index is asked alone; add other documents to it with `ips index`")
    source = index.Index(options.files[0]) if is_an_index else Documents(options)
    parser = _model_options.load_parser(options)
    # A question that cannot be used shows before any document is parsed.
    query = parser.understand(table)
    if isinstance(source, Documents):
        parts = parser.pipe(source, on_error=source.report, facts=True, in_parts=True)
        source = index.TemporaryIndex(with_progress(parts) if sys.stderr.isatty() else parts)
    _write(parser.ask(query, source, exact=options.exact, **filters), output_format, options)


def _parted(arguments: list[str]) -> tuple[list[str], list[str]]:
    """A shell makes several files of `*.pdf`, so the sources end at the first that is no file."""
    if not arguments or (" " in arguments[0] and arguments[0].endswith(("?", "}"))):
        raise InputError('name an index or documents first: ips ask facts.db "Who bought what?"')
    end = 1
    while end < len(arguments) and os.path.exists(arguments[end]):
        end += 1
    questions = arguments[end:]
    if len(questions) > 1 and not any(" " in one for one in questions):
        raise InputError(f'put the question in quotes: "{" ".join(questions)}"')
    return arguments[:end], questions


def _write(answer: "Answer", output_format: str, options: argparse.Namespace) -> None:
    from ips_allennlp import asking
    from ips_allennlp.drawing import printable

    def tell(*lines: str) -> None:
        print(*map(printable, lines), sep="\n", end="\n" * bool(lines), file=sys.stderr)

    tell(*(f"Understood as: {one}" for one in answer.understood if not options.table))
    is_shown = output_format == "table"
    summary = [_VERDICTS[answer.verdict]] if answer.verdict else ["No rows."] * (not answer)
    if is_shown:
        is_a_terminal = options.output == "-" and sys.stdout.isatty()
        width = shutil.get_terminal_size().columns if is_a_terminal else _WIDTH_OF_A_FILE
        lines = chain((f"{one}\n" for one in summary), asking.as_text(answer, width))
    elif output_format == "json":
        lines = chain(asking.as_json(answer))
    else:
        lines = chain(asking.as_csv(answer, "," if output_format == "csv" else "\t"))
    if _options.output_extension(options) == _options.PARQUET:
        write_parquet(*answer.typed(), options.output)
    else:
        _options.emit(lines, options)
    tell(*summary * (not is_shown or options.output != "-"), *answer.notes)
