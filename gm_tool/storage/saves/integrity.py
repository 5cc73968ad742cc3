"""Whether a save is sound, and which evening it holds."""

from contextlib import closing, suppress
from pathlib import Path

from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.files import is_file
from gm_tool.storage.saves.errors import GoneSave, ReplacedSave
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.save_file import SaveFile


def reaches(save: SaveFile, secret: bytes, last: Entry) -> bool:
    return save.secret == secret and save.last().id >= last.id and save.entry(last.id) == last


def is_continuation(later: SaveFile, earlier: SaveFile) -> bool:
    return reaches(later, earlier.secret, earlier.last())


def check_holds(path: Path, secret: bytes, last: Entry) -> None:
    """Refuses unless the file at `path` is sound, and has the evening at least as far as `last`."""
    if not is_file(path):
        raise GoneSave(path)
    with closing(SaveFile(path, read_only=True)) as save:
        save.verify()
        if not reaches(save, secret, last):
            raise ReplacedSave(path)


def is_sound(path: Path) -> bool:
    with suppress(FileProblem), closing(SaveFile(path, read_only=True)) as save:
        save.verify()
        return True
    return False
