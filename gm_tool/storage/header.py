"""Whether a file is a save that this gm-tool may open."""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem
from gm_tool.storage import journal
from gm_tool.storage.database import connect, error_name
from gm_tool.storage.failures import DamagedSave, NewerSave, plain_failures
from gm_tool.storage.files import reading

# No gm-tool will be so many formats ahead, so a higher number that is one bit off a known one is damage.
MOST_LIKELY_FORMAT = 16


def check_header(path: Path) -> None:
    with reading(path):
        size = path.stat().st_size
        if not os.access(path, os.R_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    unreadable = DamagedSave(path, _("{file} is not a gm-tool save, or its start is damaged.", file=path))
    try:
        with plain_failures(path):
            owner, version = _read_header(path)
    except DamagedSave:
        raise unreadable from None
    if size < journal.PAGE_BYTES or _is_one_bit_off(owner, journal.APPLICATION_ID):
        raise unreadable
    if owner != journal.APPLICATION_ID:
        raise FileProblem(_("{file} is not a gm-tool save. Choose another name.", file=path))
    known = range(1, journal.FORMAT_VERSION + 1)
    if version < 1 or (version > MOST_LIKELY_FORMAT and any(_is_one_bit_off(version, each) for each in known)):
        raise unreadable
    if version not in known:
        raise NewerSave(path)


def _is_one_bit_off(number: int, right: int) -> bool:
    return ((number ^ right) & 0xFFFFFFFF).bit_count() == 1


def _read_header(path: Path) -> tuple[int, int]:
    try:
        # Opened as immutable, a file that is not ours is neither locked, nor rolled back, nor given a log.
        with closing(connect(path, "mode=ro&immutable=1")) as database:
            # Without this, SQLite refuses a file that is shorter than its header says, as it is in mid-step.
            database.execute("PRAGMA writable_schema = ON")
            return _marks(database)
    except sqlite3.DatabaseError as error:
        if not error_name(error).startswith("CORRUPT"):
            raise
    # Apple's SQLite ignores that setting. An ordinary connection waits for the step to end, or takes it back.
    with closing(connect(path)) as database:
        return _marks(database)


def _marks(database: sqlite3.Connection) -> tuple[int, int]:
    return database.execute("PRAGMA application_id").fetchone()[0], journal.read_version(database)
