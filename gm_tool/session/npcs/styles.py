"""Styles by name or path."""

from functools import cache
from pathlib import Path

import gm_tool
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal, suggestion
from gm_tool.core.language.text import shorten
from gm_tool.core.language.vocabulary import in_english, keyword, local
from gm_tool.core.model.person import Style
from gm_tool.storage.files import plain_path, user_path
from gm_tool.storage.presets.files import is_preset_path

DEFAULT_STYLE = keyword("sharp")
STYLES = (DEFAULT_STYLE, keyword("careful"), keyword("bold"), keyword("novice"), keyword("generous"), keyword("cheat"))


def _shipped_file(name: str) -> Path:
    return Path(gm_tool.__file__).parent / "npc" / "styles" / f"{name}.yaml"


@cache
def shipped_style(name: str) -> Style:
    return _read(_shipped_file(name))


def _read(path: Path) -> Style:
    from gm_tool.storage.presets.styles import read_style  # On demand, as it needs PyYAML.

    if path == _shipped_file(DEFAULT_STYLE):
        return read_style(path, lambda _name: Style())
    return read_style(path, lambda name: shipped_style(shipped_name(name or DEFAULT_STYLE)))


def shipped_name(typed: str) -> str:
    name = in_english(typed, STYLES)
    if name not in STYLES:
        raise Illegal(_("There is no style called {name}.", name=shorten(typed)), suggestion(typed, STYLES, local))
    return name


def is_style_file(reference: str) -> bool:
    return is_preset_path(reference)


def find_style(reference: str) -> tuple[str, Style]:
    """What it is called, and its numbers."""
    if is_style_file(reference):
        path = user_path(plain_path(reference))
        return path.stem, _read(path)
    name = shipped_name(reference)
    return name, shipped_style(name)
