"""The options that name a command's files, and say how to read them."""

import argparse

from ips_allennlp.cli import _options
from ips_allennlp.core.errors import InputError
from ips_allennlp.reading import QUOTINGS, Reading, checked_date
from ips_allennlp.reading.markup import MARKUPS


def _separator(text: str) -> str:
    separator = "\t" if text.lower() in ("tab", r"\t") else text
    if len(separator) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError(f"expected one character or `tab`, not '{text}'")
    return separator


def add_arguments(
    parser: argparse.ArgumentParser,
    files: tuple[str, str] = ("FILE", "files or folders; default: standard input"),
    output: str = _options.TO_STANDARD_OUTPUT,
) -> None:
    """`files` has the name and the help of the arguments, and `output` the help of `-o`."""
    parser.add_argument("files", metavar=files[0], nargs="*", help=files[1])
    _options.add_input_and_output(parser, output)

    add = parser.add_argument_group("documents").add_argument
    add(
        "--text-field",
        metavar="NAME",
        help="the column of a CSV, TSV or Parquet file, or the JSON field, that holds the text",
    )
    add("--id-field", metavar="NAME", help="the one that names the document; default: id, if any")
    add(
        "--keep-field",
        metavar="NAME",
        action="append",
        help="another one, to copy into the results; can be repeated",
    )
    add("--date-field", metavar="NAME", help="the one that has the document's date, in ISO 8601")
    add(
        "--date",
        metavar="DAY",
        help="the documents' date, such as 2027-01-31; a message keeps its own",
    )
    add("--separator", type=_separator, metavar="C", help="of a table's cells, such as ';' or tab")
    add("--quoting", choices=QUOTINGS, help="whether a table's double quotes enclose cells")
    add("--header-row", type=_options.positive, metavar="N", help="the line of a table's header")
    add("--lines", action="store_true", help="text has one sentence a line")
    add(
        "--markup",
        choices=MARKUPS,
        help="auto reads whatever markup a text really has, article a page's article, and html "
        "all of a page; default: by the file's extension, or auto",
    )
    add(
        "--on-error",
        choices=("stop", "skip"),
        default="stop",
        help="skip reports a bad record or file, and writes an empty result for it",
    )
    _options.add_document_limits(parser)


def reading(options: argparse.Namespace) -> Reading:
    for name in ("id_field", "keep_field", "date_field", "separator", "quoting", "header_row"):
        if getattr(options, name) and not options.text_field:
            flag = "--" + name.replace("_", "-")
            raise InputError(f"{flag} needs --text-field, which names the field of the text")
    if options.text_field and options.input_format not in (None, "json"):
        raise InputError("--text-field reads tables and JSON, so leave out --from")
    return Reading(
        options.text_field,
        options.id_field,
        tuple(dict.fromkeys(options.keep_field or ())),
        options.separator,
        options.quoting,
        options.header_row,
        options.lines,
        options.markup,
        options.input_format,
        _options.limits(options),
        checked_date(options.date or ""),
        options.date_field,
    )
