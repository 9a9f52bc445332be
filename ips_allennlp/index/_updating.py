"""Brings an index up to date with some files, and parses only what is new or changed."""

import hashlib
import os
import sqlite3
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from ips_allennlp.core.lines import display_name, without_surrogates
from ips_allennlp.documents import Document
from ips_allennlp.index._inserting import DocumentRows
from ips_allennlp.index._rows import PartRows
from ips_allennlp.models.bases import checksum

# Documents are committed together, since a commit costs as much as parsing a short one.
_SECONDS_A_COMMIT = 1
_PIPE = "-"
Part = TypeVar("Part", Document, PartRows)


@dataclass
class Changes:
    """Numbers of documents."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0


class File(NamedTuple):
    """`read` gives its documents, in parts."""

    path: str
    read: Callable[[], Iterable[Document]]


class _Pending(NamedTuple):
    """A document that is with the parser. Its `digest` is whole once its last part is read."""

    file: str
    key: str | None
    digest: "hashlib._Hash"


class _FileEnd(NamedTuple):
    file: str
    hash: str | None
    keys: set[str]


class Update:
    """`settings` stands for all else that a parse depends on, and `model` is recorded with it."""

    def __init__(self, database: sqlite3.Connection, path: str, model: str, settings: str) -> None:
        self._database, self._folder = database, Path(path).resolve().parent
        self._model, self._settings = model, settings
        # What the reading has done that the writing has not yet come to.
        self._queue: deque[_Pending | _FileEnd] = deque()
        self._failed: set[str] = set()
        self._committed_at = time.monotonic()
        self.changes = Changes()

    def unparsed(self, files: Iterable[File]) -> Iterator[Document]:
        """The parts of the documents that the index lacks, whose rows then go to `write`."""
        seen = set()
        for path, read in files:
            file, own = _PIPE, None
            if path != _PIPE and os.path.isfile(path):
                file, own = self._stored_path(path), self._digest(checksum(Path(path))).hexdigest()
                if file in seen or self._is_unchanged(file, own):
                    continue
                seen.add(file)
            keys: set[str] = set()
            yield from self._changed(file, display_name(path), iter(read()), keys)
            self._queue.append(_FileEnd(file, own, keys))

    def write(self, parts: Iterable[PartRows]) -> None:
        parts = iter(parts)
        for first in parts:
            self._end_files()
            pending = self._queue.popleft()
            assert isinstance(pending, _Pending)
            self._write_document(pending, _whole(first, parts))
            if time.monotonic() > self._committed_at + _SECONDS_A_COMMIT:
                self._commit()
        self._end_files()
        self._finish()

    def gone(self) -> list[str]:
        """The files that the index has, and the disk no longer does."""
        files = self._database.execute("SELECT path FROM files WHERE path != ?", [_PIPE])
        return [path for (path,) in files.fetchall() if not self._exists(path)]

    def remove(self, files: Iterable[str]) -> None:
        for file in files:
            own = self._file_id(file)
            self.changes.removed += self._run("DELETE FROM documents WHERE file_id = ?", own)
            self._run("DELETE FROM files WHERE id = ?", own)
        self._finish()

    def _changed(
        self, file: str, shown: str, parts: Iterator[Document], keys: set[str]
    ) -> Iterator[Document]:
        names: Counter[str] = Counter()
        for first in parts:
            # The path as it was typed may differ from run to run, and records may share an id.
            name = without_surrogates(first.name or "")
            own = name.removeprefix(shown)
            names[own] += 1
            key = f"{names[own]}:{own}"
            keys.add(key)
            digest = self._digest()
            whole: Iterable[Document] = _hashed(_whole(first, parts), digest)
            # What came through a pipe without an id is known only by its text.
            is_nameless = file == _PIPE and name.startswith(shown)
            if is_nameless or self._stored_hash(file, key):
                whole = list(whole)
                key = digest.hexdigest() if is_nameless else key
                if self._stored_hash(file, key) == digest.hexdigest():
                    self.changes.unchanged += 1
                    continue
            self._queue.append(_Pending(file, key, digest))
            yield from whole

    def _write_document(self, pending: _Pending, parts: Iterator[PartRows]) -> None:
        file, first = self._file_id(pending.file), next(parts)
        rows, has_words, has_error = DocumentRows(self._database, file, first), False, False
        for part in chain([first], parts):
            rows.add(part)
            has_words |= part.has_words
            has_error |= part.has_error
        if has_error and not has_words:
            # What could not be read takes nothing's place, and is tried again.
            self._run("DELETE FROM documents WHERE id = ?", rows.id)
            self._failed.add(pending.file)
            return
        old = self._run("DELETE FROM documents WHERE file_id = ? AND key = ?", file, pending.key)
        own = pending.key, pending.digest.hexdigest(), self._model, rows.id
        self._run("UPDATE documents SET key = ?, hash = ?, model = ? WHERE id = ?", *own)
        self._run("UPDATE files SET hash = NULL WHERE id = ?", file)
        self._run("INSERT OR REPLACE INTO about VALUES ('model', ?)", self._model)
        self.changes.replaced += old
        self.changes.added += not old

    def _end_files(self) -> None:
        while self._queue and isinstance(end := self._queue[0], _FileEnd):
            self._queue.popleft()
            if end.file == _PIPE or end.file in self._failed:
                continue
            file = self._file_id(end.file)
            stored = self._database.execute(
                "SELECT id, key FROM documents WHERE file_id = ?", [file]
            )
            for document in [own for own, key in stored if key not in end.keys]:
                self.changes.removed += self._run("DELETE FROM documents WHERE id = ?", document)
            self._run("UPDATE files SET hash = ? WHERE id = ?", end.hash, file)

    def _finish(self) -> None:
        if self.changes.removed or self.changes.replaced:
            known = "SELECT 1 FROM entities WHERE is_named AND name = names.name"
            self._run(f"DELETE FROM names WHERE NOT EXISTS ({known})")
        self._commit()

    def _run(self, command: str, *values: object) -> int:
        """Gives the number of rows that it changed."""
        if not self._database.in_transaction:
            self._database.execute("BEGIN IMMEDIATE")
        return self._database.execute(command, values).rowcount

    def _commit(self) -> None:
        self._database.commit()
        self._committed_at = time.monotonic()

    def _file_id(self, file: str) -> int:
        self._run("INSERT OR IGNORE INTO files (path) VALUES (?)", file)
        return self._database.execute("SELECT id FROM files WHERE path = ?", [file]).fetchone()[0]

    def _is_unchanged(self, file: str, own_hash: str) -> bool:
        count = "(SELECT count(*) FROM documents WHERE file_id = files.id)"
        query = f"SELECT {count} FROM files WHERE path = ? AND hash = ?"
        found = self._database.execute(query, [file, own_hash]).fetchone()
        self.changes.unchanged += found[0] if found else 0
        return found is not None

    def _stored_hash(self, file: str, key: str) -> str | None:
        query = "SELECT documents.hash FROM documents JOIN files ON files.id = file_id"
        found = self._database.execute(f"{query} WHERE path = ? AND key = ?", [file, key])
        return next(found, [None])[0]

    def _digest(self, content: str = "") -> "hashlib._Hash":
        return hashlib.sha256(ascii((self._settings, content)).encode())

    def _stored_path(self, path: str) -> str:
        """From the index's folder, so that the two can be moved together."""
        whole = Path(path).resolve()
        is_near = whole.anchor == self._folder.anchor
        own = Path(os.path.relpath(whole, self._folder) if is_near else whole).as_posix()
        return os.fsencode(f"./{own}" if own == _PIPE else own).decode("utf-8", "backslashreplace")

    def _exists(self, stored: str) -> bool:
        # A name that is not UTF-8 is stored with escapes, and cannot be looked for.
        return "\\x" in stored or (self._folder / stored).exists()


def _whole(first: Part, following: Iterator[Part]) -> Iterator[Part]:
    """The parts of the document that begins with `first`."""
    yield (part := first)
    while part.is_continued:
        yield (part := next(following))


def _hashed(parts: Iterable[Document], digest: "hashlib._Hash") -> Iterator[Document]:
    for part in parts:
        sentences = [(one.text, one.tokens) for one in part]
        about = part.date, part.markup, part.marks, part.fields, sentences, bool(part.error)
        digest.update(part.text.encode("utf-8", "surrogatepass") + ascii(about).encode())
        yield part
