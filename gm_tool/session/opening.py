"""Finding a session's save by name or path, and starting a new one."""

from pathlib import Path

from gm_tool.core.chance import new_secret
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, suggestion
from gm_tool.session.catalogue import slot_of
from gm_tool.session.events import PresetChosen
from gm_tool.session.presets import read_preset
from gm_tool.session.timeline import first_entry
from gm_tool.storage import backups
from gm_tool.storage.files import is_file, writing
from gm_tool.storage.folders import SAVE_SUFFIX, is_path, list_saves, session_path
from gm_tool.storage.save_file import create_save

STARTING_PRESETS = ("poker", "pressure")


def find_save(reference: str, create: bool = False, seed: int | None = None) -> Path:
    path = session_path(reference)
    if not is_file(path):
        if not create:
            names = [each.stem for each in list_saves()]
            cure = _("It has backups: run `gm-tool recover` on it.") if backups.backups_of(path) else ""
            raise FileProblem(
                _("There is no session called {name}.", name=reference),
                cure or suggestion(reference, names),
            )
        presets = [read_preset(name) for name in STARTING_PRESETS]
        if not is_path(reference, SAVE_SUFFIX):
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
        create_save(
            path,
            new_secret(seed),
            [first_entry([PresetChosen(slot_of(each.game), each) for each in presets])],
        )
    return path
