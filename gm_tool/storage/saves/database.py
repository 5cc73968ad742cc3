"""Connections to a save.

An open save must be read through SQLite alone. On POSIX, closing any other descriptor of the file drops every lock
that the process holds on it, even one that another thread is writing under.
"""

import sqlite3
import time
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 10.0
RETRY_SECONDS = 0.002


class Database(sqlite3.Connection):
    """Waits for a lock by asking often. SQLite's own pauses grow so long that a busy script could shut others out."""

    patience = PATIENCE_SECONDS

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        deadline = time.monotonic() + self.patience
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if not error_name(error).startswith("BUSY") or time.monotonic() > deadline:
                    raise
                time.sleep(RETRY_SECONDS)

    def make_durable(self) -> None:
        # EXTRA also syncs the folder once the rollback journal is deleted, and that deletion is the commit.
        for setting in ("synchronous = EXTRA", "fullfsync = ON", "cache_size = -512"):
            self.execute(f"PRAGMA {setting}")


def error_name(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


def with_no_host(uri: str) -> str:
    """SQLite takes a Windows network share only as part of the path."""
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(path: Path, options: str = "mode=rw") -> Database:
    """Readers open it `rw` too: a read-only connection cannot roll back what a killed writer left."""
    uri = f"{with_no_host(path.absolute().as_uri())}?{options}"
    return sqlite3.connect(uri, timeout=0, factory=Database, isolation_level=None, uri=True, check_same_thread=False)


def rollback_journal(path: Path) -> Path:
    """It is there only while a step is being written, or after a kill at such a moment."""
    return path.with_name(f"{path.name}-journal")
