"""Automatic backups, and a spare copy for when the save's own disk goes away."""

import re
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.files import writing
from gm_tool.storage.folders import (
    BACKUPS_FOLDER,
    SAVE_SUFFIX,
    data_folders,
    files_in,
    is_same_name,
    make_folder,
    rescue_folder,
    rescue_folders,
)
from gm_tool.storage.safe_write import sweep_drafts
from gm_tool.storage.saves import journal
from gm_tool.storage.saves.errors import plain_failures
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.save_file import SaveFile, create_save

KEPT = 5
EVERY_SECONDS = 300
# Quitting, or a bot that runs `play` once a line, should not copy a long evening each time.
NEW_SHARE_WORTH_A_BACKUP = 0.05
_NAME = r"(.+)\.(\d{8}-\d{6})-(\d+)-([0-9a-f]{4})"


class _Backup(NamedTuple):
    time: str
    rows: int
    evening: str
    """Tells apart evenings that had the same name."""
    path: Path


def _listed(folder: Path, name: str) -> list[_Backup]:
    """Newest first."""
    named = ((re.fullmatch(_NAME, path.stem), path) for path in files_in(folder / BACKUPS_FOLDER, SAVE_SUFFIX))
    backups = (
        _Backup(parts[2], int(parts[3]), parts[4], path)
        for parts, path in named
        if parts and is_same_name(parts[1], name)
    )
    return sorted(backups, reverse=True)


def backups_of(save: Path, anywhere: bool = True) -> list[Path]:
    """Those of evenings in which a step was made, newest first. Unless `anywhere`, only those beside the save."""
    folders = {save.parent.absolute(): save.parent}
    if anywhere:
        former = (folder / "saves" for folder in data_folders()[1:])
        for folder in (*rescue_folders(), *former):
            folders.setdefault(folder, folder)
    backups = [backup for folder in folders.values() for backup in _listed(folder, save.stem)]
    return [backup.path for backup in sorted(backups, reverse=True) if backup.rows > 1]


def _evening_of(secret: bytes, first: Entry) -> str:
    return f"{zlib.crc32(secret, first.checksum) & 0xFFFF:04x}"


def back_up(save: Path, rows: int, share: float = 0) -> None:
    """Unless no more than `share` of the journal's `rows` are new. Any thread may call it."""
    sweep_drafts(save.parent)
    sweep_drafts(save.parent / BACKUPS_FOLDER)
    with closing(SaveFile(save, read_only=True)) as source:
        evening = _evening_of(source.secret, source.entry(1))
        latest = next((each for each in _listed(save.parent, save.stem) if each.evening == evening), None)
        if rows > 1 and not (latest and abs(rows - latest.rows) <= rows * share):
            _add_backup(save, evening, rows, lambda target: source.copy_to(target, replace=True))


def _add_backup(save: Path, evening: str, rows: int, write: Callable[[Path], object]) -> None:
    """Neither a damaged save nor a new evening under an old name pushes a good backup out."""
    earlier = _listed(save.parent, save.stem)
    now = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    target = save.parent / BACKUPS_FOLDER / f"{save.stem}.{now}-{rows}-{evening}{SAVE_SUFFIX}"
    with writing(target):
        target.parent.mkdir(exist_ok=True)
        write(target)
    own = [backup for backup in earlier if backup.evening == evening]
    others = [backup for backup in earlier if backup.evening != evening]
    # A few trials under the name of a lost evening must not push that one out either.
    longest = max(others, key=lambda backup: backup.rows, default=None)
    for old in own[KEPT - 1 :] + others[KEPT:]:
        # Windows keeps a file that someone has open. It goes the next time.
        with suppress(OSError):
            if old.path != target and old != longest:
                old.path.unlink()


class Spare:
    """A copy of the journal in the system's temporary folder. It vanishes when it is closed."""

    def __init__(self, save: SaveFile) -> None:
        self._save = save
        self._database = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._database.execute("PRAGMA cache_size = -256")
        journal.create(self._database, save.secret, [])
        self.rows = 0

    def follow(self, last: Entry, most: int = 500) -> None:
        """Catch up by at most so many rows, so that a long evening is copied without a pause."""
        with suppress(FileProblem, sqlite3.Error):
            missing = last.id - self.rows
            if missing == 1:
                entries = [last]
            elif missing and self._save.entry(last.id) == last:
                entries = list(islice(self._save.entries(after=self.rows), min(missing, most)))
            else:
                return
            with self._database:
                self._database.execute("BEGIN")
                journal.append(self._database, entries)
            self.rows += len(entries)

    def entries(self) -> Iterator[Entry]:
        return journal.read_entries(self._database)

    def write(self, path: Path, replace: bool = False) -> bool:
        return create_save(path, self._save.secret, self.entries(), replace)

    def back_up(self) -> None:
        """Among the save's backups, or in the rescue folder if those are out of reach."""
        save = self._save.path
        with plain_failures(save):
            evening = _evening_of(self._save.secret, journal.read_entry(self._database, 1))
        write = partial(self.write, replace=True)
        try:
            _add_backup(save, evening, self.rows, write)
        except FileProblem:
            _add_backup(make_folder(rescue_folder()) / save.name, evening, self.rows, write)

    def close(self) -> None:
        self._database.close()
