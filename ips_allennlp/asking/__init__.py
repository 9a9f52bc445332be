"""From a question to a table, whose every cell is traced to its words.

A question becomes a template, which is parsed with a stand-in in each slot. Its proposition is the
pattern that stored propositions are matched against, and the matches of one event make one row.
"""

from ips_allennlp.asking._answering import answer
from ips_allennlp.asking._filters import Filters
from ips_allennlp.asking._query import Query, as_table
from ips_allennlp.asking._rows import Answer, Cell, Evidence, Row, RowFields
from ips_allennlp.asking._tables import Table, read_table, shipped_tables
from ips_allennlp.asking._writing import as_csv, as_json, as_text

__all__ = [
    "Answer",
    "Cell",
    "Evidence",
    "Filters",
    "Query",
    "Row",
    "RowFields",
    "Table",
    "answer",
    "as_csv",
    "as_json",
    "as_table",
    "as_text",
    "read_table",
    "shipped_tables",
]
