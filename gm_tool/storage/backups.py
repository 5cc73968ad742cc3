"""Automatic backups, and a spare copy for when the save's own disk goes away."""

import glob
import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from gm_tool.core.refusal import FileProblem
from gm_tool.storage import journal
from gm_tool.storage.files import writing
from gm_tool.storage.folders import SAVE_SUFFIX
from gm_tool.storage.journal import Entry
from gm_tool.storage.save_file import SaveFile, copy_save, create_save

KEPT = 5
EVERY_SECONDS = 300
FOLDER = "backups"


def _numbered(save: Path) -> list[tuple[int, Path]]:
    """The save's backups, newest first, each with the number of journal rows that it was made at."""
    pattern = re.compile(rf"{re.escape(save.stem)}\.(\d{{8}}-\d{{6}})-(\d+)")
    paths = (save.parent / FOLDER).glob(f"{glob.escape(save.stem)}.*{SAVE_SUFFIX}")
    found = [(named[1], int(named[2]), path) for path in paths if (named := pattern.fullmatch(path.stem))]
    return [(rows, path) for _time, rows, path in sorted(found, reverse=True)]


def backups_of(save: Path) -> list[Path]:
    return [path for _rows, path in _numbered(save)]


def back_up(save: Path, rows: int, share: float = 0) -> None:
    """Unless no more than `share` of the journal's `rows` are new. A damaged save pushes no good backup out."""
    earlier = _numbered(save)
    if earlier and abs(rows - earlier[0][0]) <= rows * share:
        return
    target = save.parent / FOLDER / f"{save.stem}.{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{rows}{SAVE_SUFFIX}"
    with writing(target):
        target.parent.mkdir(exist_ok=True)
        copy_save(save, target, replace=True)
        for _rows, old in earlier[KEPT - 1 :]:
            old.unlink(missing_ok=True)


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
