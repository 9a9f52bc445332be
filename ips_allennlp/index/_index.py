"""An index that is open to be asked."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import RLock

from overrides import overrides

from ips_allennlp.documents import Document
from ips_allennlp.index import _database
from ips_allennlp.index._rows import DocumentRows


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
        for part in parts:
            rows = rows or DocumentRows(self._database, 1, part)
            rows.add(part)
            if not part.is_continued:
                rows.finish()
                rows = None
        if rows:
            rows.finish()
        self._database.commit()

    @contextmanager
    @overrides(check_signature=False)
    def opened(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            yield self._database
