"""What can be wrong with a save, in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.locks import Busy, HeldSave, is_held
from gm_tool.storage.saves.database import error_name
from gm_tool.storage.saves.journal import Damage


class DamagedSave(FileProblem):
    def __init__(self, path: Path, cause: str) -> None:
        cure = _(
            "It was left untouched. To rescue what can be read, with its backups, run: gm-tool recover {file}",
            file=as_argument(path),
        )
        super().__init__(cause, cure)


class GoneSave(FileProblem):
    def __init__(self, path: Path) -> None:
        super().__init__(_("{file} is gone: was it moved, or its disk pulled out? Put it back.", file=path))


class ReplacedSave(FileProblem):
    def __init__(self, path: Path) -> None:
        super().__init__(_("{file} was replaced by another save. Open it anew.", file=path))


class NewerSave(FileProblem):
    """Not even `recover` may read it."""

    def __init__(self, path: Path) -> None:
        super().__init__(_("{file} was saved by a newer gm-tool. Upgrade this one to open it.", file=path))


def as_argument(path: Path | str) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def exists_already(path: Path) -> FileProblem:
    return FileProblem(_("{file} exists already. Choose another name.", file=path))


def read_only(path: Path) -> FileProblem:
    return FileProblem(_("{file} or its folder is read-only. Allow writing, or save to another place.", file=path))


@contextmanager
def plain_failures(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into refusals."""
    try:
        yield
    except (Damage, UnicodeDecodeError, sqlite3.Error) as error:
        raise _explained(path, error) from error


def _explained(path: Path, error: Exception) -> FileProblem:
    match error_name(error).split("_"):
        case ["BUSY" | "LOCKED", *_details]:
            return Busy(_("Another program is holding {file}. Try again in a moment.", file=path))
        case ["IOERR", "DELETE"] if os.name == "nt":  # It is the rollback journal that is held.
            return HeldSave(path)
        case ["IOERR" | "READONLY" | "CANTOPEN", *_details] if is_held(path, to_write=True):
            return HeldSave(path)
        case ["FULL"]:
            return FileProblem(_("The disk with {file} is full. Free some space, or save to another place.", file=path))
        case ["IOERR", *_details]:
            return FileProblem(_("The disk with {file} is full, failing or gone. Save to another place.", file=path))
        case ["READONLY", "DBMOVED"]:
            return GoneSave(path)
        case ["READONLY" | "PERM" | "CANTOPEN", *_details]:
            return read_only(path)
        case _:
            return DamagedSave(path, _("The save {file} is damaged.", file=path))
