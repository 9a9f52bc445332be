"""Propositions as JSON lines, or as the rows of a table of them or of their triples."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from ips_allennlp.core.blocks import PLAIN
from ips_allennlp.core.graph import Place
from ips_allennlp.core.values import Value
from ips_allennlp.documents._columns import BLOCK_FIELDS, REASONS, VALUE_FIELDS, further_names
from ips_allennlp.documents._document import Document, ParsedSentence
from ips_allennlp.formats import NameRecord, json_line
from ips_allennlp.propositions import (
    ENTITY_FIELDS,
    ID_FIELDS,
    KINDS,
    RECORD_FIELDS,
    STATUSES,
    TRIPLE_ENTITY_FIELDS,
    TRIPLE_FIELDS,
    TRIPLE_ID_FIELDS,
    Mention,
    Proposition,
    shift_to_document,
    triple_record,
)

FACT_FORMATS = ("json", "csv", "triples")

_LAST = ("language", "status", "source")
# Every other column holds text.
_TYPES: dict[str, type] = {
    **dict.fromkeys(("sentence", "position", "start_char", "end_char", "page"), int),
    **dict.fromkeys(("confidence", "amount"), float),
    "negated": bool,
}
_NUMBER = re.compile(r"-\d+(\.\d+)?")
_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# A spreadsheet that is set for another separator begins a cell after each one of those too.
_FORMULA_START = re.compile(r'(?:^|(?<=[,;]))(?="*[-=+@＝＋－＠])')
_NEEDS_CARE = re.compile(r"[-=+@＝＋－＠\x00-\x1f\x7f-\x9f\u2028\u2029]")


class ExtractedSentence(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A line of `ips extract`. `offsets` are each token's characters in its document."""

    id: str | None
    document: str
    sentence_number: int
    document_offset: int | None = None
    file: str | None = None
    language: str | None = None
    fields: dict[str, str] | None = None
    block: str = PLAIN.kind
    page: int | None = None
    speaker: str | None = None
    date: str | None = None
    title: str | None = None
    quoted: bool = False
    quoted_from: str | None = None
    text: str | None
    plain_text: str | None = None
    tokens: tuple[str, ...]
    text_start: int | None = None
    offsets: list[tuple[int, int]] | None = None
    propositions: list[Proposition]
    names: list[NameRecord] | None
    values: tuple[Value, ...]
    mentions: tuple[Mention, ...] | None = None


