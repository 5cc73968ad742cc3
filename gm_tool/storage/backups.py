"""Automatic backups, and a spare copy for when the save's own disk goes away."""

import glob
import re
import sqlite3
import time
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.refusal import FileProblem
from gm_tool.storage import journal
from gm_tool.storage.files import writing
from gm_tool.storage.folders import BACKUPS_FOLDER, SAVE_SUFFIX
from gm_tool.storage.journal import Entry
from gm_tool.storage.save_file import SaveFile, create_save

KEPT = 5
EVERY_SECONDS = 300
# Quitting, or a bot that runs `play` once a line, should not copy a long evening each time.
NEW_SHARE_WORTH_A_BACKUP = 0.05


class _Backup(NamedTuple):
    time: str
    rows: int
    evening: str
    """Tells apart evenings that had the same name."""
    path: Path


def _listed(save: Path) -> list[_Backup]:
    """Newest first."""
    pattern = re.compile(rf"{re.escape(save.stem)}\.(\d{{8}}-\d{{6}})-(\d+)-([0-9a-f]{{4}})")
    paths = (save.parent / BACKUPS_FOLDER).glob(f"{glob.escape(save.stem)}.*{SAVE_SUFFIX}")
    named = ((pattern.fullmatch(path.stem), path) for path in paths)
    return sorted((_Backup(name[1], int(name[2]), name[3], path) for name, path in named if name), reverse=True)


def backups_of(save: Path) -> list[Path]:
    return [backup.path for backup in _listed(save)]


def back_up(save: Path, rows: int, share: float = 0) -> None:
    """Unless no more than `share` of the journal's `rows` are new. Any thread may call it.

    Neither a damaged save nor a new evening under an old name pushes a good backup out.
    """
    with closing(SaveFile(save, read_only=True)) as source:
        evening = f"{zlib.crc32(source.secret, source.entry(1).checksum) & 0xFFFF:04x}"
        earlier = _listed(save)
        own = [backup for backup in earlier if backup.evening == evening]
        if own and abs(rows - own[0].rows) <= rows * share:
            return
        now = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
        target = save.parent / BACKUPS_FOLDER / f"{save.stem}.{now}-{rows}-{evening}{SAVE_SUFFIX}"
        with writing(target):
            target.parent.mkdir(exist_ok=True)
            source.copy_to(target, replace=True)
    for old in own[KEPT - 1 :] + [backup for backup in earlier if backup not in own][KEPT:]:
        # Windows keeps a file that someone has open. It goes the next time.
        with suppress(OSError):
            if old.path != target:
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
            ids = range(self.rows + 1, min(last.id, self.rows + most) + 1)
            entries = [last if each == last.id else self._save.entry(each) for each in ids]
            with self._database:
                self._database.execute("BEGIN")
                journal.append(self._database, entries)
            self.rows += len(entries)

    def write(self, path: Path) -> bool:
        return create_save(path, self._save.secret, journal.read_entries(self._database))

    def close(self) -> None:
        self._database.close()
