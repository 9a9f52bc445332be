"""An index that is open to be asked."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import RLock

from overrides import overrides

from ips_allennlp.documents import Document
from ips_allennlp.index import _database
from ips_allennlp.index._inserting import DocumentRows
from ips_allennlp.index._rows import RowMaker


class Index:
    """The file that `ips index` wrote. Each question sees it as it then is, from any thread."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)
        with self.opened():
            self._path = os.path.abspath(path)

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        with _database.reading(self._path) as database:
            yield database

    def __len__(self) -> int:
        """The number of its documents."""
        with self.opened() as database:
            return database.execute("SELECT count(*) FROM documents").fetchone()[0]


class TemporaryIndex(Index):
    """Parsed documents, whole or in parts, which it keeps only as long as it lives."""

    def __init__(self, parts: Iterable[Document]) -> None:
        self._database, self._lock = _database.temporary(), RLock()
        self._database.execute("BEGIN")
        self._database.execute("INSERT INTO files VALUES (1, '-', NULL)")
        rows = None
        for part in map(RowMaker(), _ended(parts)):
            rows = rows or DocumentRows(self._database, 1, part)
            rows.add(part)
            rows = rows if part.is_continued else None
        self._database.commit()

    @contextmanager
    @overrides(check_signature=False)
    def opened(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            yield self._database


def _ended(parts: Iterable[Document]) -> Iterator[Document]:
    """A caller may give only the first parts of a document, whose entities are written last."""
    part = None
    for part in parts:
        yield part
    if part is not None and part.is_continued:
        yield replace(part, text="", sentences=(), is_continued=False)
