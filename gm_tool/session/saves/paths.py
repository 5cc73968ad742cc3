"""Finding a session's save by name or path, starting a new one, and naming the files that the screen writes."""

from itertools import count
from pathlib import Path

from gm_tool.catalogue.games import slot_of
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, suggestion
from gm_tool.core.model.chance import new_secret
from gm_tool.session.events import PresetChosen
from gm_tool.session.history.timeline import first_entry
from gm_tool.storage.files import is_file, user_path
from gm_tool.storage.folders import SAVE_SUFFIX, is_path, list_saves, make_folder, rescues_of, session_path
from gm_tool.storage.saves.backups import backups_of
from gm_tool.storage.saves.errors import as_argument
from gm_tool.storage.saves.save_file import create_save

__all__ = ["SAVE_SUFFIX", "list_saves", "session_path", "unused_path"]


def unused_path(stem: str, suffix: str) -> Path:
    """Nothing is overwritten from the screen."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(path for name in names if not is_file(path := user_path(name).absolute()))


STARTING_PRESETS = ("poker", "pressure")


def find_save(reference: str, create: bool = False, seed: int | None = None) -> Path:
    path = session_path(reference)
    if is_file(path):
        return path
    if not create:
        raise FileProblem(_("There is no session called {name}.", name=reference), _cure_for_missing(reference, path))
    presets = [read_preset(name) for name in STARTING_PRESETS]
    if not is_path(reference, SAVE_SUFFIX):
        make_folder(path.parent)
    create_save(path, new_secret(seed), [first_entry([PresetChosen(slot_of(each.game), each) for each in presets])])
    return path


def _cure_for_missing(reference: str, path: Path) -> str:
    if rescues := rescues_of(path):
        return _("Its evening was rescued as {name}.", name=rescues[0].stem)
    if backups_of(path):
        return _("It has backups: run `gm-tool recover` on it.")
    return suggestion(reference, [each.stem for each in list_saves()])


def remark_on_starting(reference: str) -> str:
    """For where nobody can be asked: a script that deletes its save to start afresh must go on working."""
    path = session_path(reference)
    if is_file(path) or not backups_of(path, anywhere=False):
        return ""
    return _(
        "The save of {name} is gone, so a new evening begins. To get the old one back: gm-tool recover {reference}",
        name=path.stem,
        reference=as_argument(reference),
    )
