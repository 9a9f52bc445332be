"""Tells a file of our own results from a user's data, by how it begins."""

import csv
import re
from contextlib import suppress
from itertools import islice
from typing import Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.core.lines import PARQUET_MAGIC, opened, pieces_of
from ips_allennlp.documents._fact_writer import ExtractedSentence
from ips_allennlp.documents._parquet import is_ours
from ips_allennlp.formats import load_record

_TELLING_LINES = 20
_GRAPH_MARKS = (
    '<key id="said_by" for="edge" attr.name="said_by" attr.type="string"/>',
    "@prefix ips: <urn:ips:> .",
)
_HEADERS = (
    ["document", "sentence", "predicate", "sense", "negated", "modal", "context", "confidence"],
    ["document", "sentence", "subject", "relation", "object", "further", "negated", "context"],
)
# For each kind of table: the least number of columns, and those of `negated` and `confidence`.
_ROWS = ((49, 4, 7), (16, 6, 8))
# The header of `ips ask`, whose own columns end the line, as a table or for a person.
_ANSWER = re.compile(
    r"mentions([,\t])\w*document\1\w*page\1\w*clause\1\w*sentence\1\w*text\s*$"
    r"| confidence +where( +text)?\s*$"
)
_CONFIDENCE = re.compile(r"[01]\.\d+")


def holds_results(path: str) -> bool:
    """Whether `ips extract`, `ips ask` or, as JSON, `ips parse` wrote it. It may be gzipped."""
    with suppress(InputError, csv.Error), opened(path) as stream:
        if stream.peek(len(PARQUET_MAGIC)).startswith(PARQUET_MAGIC):
            return is_ours(stream)
        pieces = pieces_of(stream, path, DEFAULT_LIMITS)
        lines = [line.lstrip("\ufeff") for line in islice(pieces, _TELLING_LINES)]
        first = lines[0] if lines else ""
        if first.startswith(("<?xml", "@prefix")):
            return any(line.strip() in _GRAPH_MARKS for line in lines)
        if first.startswith('{"slots":') or _ANSWER.search(first):
            return True
        if first.startswith('{"id":'):
            return _are_results(list(map(load_record, lines)))
        return any(_is_row(next(csv.reader(lines, delimiter=mark), [])) for mark in ",\t")
    return False


def _are_results(records: list[dict[str, Any]]) -> bool:
    if not all("sentence_number" in record for record in records):
        return False
    if all("propositions" in record for record in records):
        # A field that we do not write is the user's work.
        return set().union(*records) <= set(ExtractedSentence.__struct_fields__)
    with suppress(KeyError, TypeError, AttributeError):
        graphs = [graph for record in records for graph in record["graphs"].values()]
        edges = [edge for graph in graphs for edge in graph["edges"]]
        # A corpus has graphs too, but no scores on their edges.
        return not edges or any("probability" in edge or "confidence" in edge for edge in edges)
    return False


def _is_row(cells: list[str]) -> bool:
    """A header, or any other row, since only the first of several shards has the header."""
    if cells[:8] in _HEADERS:
        return True
    # The row of a document without propositions has nothing between its name and its text.
    if len(cells) >= _ROWS[0][0] and not any(cells[1:39]):
        return True
    return any(
        len(cells) >= width
        and cells[1].isdecimal()
        and cells[negated] in ("true", "false")
        and _CONFIDENCE.fullmatch(cells[confidence])
        for width, negated, confidence in _ROWS
    )
