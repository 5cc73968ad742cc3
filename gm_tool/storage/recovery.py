"""Making a sound save from a damaged one and its backups. Neither is changed."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gm_tool.core.chance import new_secret
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem
from gm_tool.storage import journal
from gm_tool.storage.backups import backups_of
from gm_tool.storage.database import connect, rollback_journal
from gm_tool.storage.files import is_file, reading
from gm_tool.storage.folders import SAVE_SUFFIX
from gm_tool.storage.journal import PAGE_BYTES, Damage, Entry
from gm_tool.storage.save_file import NewerSave, check_header, create_save, exists_already

_FAILURES = (Damage, UnicodeDecodeError, sqlite3.Error)
# From SQLite's file format: the first byte of a page of rows, and where the header gives the number of pages.
_LEAF_PAGE = 13
_PAGE_COUNT = slice(28, 32)


class Recovered(NamedTuple):
    path: Path
    last: Entry
    is_whole: bool
    """Whether it is known to reach the damaged file's last row."""


class _Salvage(NamedTuple):
    secret: bytes | None
    entries: dict[int, Entry]
    last_id: int | None


def _mended_copy(path: Path, folder: Path) -> tuple[Path, list[int]]:
    """A copy with a sound first page, which is the same in every save, and the numbers of its pages of rows."""
    copy, blank = Path(shutil.copyfile(path, folder / "copy")), folder / "blank"
    if is_file(rollback_journal(path)):
        shutil.copyfile(rollback_journal(path), rollback_journal(copy))
        with suppress(*_FAILURES), closing(connect(copy)) as database:
            database.execute("PRAGMA user_version")  # Any read takes back the half-written step.
    with closing(connect(blank, "mode=rwc")) as database:
        journal.create(database, b"", [])
    data = bytearray(blank.read_bytes()[:PAGE_BYTES]) + copy.read_bytes()[PAGE_BYTES:]
    data[_PAGE_COUNT] = bytes(4)
    blank.write_bytes(data)
    return blank, [number for number, kind in enumerate(data[PAGE_BYTES::PAGE_BYTES], 2) if kind == _LEAF_PAGE]


def _sound_rows(database: sqlite3.Connection) -> Iterator[Entry]:
    """From both ends, since a read stops at the first damage."""
    for order in ("ASC", "DESC"):
        with suppress(*_FAILURES):
            for row in database.execute(f"SELECT * FROM journal ORDER BY id {order}"):
                with suppress(Damage):
                    yield journal.verified(row)
            return


def _rows_of_page(copy: Path, page: int) -> list[Entry]:
    """A page that nothing leads to any more is read by making it the table's root."""
    with suppress(*_FAILURES):
        with closing(connect(copy)) as database:
            database.executescript("PRAGMA synchronous = OFF; PRAGMA writable_schema = ON")
            database.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'journal'", (page,))
        with closing(_forgiving(copy)) as database:
            return list(_sound_rows(database))
    return []


def _forgiving(copy: Path) -> sqlite3.Connection:
    database = connect(copy)
    database.text_factory = lambda text: text.decode(errors="replace")
    database.execute("PRAGMA writable_schema = ON")
    return database


def _salvage(path: Path) -> _Salvage:
    secret = last_id = None
    with TemporaryDirectory() as folder:
        copy, pages = _mended_copy(path, Path(folder))
        with closing(_forgiving(copy)) as database:
            with suppress(*_FAILURES):
                secret = journal.read_secret(database)
            with suppress(*_FAILURES):
                last_id = journal.read_last(database).id
            entries = {entry.id: entry for entry in _sound_rows(database)}
        if len(entries) != last_id:
            entries = {entry.id: entry for page in pages for entry in _rows_of_page(copy, page)} | entries
    return _Salvage(secret, entries, last_id)


def _sources(path: Path) -> Iterator[_Salvage]:
    """The file first, even if it is gone, and then its backups from the newest."""
    if is_file(path):
        try:
            check_header(path)
        except NewerSave:
            raise
        except FileProblem:
            pass
    with reading(path):
        yield _salvage(path) if is_file(path) else _Salvage(None, {}, None)
    for backup in backups_of(path):
        with suppress(OSError):
            yield _salvage(backup)


def recover(path: Path, target: Path | None = None) -> Recovered:
    sources = list(_sources(path))
    secret = None
    entries: dict[int, Entry] = {}
    for source in sources:
        # A backup of another evening that had the same name must not be mixed in.
        is_same_evening = secret is None or source.secret in (secret, None)
        if is_same_evening and all(entries.get(number, each) == each for number, each in source.entries.items()):
            secret = secret or source.secret
            entries.update(source.entries)
    rows = next(number for number in count() if number + 1 not in entries)
    while rows and entries[rows].is_mid_batch:
        rows -= 1
    if not rows:
        raise FileProblem(_("Nothing can be recovered from {file}, and it has no sound backup.", file=path))
    target = target or _free_name(path)
    if not create_save(target, secret or new_secret(), (entries[number + 1] for number in range(rows))):
        raise exists_already(target)
    return Recovered(target, entries[rows], sources[0].last_id == rows == len(entries))


def _free_name(path: Path) -> Path:
    names = (f"{path.stem}-recovered{number if number > 1 else ''}{SAVE_SUFFIX}" for number in count(1))
    return next(path.with_name(name) for name in names if not is_file(path.with_name(name)))
