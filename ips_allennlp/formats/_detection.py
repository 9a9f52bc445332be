"""Tells a file's format from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.fields import listed
from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.core.lines import Line
from ips_allennlp.formats import _conll2012, _conllup, _iob
from ips_allennlp.formats._blocks import HEADER, is_id_line, read_blocks, split_row
from ips_allennlp.formats._tables import table_columns

_ROW = re.compile(r"\d+([-.]\d+)?[\t ]")
_FIRST_ROW = re.compile(r"(1|1-\d+|0\.1)[\t ]")
_JSON = re.compile(r'\{\s*("|\}|$)')
_JSON_ARRAY = re.compile(r'\[[\s\[]*(\{\s*["}]|"(\\.|[^"\\])*"\s*[,\]]|null\s*,)')
_HEAD = re.compile(r"\d+|_")
_DEPS = re.compile(r"_|[\d.]+:\D.*")
_TAG = re.compile(r"[^\sa-z]+")


def detect(head: Sequence[Line], path: str) -> str:
    """A column format is chosen only when the rows have its shape, and other tables are refused."""
    lines = [(number, line) for number, line in head if isinstance(line, str) and line.strip()]
    if not lines:
        return "text"
    texts = [line.strip() for _, line in lines]
    if any(map(_conll2012.BEGIN.match, texts[:3])) or _are_conll2012_rows(texts):
        return _conll2012.NAME
    if _conllup.is_conllup(texts, path):
        return _conllup.NAME
    if name := _json_format(texts, path, lines[0][0]):
        return name
    if _iob.is_iob(texts, path):
        return _iob.NAME
    if name := _column_format(texts, head, path):
        return name
    if columns := table_columns([line for _, line in lines], path):
        raise InputError(
            f"this is a table in no corpus format, whose first row is {listed(columns)}; to parse "
            "a column, give its name or number with --text-field; else name the format with "
            "--from, such as --from text",
            path,
            lines[0][0],
        )
    rows = [line for line in texts if not line.startswith("#")]
    numbered = [line for line in rows if _ROW.match(line) and line.count("\t") > 1]
    if numbered and 2 * len(numbered) >= len(rows):
        raise InputError(
            f"a table of {len(split_row(numbered[0]))} columns in no known format; "
            "name one with --from, such as --from text",
            path,
            lines[texts.index(numbered[0])][0],
        )
    return "text"


def _are_conll2012_rows(lines: Sequence[str]) -> bool:
    """Its rows begin with a document, a part, and the word's number from 0."""
    rows = [line.split() for line in lines[:2]]
    return all(len(cells) >= 12 and cells[1].isdigit() for cells in rows) and [
        cells[2] for cells in rows
    ] == ["0", "1"]


def _json_format(lines: Sequence[str], path: str, number: int) -> str | None:
    if match := _JSON_ARRAY.match("".join(lines)):
        what = "objects; name the text's field with --text-field, or save one object a line"
        if not match[1].startswith("{"):
            what = "texts; to parse each, add --text-field text"
        raise InputError(f"this is a JSON array of {what}", path, number)
    if lines[0] == "{" and lines[1:] and lines[1].startswith('"'):
        cause = "this JSON is not one object a line; to parse a field, name it with --text-field"
        raise InputError(cause, path, number)
    # JSON under a stray line is then refused, where as text it would be misread.
    for line in lines[:3]:
        if _JSON.match(line.lstrip("[")):
            is_mrp = '"input"' in line and ('"nodes"' in line or '"framework"' in line)
            return "mrp" if is_mrp else "json"
    return None


def _column_format(lines: Sequence[str], head: Sequence[Line], path: str) -> str | None:
    rows = [line for line in lines if not line.startswith("#")]
    header = next(filter(None, map(HEADER.match, lines)), None)
    if not header and not rows:
        return "conllu" if any("sent_id" in line for line in lines) else None
    numbered = [line for line in rows if _ROW.match(line)]
    table = list(map(split_row, numbered))
    words = [cells for cells in table if cells[0].isdigit()]
    votes = Counter(name for cells in words for name in _row_formats(cells))
    if not header:
        has_tabs = any("\t" in line for line in numbered)
        if 2 * len(numbered) < len(rows) or not (has_tabs or any(map(_FIRST_ROW.match, numbered))):
            return None
        has_ids = any(line.startswith("#") and is_id_line(line) for line in lines)
        if not _is_test_input(words, has_tabs, has_ids):
            votes["tt"] = 0
    name, count = max(votes.items(), key=lambda vote: vote[1], default=("sdp", 0))
    if not header and (not count or 2 * count < len(words)):
        return None
    if name == "conllu":
        return _conllu_dialect(words)
    if count and name != "sdp":
        return name
    return _sdp_edition(head, path, default="sdp" if header and header[1] == "2015" else "sdp2014")


