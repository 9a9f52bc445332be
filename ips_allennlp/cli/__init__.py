"""The `ips` command. It imports only the chosen command, and each command imports little."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from overrides import overrides

from ips_allennlp import __version__
from ips_allennlp.cli._overwriting import refuse_overwriting
from ips_allennlp.core.collector import without_collecting
from ips_allennlp.core.errors import InputError

__all__ = ["main"]

# Each is the module `cli/_NAME.py`, with `add_arguments` and `run`.
_COMMANDS = (
    *("ask", "index", "parse", "extract", "explain", "serve", "draw", "score", "compare"),
    *(
        "errors",
        "curves",
        "convert",
        "redwoods",
        "order",
        "rank",
        "export",
        "models",
        "init",
        "text",
    ),
)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="ips",
        description="Find who did what in text; parse, draw, convert and score semantic graphs.",
    )
    parser.add_argument("--version", action="version", version=f"ips {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    arguments = sys.argv[1:] if arguments is None else arguments
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        with without_collecting():
            module = import_module(f"{__name__}._{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if not arguments:
        parser.print_help(sys.stderr)
        parser.exit(2)
    options, rest = parser.parse_known_args(arguments)
    # argparse takes only the files that stand together, and leaves any after an option.
    if rest and (not hasattr(options, "files") or any(name.startswith("-") for name in rest)):
        commands.choices.get(arguments[0], parser).error(
            f"unrecognized arguments: {' '.join(rest)}"
        )
    if rest:
        options.files += rest

    logger, warnings = logging.getLogger("ips_allennlp"), logging.StreamHandler()
    warnings.setLevel(logging.WARNING)
    warnings.setFormatter(_WarningFormatter())
    logger.addHandler(warnings)
    previous = signal.signal(signal.SIGTERM, _terminate)
    try:
        refuse_overwriting(options)
        options.run(options)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Or Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError, ModuleNotFoundError) as error:
        print("ips: error:", _one_line(_message(error)), file=sys.stderr)
        return 1
    finally:
        logger.removeHandler(warnings)
        signal.signal(signal.SIGTERM, previous)
    return 0


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def _one_line(message: str) -> str:
    """A message may quote the input, whose control characters must not reach the terminal."""
    from ips_allennlp.drawing import printable

    return printable(" ".join(message.replace("\t", " ").splitlines()))


class _WarningFormatter(logging.Formatter):
    @overrides
    def format(self, record: logging.LogRecord) -> str:
        return f"ips: warning: {_one_line(record.getMessage())}"


def _terminate(number: int, frame: FrameType | None) -> None:
    """Unwinds, so that a half-written file is removed."""
    sys.exit(128 + number)
