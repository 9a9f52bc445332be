"""Refuses a command that would write over its own input, or over other data of the user's."""

import argparse
import gzip
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress

from ips_allennlp.cli import _sources
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import would_replace
from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.core.lines import read_pieces
from ips_allennlp.formats import format_of

# The options of all commands that name files to read, models to read, and files to write.
_DATA = ("files", "file", "gold", "system", "a", "b", "trees")
_MODELS = ("model", "archive")
_OUTPUTS = ("output", "plot")
_OF_A_RUN = ("model.tar.gz", "best.th", "weights.th", "config.json")
_COMPARED_BYTES = 4096


def add_force(parser: argparse.ArgumentParser, writes_corpora: bool = False) -> None:
    """Without this option, the command replaces only an empty file or earlier results."""
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace the output even if it holds no earlier results",
    )
    parser.set_defaults(writes_corpora=writes_corpora)


def refuse_overwriting(options: argparse.Namespace) -> None:
    _refuse_an_input(options)
    # Where a pipe's text came from cannot be seen, nor that `-o *.csv` named a file by chance.
    is_guarded = not getattr(options, "force", True) and options.output != "-"
    if is_guarded and would_replace(options.output) and _holds_data(options):
        raise InputError(
            "this file holds something other than earlier results, which writing would destroy; "
            "name another output, or add --force",
            options.output,
        )


def _holds_data(options: argparse.Namespace) -> bool:
    from ips_allennlp.documents import holds_results

    path = options.output
    with suppress(InputError):
        if holds_results(path) or next(read_pieces(path, DEFAULT_LIMITS), None) is None:
            return False
        # Parses in such a format look like any corpus.
        found, _ = format_of(read_pieces(path, DEFAULT_LIMITS), path, None, DEFAULT_LIMITS)
        return not options.writes_corpora or found in ("text", "json")
    return True


def _refuse_an_input(options: argparse.Namespace) -> None:
    for output in _values(options, _OUTPUTS):
        written = _regular_file(output, sys.stdout)
        # The shell has emptied the file that standard output goes to, unless it is appending.
        if written is None or (output == "-" and not written.st_size):
            continue
        for path in _inputs(options):
            read = _regular_file(path, sys.stdin)
            is_piped = path == "-" and read is None and output != "-" and _is_piped_in(output)
            if is_piped or (read is not None and os.path.samestat(read, written)):
                name = "standard input" if path == "-" else path
                raise InputError(
                    f"the output is also an input ({name}), which writing would destroy; name "
                    "another output, or remove this file first if it holds earlier results",
                    "<stdout>" if output == "-" else output,
                )


def _values(options: argparse.Namespace, names: tuple[str, ...]) -> Iterator[str]:
    for value in filter(None, (getattr(options, name, None) for name in names)):
        yield from map(os.fspath, value if isinstance(value, list) else [value])


def _inputs(options: argparse.Namespace) -> Iterator[str]:
    for name in ["-"] if getattr(options, "files", None) == [] else _values(options, _DATA):
        # The command itself reports a name that leads nowhere.
        with suppress(InputError, OSError):
            yield from (source.path for source in _sources.sources([name], None))
    yield from _values(options, ("aliases", "table"))
    for model in _values(options, _MODELS):
        yield from (model, *(os.path.join(model, name) for name in _OF_A_RUN))


def _regular_file(path: str, standard: object) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):
        found = os.stat(standard.fileno() if path == "-" else path)  # type: ignore[attr-defined]
        return found if stat.S_ISREG(found.st_mode) else None
    return None


def _is_piped_in(output: str) -> bool:
    """Whether standard input begins as the output does, as in `zcat FILE | ips ... -o FILE`."""
    if sys.stdin.isatty():
        return False
    starts = []
    for opened in (open, gzip.open):
        with suppress(gzip.BadGzipFile, EOFError, zlib.error), opened(output, "rb") as file:
            starts.append(file.read(_COMPARED_BYTES))
    own = tuple(filter(None, starts))
    return bool(own) and sys.stdin.buffer.peek(_COMPARED_BYTES).startswith(own)  # type: ignore[union-attr]
