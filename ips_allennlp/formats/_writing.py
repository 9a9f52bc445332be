"""The one way from sentences to a file."""

import errno
import gzip
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import BinaryIO, cast

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import writing
from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._registry import WRITERS, check_format
from ips_allennlp.formats._sdp import HEADER_LINE

logger = logging.getLogger(__name__)

_NEED_IDS = ("sdp", "sdp2014", "sdp_syntax", "tt", "conllu", "up1", "mrp")
_HOLD_RAW_TEXT = ("json", "text")
_STEERS_A_TERMINAL = re.compile(
    "\r(?!\n)|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


class Writer:
    """Turns sentences into a format's text, counting in `losses` what it cannot hold.

    `task` chooses the graph, for a format that holds fewer than the sentences have. Text that
    `goes_on` from another's has no header. Of sentences that `are_parses`, what only JSON holds
    is not counted as lost.
    """

    def __init__(
        self, format: str, task: str | None = None, goes_on: bool = False, are_parses: bool = False
    ) -> None:
        self.losses = Losses()
        self.losses.are_parses = are_parses
        self._goes_on = goes_on
        self._format = check_format(format)
        self._task = task
        self._count = 0

    def dumps(self, sentence: Sentence) -> str:
        """The next sentence's text, after the file's header if it is the first."""
        self._count += 1
        if not sentence.id and self._format in _NEED_IDS:
            sentence = replace(sentence, id=str(self._count))
        if sentence.text and not sentence.tokens and self._format not in _HOLD_RAW_TEXT:
            sentence = replace(sentence, tokens=tuple(sentence.text.split()))
        text = WRITERS[self._format](sentence, self._task, self.losses)
        if self._format != "json" and (whole := without_surrogates(text)) != text:
            self.losses.add("sentences with lone surrogates (written as U+FFFD)")
            text = whole
        has_header = self._format == "sdp" or (self._format == "tt" and sentence.origin.header)
        return HEADER_LINE + text if has_header and self._count == 1 and not self._goes_on else text

    def write(self, sentences: Iterable[Sentence], path: str | os.PathLike[str]) -> None:
        write_text(map(self.dumps, sentences), path)
        self.warn_of_losses()

    def warn_of_losses(self) -> None:
        if self.losses:
            logger.warning("%s cannot hold %s", self._format, self.losses)


def check_graphs_fit(tasks: Sequence[str], format_name: str, option: str) -> None:
    """Refuses to parse for tasks that the output could not hold."""
    beside_tree = set(tasks) - {SYNTAX}
    if format_name == "conllu":
        count = len(beside_tree - {ROLES})
    else:
        count = len(beside_tree) if format_name.startswith(("conll", "up1", "sdp_")) else len(tasks)
    if count > 1 and format_name not in ("json", "iob"):
        raise InputError(
            f"{format_name} cannot hold all of {', '.join(tasks)}; choose with {option}"
        )


@contextmanager
def open_output(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Standard output for `-`; else a file that appears only when whole, gzipped if named so."""
    is_standard = os.fspath(path) == "-"
    try:
        with nullcontext(sys.stdout.buffer) if is_standard else writing(path) as stream:
            if os.fspath(path).lower().endswith(".gz"):
                with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as compressed:
                    yield cast(BinaryIO, compressed)
            else:
                yield stream
            stream.flush()
    except OSError as error:
        if error.errno == errno.ENOSPC and error.filename is None:
            error.filename = "<stdout>" if is_standard else os.fspath(path)
        raise


def write_text(parts: Iterable[str], path: str | os.PathLike[str]) -> None:
    """Writes UTF-8 to `open_output(path)`.

    U+FFFD replaces a lone surrogate, and on a terminal any character that would steer it.
    """
    with open_output(path) as stream:
        is_terminal = not isinstance(stream, gzip.GzipFile) and stream.isatty()
        for part in parts:
            if is_terminal:
                stream.write(_STEERS_A_TERMINAL.sub("\ufffd", part).encode(errors="replace"))
                stream.flush()
                continue
            try:
                stream.write(part.encode())
            except UnicodeEncodeError:
                stream.write(without_surrogates(part).encode())


def write(
    sentences: Iterable[Sentence],
    path: str | os.PathLike[str],
    format: str,
    *,
    task: str | None = None,
) -> dict[str, int]:
    """Writes UTF-8, and returns the counts of what was left out, which it also logs."""
    writer = Writer(format, task)
    writer.write(sentences, path)
    return dict(writer.losses)
