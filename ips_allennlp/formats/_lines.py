"""Bytes to numbered lines."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ips_allennlp.errors import InputError
from ips_allennlp.limits import Limits

# A line that cannot be read stands in the stream as its error, so that reading can go on.
Line = tuple[int, str | InputError]

_GZIP_MAGIC = b"\x1f\x8b"
NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_lines(path: str, limits: Limits) -> Iterator[Line]:
    name = display_name(path)
    number = 0
    try:
        with _open_text(path) as stream:
            size = limits.max_line_bytes + 1
            while text := stream.readline(size):
                number += 1
                line = text.rstrip("\n")
                if _byte_length(line) > limits.max_line_bytes:
                    yield number, InputError(limits.line_too_long(), name, number)
                    while text and not text.endswith("\n"):
                        text = stream.readline(size)
                elif "\0" in line or (not line.isascii() and NOT_TEXT.search(line)):
                    cause = "undecodable bytes; save the file as UTF-8"
                    yield number, InputError(cause, name, number)
                else:
                    # Files joined with `cat` have byte-order marks in the middle too.
                    yield number, line.lstrip("\ufeff")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"damaged gzip data ({error})", name, number + 1) from None
    except UnicodeError as error:
        raise InputError(
            f"undecodable bytes at or after this line ({error})", name, number + 1
        ) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", name) from None


def _byte_length(line: str) -> int:
    return len(line) if line.isascii() else len(line.encode("utf-8", "replace"))


@contextmanager
def _open_text(path: str) -> Iterator[io.TextIOWrapper]:
    with ExitStack() as stack:
        source = sys.stdin.fileno() if path == "-" else path
        raw: Any = stack.enter_context(open(source, "rb", closefd=path != "-"))
        if raw.peek(2).startswith(_GZIP_MAGIC):
            raw = stack.enter_context(gzip.GzipFile(fileobj=raw))
        # Bad bytes become surrogates, which lets the caller name their line.
        if raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            yield io.TextIOWrapper(raw, "utf-16", "surrogatepass")
        else:
            yield io.TextIOWrapper(raw, "utf-8", "surrogateescape")
