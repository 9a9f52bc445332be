"""Opens an index's file, and says in a user's words why one cannot be used."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.files import check_writable

FORMAT = 1

# "IPSx", in the place that SQLite's header has for an application's mark.
_APPLICATION_ID = 0x49505378
_HEADER = b"SQLite format 3\0"
_WAITING_SECONDS = 10
_CACHE_KILOBYTES = 32_000
_CAUSES = {
    "locked": "another program is writing to this index; try again when it has finished",
    "disk is full": "the disk is full. The index is sound, and the same command will go on from "
    "there once there is room",
    "disk I/O error": "the disk is full or failing. The index keeps each document that was "
    "finished, and the same command will go on from there",
    "malformed": "this index is damaged; remove it, and make it again with `ips index`",
}


def is_database(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(len(_HEADER)) == _HEADER


@contextmanager
def explained(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = next((own for key, own in _CAUSES.items() if key in str(error)), None)
        raise InputError(cause or f"the index cannot be used: {error}", os.fspath(path)) from None


def temporary() -> sqlite3.Connection:
    """SQLite keeps it in memory, and only what outgrows its cache in a file without a name."""
    database = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    database.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
    _create(database)
    return database


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[sqlite3.Connection]:
    """One state of the index, whatever is written to it meanwhile."""
    if not os.path.exists(path):
        raise InputError("no such index; make one with `ips index`", os.fspath(path))
    if not is_database(path):
        raise InputError("this is no index that `ips index` made", os.fspath(path))
    # A reader that may write can finish the recovery from a run that was killed.
    with explained(path), closing(_connect(path, "rw")) as database:
        database.execute("PRAGMA query_only = ON")
        database.execute("BEGIN")
        _check(database, path)
        yield database


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[sqlite3.Connection]:
    """It makes the index if there is none. What the block has not committed is dropped."""
    check_writable(path)
    if os.path.exists(path) and not (is_database(path) or _is_empty_file(path)):
        raise _not_ours(path)
    with explained(path), closing(_connect(path, "rwc")) as database:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            _create(database)
        _check(database, path, to_write=True)
        # With a write-ahead log, questions and writing do not wait for each other.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA foreign_keys = ON")
        database.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        try:
            yield database
        finally:
            # Without the log it is one file again, which can be read on a read-only disk.
            with suppress(sqlite3.DatabaseError):
                database.rollback()
                database.execute("PRAGMA busy_timeout = 0")
                database.execute("PRAGMA journal_mode = DELETE")


def model_of(database: sqlite3.Connection) -> str | None:
    """That which parsed its latest document."""
    return next(database.execute("SELECT value FROM about WHERE key = 'model'"), [None])[0]


def _connect(path: str | os.PathLike[str], mode: str) -> sqlite3.Connection:
    address = f"{Path(path).absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(address, _WAITING_SECONDS, isolation_level=None, uri=True)


def _is_empty_file(path: str | os.PathLike[str]) -> bool:
    return os.path.isfile(path) and not os.path.getsize(path)


def _create(database: sqlite3.Connection) -> None:
    tables = Path(__file__).with_name("schema.sql").read_text("utf-8")
    marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
    about = f"INSERT INTO about VALUES ('format', '{FORMAT}');"
    database.executescript(f"BEGIN IMMEDIATE; {marks} {tables} {about} COMMIT;")


def _check(
    database: sqlite3.Connection, path: str | os.PathLike[str], to_write: bool = False
) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        cause = "this database is no index that `ips index` made"
        raise _not_ours(path) if to_write else InputError(cause, os.fspath(path))
    if (own := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        cause = f"this index has format {own}, and this release knows only {FORMAT}; upgrade it"
        raise InputError(cause, os.fspath(path))


def _not_ours(path: str | os.PathLike[str]) -> InputError:
    cause = "this file is no index, and writing would destroy it; name another output"
    return InputError(cause, os.fspath(path))
