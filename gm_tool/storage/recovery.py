"""Making a sound save from a damaged one and its backups. Neither is changed."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gm_tool.core.chance import new_secret
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem
from gm_tool.storage import journal
from gm_tool.storage.backups import backups_of
from gm_tool.storage.files import is_file
from gm_tool.storage.folders import SAVE_SUFFIX
from gm_tool.storage.journal import Damage, Entry
from gm_tool.storage.save_file import DamagedSave, check_header, connect, create_save

GAP_TO_GIVE_UP_AT = 1000
_FAILURES = (Damage, UnicodeDecodeError, sqlite3.Error)


class Recovered(NamedTuple):
    path: Path
    last: Entry
    is_whole: bool
    """Whether it reaches the last row that the damaged file still shows a trace of."""


class _Salvage(NamedTuple):
    secret: bytes | None
    entries: dict[int, Entry]
    last_trace: int


def _salvage(path: Path) -> _Salvage:
    secret, entries, last_trace = None, dict[int, Entry](), 0
    with suppress(OSError, *_FAILURES), TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder) / "copy"))
        if is_file(unfinished := Path(f"{path}-journal")):
            shutil.copyfile(unfinished, f"{copy}-journal")
        with closing(connect(copy)) as database:
            # This lets SQLite read a file that is shorter than its header says.
            database.execute("PRAGMA writable_schema = ON")
            with suppress(*_FAILURES):
                secret = journal.read_secret(database)
            wanted = last_sound = 0
            while (wanted := wanted + 1) <= last_sound + GAP_TO_GIVE_UP_AT:
                try:
                    for row in database.execute("SELECT * FROM journal WHERE id = ?", (wanted,)).fetchall():
                        entries[wanted] = journal.verified(row)
                        last_sound = last_trace = wanted
                except _FAILURES:
                    last_trace = wanted
    return _Salvage(secret, entries, last_trace)


def recover(path: Path, target: Path | None = None) -> Recovered:
    if is_file(path):
        with suppress(DamagedSave):
            check_header(path)
    sources = [_salvage(each) for each in (path, *backups_of(path))]
    secret = next((source.secret for source in sources if source.secret), None)
    entries: dict[int, Entry] = {}
    for source in sources:
        # A backup of another evening that had the same name must not be mixed in.
        if source.secret in (secret, None) and all(entries.get(n, each) == each for n, each in source.entries.items()):
            entries.update(source.entries)
    rows = next(number for number in range(len(entries) + 1) if number + 1 not in entries)
    if not rows:
        raise FileProblem(_("Nothing can be recovered from {file}, and it has no sound backup.", file=path))
    target = target or _free_name(path)
    if not create_save(target, secret or new_secret(), (entries[number + 1] for number in range(rows))):
        raise FileProblem(_("{file} exists already. Choose another name.", file=target))
    return Recovered(target, entries[rows], 0 < sources[0].last_trace <= rows)


def _free_name(path: Path) -> Path:
    names = (f"{path.stem}-recovered{number if number > 1 else ''}{SAVE_SUFFIX}" for number in range(1, 1000))
    return next(path.with_name(name) for name in names if not path.with_name(name).exists())
