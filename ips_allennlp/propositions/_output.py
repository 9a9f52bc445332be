"""Propositions as the text of a file: JSON lines, a CSV table, or a table of triples."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from ips_allennlp.core.graph import Place, Sentence
from ips_allennlp.formats import json_line
from ips_allennlp.propositions._building import propositions_of
from ips_allennlp.propositions._records import (
    RECORD_FIELDS,
    TRIPLE_FIELDS,
    record_of,
    triple_record,
)
from ips_allennlp.propositions._tree import shift_to_document
from ips_allennlp.propositions._triples import triples_of
from ips_allennlp.propositions._types import KINDS, Proposition

FORMATS = ("json", "csv", "triples")

_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# A spreadsheet that is set for another separator begins a cell after each one of those too.
_FORMULA_START = re.compile(r'(?:^|(?<=[,;]))(?="*[-=+@＝＋－＠])')
_NEEDS_CARE = re.compile(r"[-=+@＝＋－＠\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Writer:
    """Gives `header`, then the text for each sentence in turn.

    A table is comma-separated if `format` is csv or `uses_commas` is set, and has a column for
    the file if `has_files` is. Only propositions of `kinds` that reach `min_confidence` are
    written.
    """

    def __init__(
        self,
        format: str,
        *,
        kinds: Collection[str] = KINDS,
        min_confidence: float = 0,
        uses_commas: bool = False,
        has_files: bool = False,
    ) -> None:
        self._format, self._kinds, self._has_files = format, kinds, has_files
        self._min_confidence = min_confidence
        self._buffer = io.StringIO()
        is_csv = format == "csv" or uses_commas
        self._table = (
            csv.writer(self._buffer)
            if is_csv
            else csv.writer(self._buffer, delimiter="\t", lineterminator="\n")
        )
        fields = RECORD_FIELDS if format == "csv" else TRIPLE_FIELDS
        columns = ["document", "sentence", *fields, "text", *["file"] * has_files]
        # Without a byte order mark, Excel reads a CSV file in a legacy encoding.
        self.header = "" if format == "json" else "\ufeff" * is_csv + self._lines([columns])

    def dumps(self, sentence: Sentence) -> str:
        if self._format == "json":
            return json_line(_json_record(sentence, self._propositions(sentence)))
        if self._format == "csv":
            records = map(record_of, self._propositions(sentence))
        else:
            triples = triples_of(sentence)
            kept = (triple for triple in triples if self._keeps(triple.proposition))
            records = map(triple_record, kept)
        place = sentence.place or Place("")
        before = [_cell(place.document), place.sentence]
        after = [_cell(sentence.text or " ".join(sentence.tokens))]
        after += [_cell(place.file or place.document)] * self._has_files
        return self._lines(
            [*before, *[value if value is None else _cell(value) for value in one.values()], *after]
            for one in records
        )

    def _propositions(self, sentence: Sentence) -> list[Proposition]:
        return [one for one in propositions_of(sentence) if self._keeps(one)]

    def _keeps(self, proposition: Proposition) -> bool:
        return proposition.kind in self._kinds and proposition.confidence >= self._min_confidence

    def _lines(self, rows: Iterable[Iterable[object]]) -> str:
        self._buffer.seek(0)
        self._buffer.truncate()
        self._table.writerows(rows)
        return self._buffer.getvalue()


def _json_record(sentence: Sentence, propositions: list[Proposition]) -> dict[str, Any]:
    record: dict[str, Any] = {"id": sentence.id}
    if sentence.place is not None:
        record.update(sentence.place.to_json())
    record.update(text=sentence.text, tokens=sentence.tokens)
    if sentence.offsets:
        shift = shift_to_document(sentence)
        record["text_start"] = sentence.text_start + shift
        record["offsets"] = [(start + shift, end + shift) for start, end in sentence.offsets]
    record["propositions"] = msgspec.to_builtins(propositions)
    return record


def _cell(value: object) -> object:
    """Text goes on one line, with an apostrophe wherever a spreadsheet would see a formula."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str) and _NEEDS_CARE.search(value):
        return _FORMULA_START.sub("'", _SPACES_AND_CONTROLS.sub(" ", value).strip())
    return value
