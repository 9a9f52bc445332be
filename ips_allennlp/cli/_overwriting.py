"""Refuses a command whose output is one of its inputs, by whatever way it is named."""

import argparse
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress

from ips_allennlp.cli import _sources
from ips_allennlp.core.errors import InputError

# The options of all commands that name files to read, models to read, and files to write.
_DATA = ("files", "file", "gold", "system", "a", "b", "trees")
_MODELS = ("model", "archive")
_OUTPUTS = ("output", "plot")
_OF_A_RUN = ("model.tar.gz", "best.th", "weights.th", "config.json")
_COMPARED_BYTES = 4096


def refuse_overwriting(options: argparse.Namespace) -> None:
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
    for model in _values(options, _MODELS):
        yield from (model, *(os.path.join(model, name) for name in _OF_A_RUN))


def _regular_file(path: str, standard: object) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):
        found = os.stat(standard.fileno() if path == "-" else path)  # type: ignore[attr-defined]
        return found if stat.S_ISREG(found.st_mode) else None
    return None


def _is_piped_in(output: str) -> bool:
    """Whether standard input begins as the output does, as in `cat FILE | ips ... -o FILE`."""
    if sys.stdin.isatty():
        return False
    with open(output, "rb") as file:
        start = file.read(_COMPARED_BYTES)
    return bool(start) and sys.stdin.buffer.peek(_COMPARED_BYTES).startswith(start)  # type: ignore[union-attr]
