"""The save format: an append-only journal in SQLite. `docs/save-format.md` describes it."""

import sqlite3
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

APPLICATION_ID = int.from_bytes(b"GMtl")
FORMAT_VERSION = 3
PAGE_BYTES = 4096
SNAPSHOT_TABLE = """
    CREATE TABLE IF NOT EXISTS snapshots (step INTEGER PRIMARY KEY, depth INTEGER, state BLOB, checksum INTEGER)
"""
_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE session (secret BLOB NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, head INTEGER NOT NULL, redo INTEGER,
        parent INTEGER, depth INTEGER NOT NULL, at INTEGER NOT NULL, line TEXT NOT NULL, events TEXT NOT NULL,
        checksum INTEGER NOT NULL
    );
    {SNAPSHOT_TABLE};
"""


class Damage(Exception):
    """What was read is not what was written."""


class Entry(NamedTuple):
    """A row of the journal: a step, or an undo or redo that moves the head."""

    id: int
    kind: Literal["step", "undo", "redo"]
    head: int
    """The step that the evening stands at after this row."""
    redo: int | None
    """The first row of the undo that `redo` would take back."""
    parent: int | None
    depth: int
    at: int
    line: str = ""
    events: str = "[]"

    @property
    def is_mid_batch(self) -> bool:
        """A step that an undo or a redo copied. The evening never stands at such a row, until its batch has ended."""
        return self.kind == "step" and self.redo is not None

    @property
    def checksum(self) -> int:
        text = "\n".join("" if field is None else str(field) for field in self)
        return zlib.crc32(text.encode(errors="surrogateescape"))  # A salvaged row may not be UTF-8.


def verified(row: tuple[Any, ...] | None) -> Entry:
    if row is None or len(row) != len(Entry._fields) + 1 or (entry := Entry(*row[:-1])).checksum != row[-1]:
        raise Damage
    return entry


def create(
    database: sqlite3.Connection, secret: bytes, entries: Iterable[Entry], version: int = FORMAT_VERSION
) -> None:
    database.executescript(f"PRAGMA page_size = {PAGE_BYTES}; BEGIN; {_SCHEMA}")
    write_version(database, version)
    database.execute("INSERT INTO session VALUES (?, ?)", (secret, zlib.crc32(secret)))
    append(database, entries)
    database.execute("COMMIT")


def append(database: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    rows = ((*entry, entry.checksum) for entry in entries)
    database.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def write_version(database: sqlite3.Connection, version: int) -> None:
    database.execute(f"PRAGMA user_version = {version}")


def read_version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchall()[0][0])


def read_secret(database: sqlite3.Connection) -> bytes:
    for secret, checksum in database.execute("SELECT secret, checksum FROM session").fetchall():
        if isinstance(secret, bytes) and zlib.crc32(secret) == checksum:
            return secret
    raise Damage


def read_entry(database: sqlite3.Connection, entry_id: int) -> Entry:
    rows = database.execute("SELECT * FROM journal WHERE id = ?", (entry_id,)).fetchall()
    return verified(rows[0] if rows else None)


def read_last(database: sqlite3.Connection) -> Entry:
    rows = database.execute("SELECT * FROM journal ORDER BY id DESC LIMIT 1").fetchall()
    return verified(rows[0] if rows else None)


def read_entries(database: sqlite3.Connection, after: int = 0, batch: int = 500) -> Iterator[Entry]:
    """In order and without a gap. They come in batches, so that no lock is held while a writer waits."""
    while rows := database.execute("SELECT * FROM journal WHERE id > ? ORDER BY id LIMIT ?", (after, batch)).fetchall():
        for row in rows:
            after += 1
            if (entry := verified(row)).id != after:
                raise Damage
            yield entry


def check_pages(database: sqlite3.Connection) -> None:
    """A spoilt page header can hide the last rows, and leave no gap to tell of it."""
    # An older SQLite would check the snapshots too, whose damage is harmless.
    can_check_one_table = sqlite3.sqlite_version_info >= (3, 33)
    if can_check_one_table and database.execute("PRAGMA quick_check(journal)").fetchall() != [("ok",)]:
        raise Damage


def verify(database: sqlite3.Connection) -> None:
    check_pages(database)
    deque(read_entries(database), maxlen=0)


def read_undos(database: sqlite3.Connection, after: int) -> list[Entry]:
    """The `undo` and `redo` rows alone."""
    query = "SELECT * FROM journal WHERE id > ? AND kind != 'step' ORDER BY id"
    return list(map(verified, database.execute(query, (after,)).fetchall()))
