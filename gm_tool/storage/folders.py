"""Where sessions, presets and settings are kept."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.limits import NAME, check_name_length
from gm_tool.core.language.refusal import Ambiguous, FileProblem
from gm_tool.core.language.text import CONTROLS, tidy
from gm_tool.storage.files import is_file, user_path, writing

APP = "gm-tool"
IS_WINDOWS = sys.platform == "win32"
SAVE_SUFFIX = ".gm"
BACKUPS_FOLDER = "backups"
SAVES_VARIABLE = "GM_TOOL_SAVES"
# What Windows forbids is refused everywhere, so that a save can travel.
_UNFIT_NAME = r'(?i)[<>:"/\\|?*\t\n]|^[. ]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)'
_RESCUED = r"(?i)-rescued\d*$"


def config_folder() -> Path:
    return user_config_path(APP, appauthor=False)


def data_folder() -> Path:
    """The Microsoft Store's Python hides what it writes under AppData, and takes it along when it is removed."""
    return Path.home() / "Saved Games" / APP if IS_WINDOWS else user_data_path(APP, appauthor=False)


def data_folders() -> list[Path]:
    """With the one that earlier versions wrote to on Windows, and the Store's stand-ins for that."""
    if not IS_WINDOWS:
        return [data_folder()]
    former = user_data_path(APP, appauthor=False)
    redirected = former.parent.glob(f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{APP}")
    return [data_folder(), former, *sorted(redirected)]


def rescue_folder() -> Path:
    """Where an evening goes when its own folder cannot take it."""
    return rescue_folders()[0]


def rescue_folders() -> list[Path]:
    return [folder / "rescued" for folder in data_folders()]


def _each_once(paths: Iterable[Path]) -> list[Path]:
    """Two paths may lead to one file, through a link or the Store's redirection."""
    return list({path.resolve(): path for path in paths}.values())


def make_folder(folder: Path) -> Path:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def is_rescue(name: str) -> bool:
    return re.search(_RESCUED, name) is not None


def _first_name(save: Path) -> str:
    """Without what a rescue added, and short enough to take that."""
    return re.sub(_RESCUED, "", save.stem)[: NAME - len("-rescued99")]


def rescue_name(save: Path) -> str:
    taken = {path.stem.casefold() for path in (save, *rescues_of(save))}
    names = (f"{_first_name(save)}-rescued{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken) + SAVE_SUFFIX


def rescues_of(save: Path) -> list[Path]:
    """The other saves that are named as this one's rescued evening would be, the most recently changed first."""
    folders = dict.fromkeys((save.parent.absolute(), *rescue_folders()))
    saves = (path for folder in folders for path in files_in(folder, SAVE_SUFFIX) if path != save.absolute())
    return _latest_first(
        path for path in saves if is_rescue(path.stem) and is_same_name(_first_name(path), _first_name(save))
    )


def is_same_name(one: str, other: str) -> bool:
    """Letter case is ignored on every system, as it is on Windows and macOS."""
    return tidy(one).casefold() == tidy(other).casefold()


def save_folders() -> list[Path]:
    """Where named sessions are sought. New ones are made in the first."""
    if chosen := os.environ.get(SAVES_VARIABLE):
        return [user_path(chosen)]
    folders = [Path("saves")] if Path("saves").is_dir() else []
    return _each_once([*folders, *(folder / "saves" for folder in data_folders())])


def is_path(reference: str, *suffixes: str) -> bool:
    return "/" in reference or os.sep in reference or reference.lower().endswith(suffixes)


def session_path(reference: str) -> Path:
    """The file of a session that is given by name or by path. It may not exist yet."""
    if is_path(reference, SAVE_SUFFIX):
        return _given_path(reference)
    check_name_length(reference)
    if re.search(_UNFIT_NAME, reference) or CONTROLS.search(reference):
        raise FileProblem(
            _("{name} cannot name a session. Use letters, digits, spaces and dashes.", name=repr(reference))
        )
    candidates = [_named(folder, reference) for folder in save_folders()]
    found = _each_once(filter(is_file, candidates))
    if len(found) > 1:
        raise Ambiguous(
            _(
                "There are two sessions called {name}: {first} and {second}.",
                name=reference,
                first=found[0],
                second=found[1],
            ),
            _("Give the path of the one that you mean."),
        )
    if not found and is_rescue(reference):
        found = list(filter(is_file, (_named(folder, reference) for folder in rescue_folders())))
    return (found or candidates)[0]


def _named(folder: Path, name: str) -> Path:
    exact = folder / (name + SAVE_SUFFIX)
    alike = (path for path in files_in(folder, SAVE_SUFFIX) if is_same_name(path.stem, name))
    return exact if is_file(exact) else next(alike, exact)


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Without hidden files, such as the `._NAME` that macOS leaves on a memory stick."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() in suffixes and path.name[0] != ".")
    except OSError:
        return []


def _given_path(reference: str) -> Path:
    path = user_path(reference)
    if path.suffix.lower() != SAVE_SUFFIX and not is_file(path):
        raise FileProblem(_("A session's name has no slashes, and a path to one ends in .gm: {path}", path=reference))
    return path


def list_saves() -> list[Path]:
    """The most recently changed first."""
    folders = (*save_folders(), *rescue_folders())
    return _latest_first(path for folder in folders for path in files_in(folder, SAVE_SUFFIX))


def _latest_first(paths: Iterable[Path]) -> list[Path]:
    changed = {}
    for path in _each_once(filter(is_file, paths)):
        with suppress(OSError):
            changed[path] = path.stat().st_mtime
    return sorted(changed, key=changed.__getitem__, reverse=True)