def _is_test_input(table: Sequence[list[str]], has_tabs: bool, has_ids: bool) -> bool:
    """Many things have a number and three more columns; few have words, lemmas and tags there."""
    rows = [cells for cells in table if len(cells) == 4]
    tagged = sum(_TAG.fullmatch(tag) is not None and not tag.isdigit() for *_, tag in rows)
    lemmatized = sum(
        " " not in word and (lemma == "_" or word.lower().startswith(lemma[:3].lower()))
        for _, word, lemma, _ in rows
    )
    are_tags, are_lemmas = (2 * count >= len(rows) for count in (tagged, lemmatized))
    if has_tabs and has_ids:
        return are_tags or are_lemmas
    # Rows that are numbered like a list are words only if one is a sentence's second.
    is_sentence = has_ids or any(cells[0] == "2" for cells in rows)
    return are_tags and are_lemmas and (has_tabs or is_sentence)


def _row_formats(cells: list[str]) -> list[str]:
    """The formats that a row fits, the likeliest first."""
    if len(cells) == 4:
        return ["tt"]
    if len(cells) >= 6 and cells[4] in ("+", "-") and cells[5] in ("+", "-"):
        return ["sdp"]
    if len(cells) >= 9 and _HEAD.fullmatch(cells[4]) and {*cells[6:8]} <= {"+", "-"}:
        return ["sdp_syntax"]
    names = []
    if (
        len(cells) >= 13
        and cells[12] in ("Y", "_", "-")
        and all(map(_HEAD.fullmatch, cells[8:10]))
        and not cells[10].isdigit()
    ):
        names.append("conll2009")
    if (
        len(cells) >= 10
        and _HEAD.fullmatch(cells[6])
        and not cells[7].isdigit()
        and (_DEPS.fullmatch(cells[8]) or (cells[8] == "Y" and cells[9][:1].isalpha()))
    ):
        names.insert(0 if cells[6] != "_" else len(names), "conllu")
    # The word stands in two columns, unless it is split, and the tags are not words.
    if (
        len(cells) >= 8
        and (cells[1].startswith(cells[5]) or cells[1] == "_")
        and all(_TAG.fullmatch(cells[tag]) and not cells[tag].isdigit() for tag in (3, 4, 7))
        and (len(cells) == 8 or (len(cells) >= 10 and _HEAD.fullmatch(cells[8])))
    ):
        names.append("conll2008")
    return names


def _conllu_dialect(table: Sequence[list[str]]) -> str:
    rows = [cells for cells in table if len(cells) >= 10]
    if any(cells[8] == "Y" for cells in rows):
        return "up1"
    # One-word sentences also repeat an id, but their head is 0 each time.
    repeats = any(
        one[:2] == other[:2] and one[6:8] != other[6:8] and (one[6], other[6]) != ("0", "0")
        for one, other in pairwise(rows)
    )
    return "semeval2016" if repeats and all(cells[8] == "_" for cells in rows) else "conllu"


def _sdp_edition(head: Sequence[Line], path: str, default: str) -> str:
    """SDP 2015 has one column more than 2014, for the same number of predicates."""
    votes = Counter({default: 0})
    blocks = list(read_blocks(head, path, DEFAULT_LIMITS))
    # The last block may have been cut short.
    for block in blocks[:-1] or blocks:
        if block.rows:
            fixed = len(block.rows[0]) - sum(cells[5:6] == ["+"] for cells in block.rows)
            votes["sdp"] += fixed == 7
            votes["sdp2014"] += fixed == 6
    if default == "sdp" and blocks[:-1] == []:
        # One sentence is too little to overrule a header.
        return default
    return max(votes, key=lambda name: votes[name])