class FactWriter:
    """Gives `header`, then the text for each document or part of one in turn.

    A table is comma-separated if `format` is csv or `uses_commas` is set. It has a column for the
    file if `has_files` is, and one for each of the documents' `fields`. Only propositions of
    `kinds` and `statuses` are written, and their reasons only if it `explains`. Its cells are made
    safe for a spreadsheet, unless it `is_exact`.

    `columns` has the type of each column, and `kept` the column of each of `fields`, whose cells
    are text. A writer can be pickled, but one copy must get all the parts of a document.
    """

    def __init__(
        self,
        format: str,
        *,
        kinds: Collection[str] = KINDS,
        statuses: Collection[str] = STATUSES,
        uses_commas: bool = False,
        has_files: bool = False,
        fields: Sequence[str] = (),
        explains: bool = False,
        is_exact: bool = False,
    ) -> None:
        self._format, self._kinds, self._has_files, self._fields = format, kinds, has_files, fields
        self._statuses, self._explains = statuses, explains
        self._cell = exact_cell if is_exact else safe_cell
        self._is_csv = format == "csv" or uses_commas
        self._own = own = RECORD_FIELDS if format == "csv" else TRIPLE_FIELDS
        self._last = (*_LAST, *(ENTITY_FIELDS if format == "csv" else TRIPLE_ENTITY_FIELDS))
        columns = ["document", "sentence", *own, "text", *["file"] * has_files, *self._last]
        self._later = (
            "condition",
            *["time"] * (format != "csv"),
            *VALUE_FIELDS,
            *BLOCK_FIELDS,
            *(ID_FIELDS if format == "csv" else TRIPLE_ID_FIELDS),
            *[REASONS] * explains,
        )
        further = further_names(columns, fields, self._later)
        self.kept = dict(zip(fields, further, strict=False))
        self._kept_cells = slice(len(columns), len(columns) + len(fields))
        types = [*map(_TYPES.get, columns), *[str] * len(fields), *map(_TYPES.get, self._later)]
        self.columns = {
            name: own or str for name, own in zip(columns + further, types, strict=True)
        }
        # Without a byte order mark, Excel reads a CSV file in a legacy encoding.
        header = "\ufeff" * self._is_csv + self._lines([list(self.columns)])
        self.header = "" if format == "json" else header
        # The first part of the document that is being written, until that has had a row.
        self._rowless: Document | None = None

    def dumps(self, part: Document) -> str:
        if self._format == "json":
            return "".join(json_line(self.record(one)) for one in part)
        return self._lines(self.rows(part))

    def rows(self, part: Document) -> list[list[Any]]:
        """Plain values in the order of `columns`, with no guard for a spreadsheet."""
        rows = [
            self._row(part, sentence, record)
            for sentence in part
            for record in self._records(sentence)
        ]
        if part.sentences and (part[0].place is None or part[0].place.sentence == 1):
            self._rowless = part
        if rows:
            self._rowless = None
        if self._rowless is not None and not part.is_continued and self._format == "csv":
            rows.append(self._row(self._rowless, None, {}))
            self._rowless = None
        return rows

    def record(self, sentence: ParsedSentence) -> dict[str, Any]:
        """An `ExtractedSentence`, as JSON's types."""
        place, shift = sentence.place or Place(""), shift_to_document(sentence)
        offsets = [(start + shift, end + shift) for start, end in sentence.offsets or ()]
        names = sentence.names
        line = ExtractedSentence(
            id=sentence.id,
            **place.to_json(),
            **sentence.block.to_json(),
            text=sentence.text,
            plain_text=sentence.plain_text,
            tokens=sentence.tokens,
            text_start=sentence.text_start + shift if offsets else None,
            offsets=offsets or None,
            propositions=[one for one in sentence.propositions if self._is_wanted(one)],
            names=None if names is None else [NameRecord(*one) for one in names],
            values=sentence.facts.values if sentence.facts else (),
            mentions=sentence.mentions,
        )
        record = msgspec.to_builtins(line)
        for proposition in () if self._explains else record["propositions"]:
            del proposition[REASONS]
        return record

    def _is_wanted(self, proposition: Proposition) -> bool:
        return proposition.kind in self._kinds and proposition.status in self._statuses

    def _records(self, sentence: ParsedSentence) -> list[dict[str, Any]]:
        if self._format == "csv":
            pairs = list(zip(sentence.to_records(), sentence.propositions, strict=True))
        else:
            pairs = [(triple_record(one), one.proposition) for one in sentence.triples]
        for record, proposition in pairs if self._explains else ():
            record[REASONS] = "; ".join(map(str, proposition.reasons))
        return [record for record, proposition in pairs if self._is_wanted(proposition)]

    def _row(
        self, part: Document, sentence: ParsedSentence | None, record: dict[str, Any]
    ) -> list[object]:
        """Without a `sentence`, it stands for a document that has no proposition."""
        own = part if sentence is None else [sentence]
        text = " ".join(one.readable_text or " ".join(one.tokens) for one in own)
        number = None if sentence is None else sentence.place.sentence if sentence.place else 1
        file = [part.file or part.name] * self._has_files
        kept = [part.fields.get(name, "") for name in self._fields]
        values, last = map(record.get, self._own), map(record.get, self._last[1:])
        block = own[0].block
        later = (
            getattr(block, BLOCK_FIELDS[name]) if name in BLOCK_FIELDS else record.get(name)
            for name in self._later
        )
        language = block.language or part.language
        return [part.name, number, *values, text, *file, language, *last, *kept, *later]

    def _lines(self, rows: list[list[Any]]) -> str:
        buffer = io.StringIO()
        table = (
            csv.writer(buffer)
            if self._is_csv
            else csv.writer(buffer, delimiter="\t", lineterminator="\n")
        )
        table.writerows(map(self._guarded, rows))
        return buffer.getvalue()

    def _guarded(self, row: list[Any]) -> list[object]:
        cells, kept = list(map(self._cell, row)), self._kept_cells
        # A negative number that the user keeps is no formula.
        cells[kept] = [one if _NUMBER.fullmatch(one) else self._cell(one) for one in row[kept]]
        return cells


def exact_cell(value: object) -> object:
    return ("true" if value else "false") if isinstance(value, bool) else value


def safe_cell(value: object) -> object:
    """Text goes on one line, with an apostrophe wherever a spreadsheet would see a formula."""
    if value is None:
        return None
    if not isinstance(value, str):
        return exact_cell(value)
    if _NEEDS_CARE.search(value):
        return _FORMULA_START.sub("'", _SPACES_AND_CONTROLS.sub(" ", value).strip())
    return value
