"""What can still be read from one damaged file."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gm_tool.storage import journal
from gm_tool.storage.database import connect, rollback_journal
from gm_tool.storage.files import is_file
from gm_tool.storage.journal import PAGE_BYTES, Damage, Entry
from gm_tool.storage.records import entries_in, secret_in

_FAILURES = (Damage, UnicodeDecodeError, sqlite3.Error)
_PAGE_COUNT = slice(28, 32)


class Salvage(NamedTuple):
    secret: bytes | None
    entries: dict[int, Entry]
    last_id: int | None = None
    """Where the journal is known to have ended."""


def _settled_bytes(path: Path, copy: Path) -> bytes:
    """Without a step that was half written."""
    shutil.copyfile(path, copy)
    if is_file(rollback_journal(path)):
        shutil.copyfile(rollback_journal(path), rollback_journal(copy))
        with suppress(*_FAILURES), closing(connect(copy)) as database:
            journal.read_version(database)  # Any read takes it back.
    return copy.read_bytes()


def _last_id(data: bytes, copy: Path) -> int | None:
    """As SQLite sees it, once given a sound first page, which is the same in every save."""
    with closing(connect(copy, "mode=rwc")) as database:
        journal.create(database, b"", [])
    first_page = bytearray(copy.read_bytes()[:PAGE_BYTES])
    first_page[_PAGE_COUNT] = bytes(4)
    copy.write_bytes(first_page + data[PAGE_BYTES:])
    with suppress(*_FAILURES), closing(connect(copy)) as database:
        return int(database.execute("SELECT coalesce(max(id), 0) FROM journal").fetchone()[0])
    return None


def salvage(path: Path) -> Salvage:
    with TemporaryDirectory() as folder:
        data = _settled_bytes(path, Path(folder, "settled"))
        return Salvage(secret_in(data), entries_in(data), _last_id(data, Path(folder, "mended")))
