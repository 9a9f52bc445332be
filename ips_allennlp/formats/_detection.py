"""Tells a file's format from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence

from ips_allennlp.errors import InputError
from ips_allennlp.formats._blocks import HEADER, read_blocks, split_row
from ips_allennlp.formats._lines import Line
from ips_allennlp.limits import DEFAULT_LIMITS

_ROW = re.compile(r"\d+([-.]\d+)?[\t ]")
_JSON = re.compile(r'(\[\s*)?\{\s*("|\}|$)')
_HEAD = re.compile(r"\d+|_")
_DEPS = re.compile(r"_|[\d.]+:.*")


def detect(head: Sequence[Line], path: str) -> str:
    lines = [
        (number, line.strip()) for number, line in head if isinstance(line, str) and line.strip()
    ]
    if not lines:
        return "text"
    # JSON under a stray line or in an array is then refused, where as text it would be misread.
    if record := next((line for _, line in lines[:3] if _JSON.match(line)), None):
        is_mrp = '"input"' in record and ('"nodes"' in record or '"framework"' in record)
        return "mrp" if is_mrp else "json"

    rows = [(number, line) for number, line in lines if not line.startswith("#")]
    header = next((match for _, line in lines if (match := HEADER.match(line))), None)
    numbered = [line for _, line in rows if _ROW.match(line)]
    if not header and (not numbered or 2 * len(numbered) < len(rows)):
        return "conllu" if not rows and any("sent_id" in line for _, line in lines) else "text"

    votes = Counter(name for line in numbered for name in _row_formats(split_row(line)))
    if not header and not any("\t" in line or line.split()[-1].isupper() for line in numbered):
        # Lines of prose may well start with a number and have four words, but end in no tag.
        votes["tt"] = 0
    name, count = max(votes.items(), key=lambda vote: vote[1], default=("sdp", 0))
    if count == 0 and not header:
        if not any(line.count("\t") > 1 for line in numbered):
            return "text"
        columns = len(split_row(numbered[0]))
        cause = f"a table of {columns} columns in no known format; name one with --from"
        raise InputError(cause, path, rows[0][0])
    if count and name != "sdp":
        return name
    return _sdp_edition(head, path, default="sdp" if header and header[1] == "2015" else "sdp2014")


def _row_formats(cells: list[str]) -> list[str]:
    """The formats that a row fits, the likeliest first."""
    if len(cells) == 4:
        return ["tt"]
    if len(cells) >= 6 and cells[4] in ("+", "-") and cells[5] in ("+", "-"):
        return ["sdp"]
    names = []
    if len(cells) >= 13 and cells[12] in ("Y", "_", "-") and all(map(_HEAD.fullmatch, cells[8:10])):
        names.append("conll2009")
    if len(cells) >= 10 and _HEAD.fullmatch(cells[6]) and _DEPS.fullmatch(cells[8]):
        names.insert(0 if cells[6] != "_" else len(names), "conllu")
    # Eight words of prose are no row: the word must stand in both of its columns.
    if (len(cells) == 8 and cells[1] == cells[5]) or (
        len(cells) >= 10 and _HEAD.fullmatch(cells[8]) and not cells[9].isdigit()
    ):
        names.append("conll2008")
    return names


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
