"""An open save. Any number of programs may have the same one open."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem
from gm_tool.storage import journal
from gm_tool.storage.files import draft_of, is_file, publish, reading, writing
from gm_tool.storage.journal import Damage, Entry

PATIENCE_SECONDS = 10
# Up to this size the whole journal is verified on opening. Past it, the backups do that off the critical path.
VERIFIED_ON_OPENING = 1024 * 1024
SNAPSHOTS_THINNED_TO = 512
_SQLITE_MAGIC = b"SQLite format 3\0"


class DamagedSave(FileProblem):
    def __init__(self, path: Path, cause: str) -> None:
        cure = _(
            "It was left untouched. To rescue what can be read, with its backups, run: gm-tool recover {file}",
            file=path,
        )
        super().__init__(cause, cure)


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Readers open it `rw` too: a read-only connection cannot roll back what a killed writer left."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, PATIENCE_SECONDS, isolation_level=None, uri=True, check_same_thread=False)


def _make_durable(database: sqlite3.Connection) -> None:
    # EXTRA also syncs the folder once the rollback journal is deleted, and that deletion is the commit.
    database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cache_size = -512")


@contextmanager
def plain_failures(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into refusals."""
    try:
        yield
    except (Damage, UnicodeDecodeError, sqlite3.Error) as error:
        match getattr(error, "sqlite_errorname", "_").split("_")[1]:
            case "BUSY" | "LOCKED":
                cause = _("Another program is holding {file}. Try again in a moment.", file=path)
            case "FULL":
                cause = _("The disk with {file} is full.", file=path)
            case "READONLY" | "PERM" | "CANTOPEN":
                cause = _("{file} or its folder is read-only.", file=path)
            case "IOERR":
                cause = _("The disk with {file} is full, failing or gone.", file=path)
            case _:
                raise DamagedSave(path, _("The save {file} is damaged.", file=path)) from error
        raise FileProblem(cause) from error


def check_header(path: Path) -> None:
    """Read as plain bytes, so that SQLite never touches a file that is not ours."""
    with reading(path), path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_SQLITE_MAGIC) or len(header) < 100:
        raise DamagedSave(path, _("{file} is not a gm-tool save, or its start is damaged.", file=path))
    if int.from_bytes(header[68:72]) != journal.APPLICATION_ID:
        raise FileProblem(_("{file} is not a gm-tool save. Choose another name.", file=path))
    if int.from_bytes(header[60:64]) > journal.FORMAT_VERSION:
        raise FileProblem(_("{file} was saved by a newer gm-tool. Upgrade this one to open it.", file=path))


def create_save(path: Path, secret: bytes, entries: Iterable[Entry], replace: bool = False) -> bool:
    """The file appears whole or not at all. False if one is there already."""
    with writing(path), draft_of(path) as draft:
        # Made here first, because the system says why a folder takes no file, and SQLite does not.
        draft.touch()
        with plain_failures(path), closing(connect(draft)) as database:
            _make_durable(database)
            journal.create(database, secret, entries)
        try:
            draft.replace(path) if replace else publish(draft, path)
        except FileExistsError:
            return False
    return True


class SaveFile:
    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path, self._read_only = path.absolute(), read_only
        check_header(path)
        self._connect()
        try:
            with plain_failures(path):
                self.secret = journal.read_secret(self._database)
                if self._identity.st_size <= VERIFIED_ON_OPENING:
                    for _entry in journal.read_entries(self._database):
                        pass
        except FileProblem:
            self.close()
            raise

    def _connect(self) -> None:
        with reading(self.path), plain_failures(self.path):
            self._identity = self.path.stat()
            self._database = connect(self.path)
            self._needs_reconnecting = False
            _make_durable(self._database)
            self._database.execute(f"PRAGMA query_only = {self._read_only}")

    def close(self) -> None:
        self._database.close()

    def entry(self, entry_id: int) -> Entry:
        with plain_failures(self.path):
            return journal.read_entry(self._database, entry_id)

    def last(self, wait: bool = True) -> Entry:
        with plain_failures(self.path):
            self._database.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000 if wait else 20}")
            try:
                return journal.read_last(self._database)
            finally:
                self._database.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")

    def entries(self, after: int = 0) -> Iterator[Entry]:
        with plain_failures(self.path):
            yield from journal.read_entries(self._database, after)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """No other program writes meanwhile. Once it ends without a refusal, all of it is on the disk."""
        self._check_writable()
        try:
            with plain_failures(self.path):
                self._database.execute("BEGIN IMMEDIATE")
                yield
                self._database.execute("COMMIT")
        except BaseException as error:
            self._needs_reconnecting = isinstance(error.__cause__, sqlite3.Error)
            with suppress(sqlite3.Error):
                self._database.rollback()
            raise

    def _check_writable(self) -> None:
        # An open file that was deleted or protected would go on taking writes without a word.
        try:
            now = self.path.stat()
        except OSError:
            raise FileProblem(_("{file} is gone: was it moved, or its disk pulled out?", file=self.path)) from None
        if not now.st_mode & 0o222 or not os.access(self.path, os.W_OK):
            self._needs_reconnecting = True
            raise FileProblem(_("{file} or its folder is read-only.", file=self.path))
        if self._needs_reconnecting or not os.path.samestat(now, self._identity):
            self.close()
            check_header(self.path)
            self._connect()
            self._needs_reconnecting = True
            with plain_failures(self.path):
                if journal.read_secret(self._database) != self.secret:
                    raise FileProblem(_("{file} was replaced by another save. Open it anew.", file=self.path))
            self._needs_reconnecting = False

    def append(self, entry: Entry) -> None:
        journal.append(self._database, [entry])

    def snapshot(self, step: int) -> bytes | None:
        """A snapshot is only a cache, so one that cannot be read is as good as none."""
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            query = "SELECT state, checksum FROM snapshots WHERE step = ?"
            for state, checksum in self._database.execute(query, (step,)).fetchall():
                if isinstance(state, bytes) and zlib.crc32(state, step) == checksum:
                    return state
        return None

    def keep_snapshot(self, step: int, depth: int, state: bytes) -> None:
        with suppress(FileProblem), self.transaction():
            self._database.execute(journal.SNAPSHOT_TABLE.replace("TABLE", "TABLE IF NOT EXISTS"))
            row = (step, depth, state, zlib.crc32(state, step))
            self._database.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)
            if depth % SNAPSHOTS_THINNED_TO == 0:
                thinning = "DELETE FROM snapshots WHERE depth % ?1 != 0 AND depth < ?2 - ?1"
                self._database.execute(thinning, (SNAPSHOTS_THINNED_TO, depth))


def copy_save(source: Path, target: Path, replace: bool = False) -> None:
    """A verified copy of the journal, even while others write to it."""
    if is_file(target) and not replace:
        raise FileProblem(_("{file} exists already. Choose another name.", file=target))
    with closing(SaveFile(source, read_only=True)) as save:
        create_save(target, save.secret, save.entries(), replace)
