"""Puts a document's rows into the tables, with the ids that only the index can give."""

import sqlite3
from typing import Any

from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.index._rows import PartRows

# What each table's rows begin with. A part counts its own sentences and propositions from 1.
_FIRST_CELLS = {
    "sentences": ("? + {sentence}", "{document}"),
    "mentions": ("? + {sentence}", "{document}"),
    "typed_values": ("? + {sentence}",),
    "propositions": ("? + {proposition}", "? + {sentence}"),
    "arguments": ("? + {proposition}",),
    "entities": ("{document}",),
    "names": (),
}
_LAST_IDS = "SELECT (SELECT max(seq) FROM sqlite_sequence), (SELECT max(id) FROM propositions)"


class DocumentRows:
    """Takes one document's parts in order, inside a transaction that the caller has begun."""

    def __init__(self, database: sqlite3.Connection, file: int, first: PartRows) -> None:
        self._database = database
        self.id = database.execute(
            "INSERT INTO documents (file_id, name, fields) VALUES (?, ?, ?)",
            (file, _encodable(first.name), first.fields),
        ).lastrowid

    def add(self, part: PartRows) -> None:
        database = self._database
        sentence, proposition = (one or 0 for one in database.execute(_LAST_IDS).fetchone())
        for table, first in _FIRST_CELLS.items():
            if not (rows := part.tables.get(table)):
                continue
            others = len(rows[0]) - sum("?" in cell for cell in first)
            cells = ", ".join([*first, *"?" * others])
            cells = cells.format(sentence=sentence, proposition=proposition, document=self.id)
            command = f"INSERT {'OR IGNORE ' * (table == 'names')}INTO {table} VALUES ({cells})"
            before = database.total_changes
            try:
                database.executemany(command, rows)
            except UnicodeEncodeError:
                rest = rows[database.total_changes - before :]
                database.executemany(command, [list(map(_encodable, row)) for row in rest])


def _encodable(cell: Any) -> Any:
    return without_surrogates(cell) if isinstance(cell, str) else cell
