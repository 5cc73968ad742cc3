"""An open save. Any number of programs may have the same one open."""

import errno
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.files import is_file, reading, writing
from gm_tool.storage.folders import BACKUPS_FOLDER, SAVE_SUFFIX
from gm_tool.storage.locks import is_held, wait_until_free
from gm_tool.storage.safe_write import draft_of, publish
from gm_tool.storage.saves import journal
from gm_tool.storage.saves.database import Database, connect, error_name, rollback_journal
from gm_tool.storage.saves.errors import (
    DamagedSave,
    GoneSave,
    NewerSave,
    ReplacedSave,
    exists_already,
    plain_failures,
    read_only,
)
from gm_tool.storage.saves.journal import Entry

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


# Up to this size the whole journal is verified on opening. Past it, the backups do that off the critical path.
VERIFIED_ON_OPENING = 1024 * 1024
SNAPSHOTS_THINNED_TO = 512
GLANCE_SECONDS = 0.02


def create_save(
    path: Path, secret: bytes, entries: Iterable[Entry], replace: bool = False, version: int = journal.FORMAT_VERSION
) -> bool:
    """The file appears whole or not at all. False if one is there already."""
    with writing(path), draft_of(path) as draft:
        # Made here first, because the system says why a folder takes no file, and SQLite does not.
        draft.touch()
        with plain_failures(path), closing(connect(draft)) as database:
            database.make_durable()
            database.execute("PRAGMA journal_mode = MEMORY")
            journal.create(database, secret, entries, version)
        if is_file(rollback_journal(path)) and not path.exists():
            # It belongs to a save that was deleted, and SQLite would roll it back into this one.
            rollback_journal(path).unlink(missing_ok=True)
        try:
            publish(draft, path, replace)
        except FileExistsError:
            return False
    return True


def _stamp(file: os.stat_result) -> tuple[int, ...]:
    return file.st_ino, file.st_size, file.st_mtime_ns


