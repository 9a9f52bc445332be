"""Bytes to numbered lines."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits

# A line that cannot be read stands in the stream as its error, so that reading can go on.
Line = tuple[int, str | InputError]

NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
PARQUET_MAGIC = b"PAR1\x15"
_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)
# UTF-32's mark begins as UTF-16's does, so it comes first.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
# Without these, such files would be blamed on their encoding.
_NOT_TEXT_FILES = {
    b"PK\x03\x04": "an Office file or a zip archive; save it as CSV or text, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office file; save it as CSV or text",
    b"%PDF-": "a PDF, which only `ips extract`, `parse`, `rank` and `text` read",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a picture"),
    b"{\\rtf": "rich text; save it as plain text",
    PARQUET_MAGIC: "Parquet, which is read only as a table of texts, with --text-field",
    **dict.fromkeys(
        (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"),
        "compressed, but not with gzip; unpack it first",
    ),
}


class EmptyFileError(InputError):
    """A file with nothing in it, which need not stop the reading of others."""


class NoDocumentError(InputError):
    """A file with no text to be had, such as a picture or a scan."""


def without_surrogates(text: str) -> str:
    """`text` with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else os.fsencode(path).decode("utf-8", "replace")


def check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise InputError(f"unknown encoding '{name}'; try cp1252, latin-1 or utf-16-le") from None
    return name


def read_pieces(path: str, limits: Limits, encoding: str | None = None) -> Iterator[str]:
    """Lines with their own line ends. One that is over the limit comes in several pieces."""
    with opened(path) as stream:
        yield from pieces_of(stream, display_name(path), limits, encoding)


@contextmanager
def opened(path: str, content: bytes | None = None) -> Iterator[io.BufferedReader]:
    """The bytes of a file, of standard input for `-`, or of `content`, unpacked if gzipped."""
    name = display_name(path)
    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if path == "-" and content is None else None
            if content is not None:
                raw = io.BufferedReader(io.BytesIO(content))
            raw = raw or stack.enter_context(open(path, "rb"))
            if raw.peek(2).startswith(_GZIP_MAGIC):
                raw = stack.enter_context(gzip.GzipFile(fileobj=raw))
            yield raw
    except _GZIP_ERRORS as error:
        raise InputError(f"damaged gzip data ({error})", name, 1) from None
    except IsADirectoryError:
        raise InputError("this is a folder, where a file is needed", name) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", name) from None


def pieces_of(
    raw: io.BufferedReader, name: str, limits: Limits, encoding: str | None = None
) -> Iterator[str]:
    start, number = raw.peek(8), 1
    if kind := not_text(start):
        raise NoDocumentError(f"this file is {kind}", name)
    encoding = marked_encoding(start) or check_encoding(encoding or "utf-8")
    # Bad bytes become surrogates, which lets the caller name their line.
    errors = "surrogatepass" if encoding == "utf-16" else "surrogateescape"
    stream = io.TextIOWrapper(raw, encoding, errors, newline="")
    try:
        # The margin leaves room for a line end of two characters.
        while piece := stream.readline(limits.max_line_bytes + 2):
            yield piece
            number += piece[-1] in "\r\n"
    except _GZIP_ERRORS as error:
        raise InputError(f"damaged gzip data ({error})", name, number) from None
    except UnicodeError as error:
        cause = f"undecodable bytes at or after this line ({error}); check --encoding"
        raise InputError(cause, name, number) from None
    finally:
        # Or it would close standard input.
        if not raw.closed:
            stream.detach()


def not_text(start: bytes) -> str | None:
    """What a file is that begins so, if its first bytes show that it is no text."""
    return next((kind for magic, kind in _NOT_TEXT_FILES.items() if start.startswith(magic)), None)


def marked_encoding(start: bytes) -> str | None:
    return next((name for name, own in _MARKS.items() if start.startswith(own)), None)


def numbered_lines(pieces: Iterator[str], name: str, limits: Limits) -> Iterator[Line]:
    for number, piece in enumerate(pieces, 1):
        if cause := line_fault(piece, limits):
            yield number, InputError(cause, name, number)
            while piece and piece[-1] not in "\r\n":
                piece = next(pieces, "")
        else:
            # Files joined with `cat` have byte-order marks in the middle too.
            yield number, piece.rstrip("\r\n").lstrip("\ufeff")


def line_fault(piece: str, limits: Limits) -> str | None:
    is_too_long = byte_length(piece.rstrip("\r\n")) > limits.max_line_bytes
    return limits.line_too_long() if is_too_long else text_fault(piece)


def text_fault(line: str) -> str | None:
    """Why what was decoded is not text, if it is not."""
    if "\0" in line:
        return (
            "a null byte, so this is binary data or UTF-16; remove the byte, "
            "or add --encoding utf-16-le"
        )
    if line.isascii() or not _SURROGATE.search(line):
        return None
    return (
        "undecodable bytes; save the file as UTF-8, or name its encoding, "
        "such as --encoding cp1252 for text from Windows"
    )


def byte_length(line: str) -> int:
    return len(line) if line.isascii() else len(line.encode("utf-8", "replace"))
