"""Write the text that results' offsets index, which a PDF, a Word file or mail does not show."""

import argparse
from collections.abc import Iterator

from ips_allennlp.cli import _document_options, _options, _overwriting
from ips_allennlp.cli._documents import Documents
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents import joined
from ips_allennlp.formats import json_line

_EXTENSIONS = {".txt": "text", ".jsonl": "json", ".json": "json"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        choices=("text", "json"),
        help="one document as it is, or a line of JSON for each; default: by the output's "
        "extension, or text",
    )
    _overwriting.add_force(parser)
    _document_options.add_arguments(parser)


def run(options: argparse.Namespace) -> None:
    is_json = _options.output_format(options, _EXTENSIONS, "text") == "json"
    _options.emit(_texts(Documents(options), is_json), options)


def _texts(files: Documents, is_json: bool) -> Iterator[str]:
    texts: list[str] = []
    for document in joined(files):
        if document.error is not None:
            files.report(document.error)
        if is_json:
            file = {"file": document.file} if document.file else {}
            yield json_line({"document": document.name, **file, "text": document.text})
        elif texts:
            raise InputError("there are several documents; for a line each, add --to json")
        else:
            texts.append(document.text)
    yield from texts