class SaveFile:
    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path, self._read_only = path.absolute(), read_only
        self._identity, self._database, self.secret = self._open()
        self._needs_reconnecting = self._has_damaged_snapshots = self._was_touched = False
        self._as_left = _stamp(self._identity)
        if self._identity.st_size <= VERIFIED_ON_OPENING:
            with ExitStack() as on_failure:
                on_failure.callback(self.close)
                self.verify()
                on_failure.pop_all()

    def verify(self) -> None:
        with plain_failures(self.path):
            journal.verify(self._database)

    def was_touched(self) -> bool:
        """Whether anything but this connection has changed or removed the file, since this was last asked."""
        try:
            now = _stamp(self.path.stat())
        except OSError:
            now = ()
        was_touched = self._was_touched or now != self._as_left
        self._was_touched, self._as_left = False, now
        return was_touched

    def _open(self) -> tuple[os.stat_result, Database, bytes]:
        wait_until_free(self.path)
        check_header(self.path)
        with reading(self.path), plain_failures(self.path), ExitStack() as on_failure:
            identity, database = self.path.stat(), connect(self.path)
            on_failure.callback(database.close)
            database.make_durable()
            database.execute(f"PRAGMA query_only = {self._read_only}")
            secret = journal.read_secret(database)
            on_failure.pop_all()
        # SQLite silently settles for reading a file that another program lets nobody write.
        self._opened_while_held = not self._read_only and is_held(self.path, to_write=True)
        return identity, database, secret

    def _follow_file(self) -> os.stat_result:
        """An open file that was deleted or replaced would go on taking writes without a word."""
        try:
            now = self.path.stat()
        except OSError:
            self._needs_reconnecting = True
            raise GoneSave(self.path) from None
        # A file that was protected when it was opened stays so for that connection.
        if (
            self._needs_reconnecting
            or not os.path.samestat(now, self._identity)
            or now.st_mode != self._identity.st_mode
        ):
            identity, database, secret = self._open()
            if secret != self.secret:
                database.close()
                raise ReplacedSave(self.path)
            self.close()
            self._identity, self._database, self._needs_reconnecting = identity, database, False
        return now

    def close(self) -> None:
        self._database.close()

    def entry(self, entry_id: int) -> Entry:
        with plain_failures(self.path):
            return journal.read_entry(self._database, entry_id)

    def last(self, wait: bool = True) -> Entry:
        with plain_failures(self.path):
            if not self._database.in_transaction:
                self._follow_file()
            self._database.patience = Database.patience if wait else GLANCE_SECONDS
            try:
                return journal.read_last(self._database)
            finally:
                self._database.patience = Database.patience

    def entries(self, after: int = 0) -> Iterator[Entry]:
        with plain_failures(self.path):
            yield from journal.read_entries(self._database, after)

    def undos(self, after: int) -> list[Entry]:
        with plain_failures(self.path):
            return journal.read_undos(self._database, after)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """No other program writes meanwhile. Once it ends without a refusal, all of it is on the disk."""
        if self._opened_while_held:
            wait_until_free(self.path, to_write=True)
            self._needs_reconnecting = True
        found = self._follow_file()
        if not found.st_mode & 0o222 or not os.access(self.path, os.W_OK):
            raise read_only(self.path)
        self._was_touched |= _stamp(found) != self._as_left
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
        with suppress(OSError):
            self._as_left = _stamp(self.path.stat())

    def append(self, *entries: Entry) -> None:
        """Within a transaction. The first row that an older save gains raises its format."""
        version = self._version()
        if version > journal.FORMAT_VERSION:
            raise NewerSave(self.path)
        if version < journal.FORMAT_VERSION:
            self._keep_for_older_program(version)
            journal.write_version(self._database, journal.FORMAT_VERSION)
        journal.append(self._database, entries)

    def _version(self) -> int:
        with plain_failures(self.path):
            return journal.read_version(self._database)

    def _keep_for_older_program(self, version: int) -> None:
        copy = self.path.parent / BACKUPS_FOLDER / f"{self.path.stem}.format-{version}{SAVE_SUFFIX}"
        with suppress(OSError, FileProblem):
            copy.parent.mkdir(exist_ok=True)
            create_save(copy, self.secret, self.entries(), version=version)

    def copy_to(self, target: Path, replace: bool = False) -> bool:
        """A verified copy in the same format, even while others write. False if a file is there already."""
        with plain_failures(self.path):
            journal.check_pages(self._database)
        rows = self.last().id
        # Asked second, so that no row that is copied is of a later format.
        version = self._version()
        return create_save(target, self.secret, islice(self.entries(), rows), replace, version)

    def snapshot(self, step: Entry) -> bytes | None:
        """A snapshot is only a cache, so one that cannot be read is as good as none."""
        try:
            rows = self._database.execute("SELECT state, checksum FROM snapshots WHERE step = ?", (step.id,)).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            self._has_damaged_snapshots |= error_name(error).startswith("CORRUPT")
            return None
        for state, checksum in rows:
            if isinstance(state, bytes) and zlib.crc32(state, step.checksum) == checksum:
                return state
            self._has_damaged_snapshots = True
        return None

    def keep_snapshot(self, step: Entry, state: bytes) -> None:
        if self._read_only:
            return
        try:
            with self.transaction():
                # An older save is left as it is until it gains a step.
                if self._version() == journal.FORMAT_VERSION:
                    self._write_snapshot(step, state)
            self._has_damaged_snapshots = False
        except FileProblem as problem:
            self._has_damaged_snapshots = isinstance(problem, DamagedSave) and not self._has_damaged_snapshots

    def _write_snapshot(self, step: Entry, state: bytes) -> None:
        if self._has_damaged_snapshots:
            # Set aside, not dropped: freeing the pages that a damaged table points to could free the journal's.
            self._database.execute(f"ALTER TABLE snapshots RENAME TO damaged_{os.urandom(4).hex()}")
        self._database.execute(journal.SNAPSHOT_TABLE)
        row = (step.id, step.depth, state, zlib.crc32(state, step.checksum))
        self._database.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)
        if step.depth % SNAPSHOTS_THINNED_TO == 0:
            thinning = "DELETE FROM snapshots WHERE depth % :every != 0 AND depth < :depth - :every"
            self._database.execute(thinning, {"every": SNAPSHOTS_THINNED_TO, "depth": step.depth})


def copy_save(source: Path, target: Path, replace: bool = False) -> None:
    """A verified copy of the journal, even while others write to it. It has its own connection, for any thread."""
    with closing(SaveFile(source, read_only=True)) as save:
        if not save.copy_to(target, replace):
            raise exists_already(target)
