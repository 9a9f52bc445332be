"""The one way from sentences to a file."""

import gzip
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import BinaryIO, cast

from ips_allennlp._files import replacing
from ips_allennlp.errors import InputError
from ips_allennlp.formats._losses import Losses
from ips_allennlp.formats._registry import WRITERS, check_format
from ips_allennlp.formats._sdp import HEADER_LINE
from ips_allennlp.graph import ROLES, SYNTAX, Sentence

logger = logging.getLogger(__name__)

_NEED_IDS = ("sdp", "sdp2014", "tt", "conllu", "mrp")
_HOLD_RAW_TEXT = ("json", "text")


class Writer:
    """Turns sentences into a format's text, counting in `losses` what it cannot hold.

    `task` chooses the graph, for a format that holds fewer than the sentences have.
    """

    def __init__(self, format: str, task: str | None = None) -> None:
        self.losses = Losses()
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
        has_header = self._format == "sdp" or (self._format == "tt" and sentence.origin.header)
        return HEADER_LINE + text if has_header and self._count == 1 else text

    def warn_of_losses(self) -> None:
        if self.losses:
            logger.warning("%s cannot hold %s", self._format, self.losses)


def check_graphs_fit(tasks: Sequence[str], format_name: str, option: str) -> None:
    """Refuses to parse for tasks that the output could not hold."""
    beside_tree = set(tasks) - {SYNTAX}
    if format_name == "conllu":
        count = len(beside_tree - {ROLES})
    else:
        count = len(beside_tree) if format_name.startswith("conll") else len(tasks)
    if count > 1 and format_name != "json":
        raise InputError(
            f"{format_name} cannot hold all of {', '.join(tasks)}; choose with {option}"
        )


@contextmanager
def open_output(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Standard output for `-`; else a file that appears only when whole, gzipped if named so."""
    if os.fspath(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with replacing(path) as temporary, open(temporary, "wb") as stream:
        if os.fspath(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as compressed:
                yield cast(BinaryIO, compressed)
        else:
            yield stream


def write(
    sentences: Iterable[Sentence],
    path: str | os.PathLike[str],
    format: str,
    *,
    task: str | None = None,
) -> dict[str, int]:
    """Writes UTF-8, and returns the counts of what was left out, which it also logs."""
    writer = Writer(format, task)
    with open_output(path) as stream:
        for sentence in sentences:
            stream.write(writer.dumps(sentence).encode())
    writer.warn_of_losses()
    return dict(writer.losses)
