"""Serve a JSON API, and a page to ask an index or to try texts in."""

import argparse
import sys
from pathlib import PurePath

from ips_allennlp import open_index
from ips_allennlp.cli import _model_options, _options


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not '{text}'")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("index", nargs="?", metavar="INDEX", help="a file from `ips index`, for the page to ask")
    add("--host", default="127.0.0.1", help="default: 127.0.0.1, which only this computer reaches")
    add(
        "--allow-host",
        action="append",
        metavar="NAME",
        help="another name by which an index may be reached, as through a proxy; can be repeated",
    )
    add("--port", type=_port, default=8000, help="0 takes a free one; default: 8000")
    add(
        "--max-request-bytes",
        type=_options.positive,
        default=1_000_000,
        metavar="N",
        help="the most bytes in a request, and characters in a file's text; default: 1000000",
    )
    add(
        "--max-file-bytes",
        type=_options.positive,
        default=50_000_000,
        metavar="N",
        help="the most bytes in an uploaded file; default: 50000000",
    )
    _options.add_limits(parser)
    _options.add_document_limits(parser)
    _model_options.add_model_arguments(parser, several=True)
    _model_options.add_entity_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from ips_allennlp import server

    # These checks come before the model is loaded, which can be slow.
    server.check_installed()
    index = None if options.index is None else open_index(options.index)
    with server.listen(options.host, options.port) as listener:
        parsers = {
            name: _model_options.load_parser(
                argparse.Namespace(**{**vars(options), "model": model})
            )
            for name, model in _by_name(options.model or ["starter"]).items()
        }
        limits = options.max_request_bytes, options.max_file_bytes
        app = server.create_app(
            parsers, *limits, index, [options.host, *(options.allow_host or ())]
        )
        print(f"ips: serving on {server.url_of(listener)} (stop with Ctrl-C)", file=sys.stderr)
        server.run(app, listener)


def _by_name(models: list[str]) -> dict[str, str]:
    """Clients see a model's own name, and not the folders that it is in."""
    named: dict[str, str] = {}
    for number, model in enumerate(models, 1):
        path = PurePath(model.partition("?")[0])
        name = (path.name == "model.tar.gz" and path.parent.name) or path.name.removesuffix(
            ".tar.gz"
        )
        named[f"{name}-{number}" if not name or name in named else name] = model
    return named
