"""The choices that outlive a session: language, theme and plain ASCII, and the table that was left."""

from contextlib import suppress
from pathlib import Path

import msgspec

from gm_tool.core.language.refusal import Refusal
from gm_tool.storage.files import write_whole
from gm_tool.storage.folders import config_folder


class Preferences(msgspec.Struct, frozen=True, omit_defaults=True):
    language: str | None = None
    theme: str | None = None
    ascii: bool = False
    tables: dict[str, int] = {}
    """By the address of the save."""


def _path() -> Path:
    return config_folder() / "preferences.json"


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Preferences)
    except (OSError, ValueError):
        return Preferences()


def remember(**choices: object) -> None:
    # A choice that cannot be stored still holds for this run, which is all that play needs.
    with suppress(OSError, Refusal):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(), msgspec.json.encode(msgspec.structs.replace(load_preferences(), **choices)))
