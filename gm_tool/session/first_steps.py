"""How far a new session has been set up, and the games that it could be for."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from gm_tool.catalogue.games import find_game, slot_of
from gm_tool.catalogue.presets import read_preset, title_of
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.state import TABLE_SLOT
from gm_tool.core.model.table import Preset
from gm_tool.session.events import PresetChosen
from gm_tool.session.session import Session
from gm_tool.storage.presets.files import is_own_name, named_presets
from gm_tool.storage.presets.shipped import local_name

FOREMOST = ("poker", "sabacc", "pressure")
# These variants keep their game's title on the sheet and the screen, which would not tell them apart in a menu.
MENU_TITLES = {
    "poker-32": mark("Five-card draw, 32 cards"),
    "poker-36": mark("Five-card draw, 36 cards"),
    "poker-54": mark("Five-card draw with jokers"),
    "sabacc-chips": mark("Sabacc for chips"),
}
# The plain rules offer its actions when a fight begins, so a menu needs only one entry for pressure tests.
UNLISTED = ("pressure-fight",)
MOST_STEPS_OF_SETTING_UP = 10


class Stage(Enum):
    GAME = auto()
    PEOPLE = auto()
    PLAY = auto()


class Playable(NamedTuple):
    name: str
    """As it is typed in the current language."""
    title: str
    is_dealt: bool


def stage_of(session: Session) -> Stage:
    """Someone who begins with a test, or with a second table, needs no leading."""
    state, latest = session.state, session.timeline.recent[-1]
    has_tested = state.side_parts or state.table.side_parts or state.scene
    if len(state.people) or has_tested or len(state.tables) > 1 or latest.entry.depth > MOST_STEPS_OF_SETTING_UP:
        return Stage.PLAY
    moments = list(session.timeline.recent)[1:]
    is_chosen = any(isinstance(event, PresetChosen) for moment in moments for event in moment.events)
    return Stage.PEOPLE if is_chosen else Stage.GAME


def most_players(game: Playable) -> int:
    preset = read_preset(game.name)
    return find_game(preset.game).as_table_game().for_preset(preset).usual_players[-1]


def playable() -> list[Playable]:
    """The three main games, then the other games, then the variants. A broken preset is left out."""
    presets = []
    for name in dict.fromkeys([*FOREMOST, *named_presets()]):
        if name in UNLISTED and not is_own_name(name):
            continue
        with suppress(Refusal):
            presets.append(read_preset(name))
    presets.sort(key=lambda preset: preset.name not in FOREMOST and not preset.values.get("title"))
    return [Playable(local_name(each.name), _title(each), slot_of(each.game) == TABLE_SLOT) for each in presets]


def _title(preset: Preset) -> str:
    is_variant = preset.name in MENU_TITLES and not is_own_name(preset.name)
    return _(MENU_TITLES[preset.name]) if is_variant else title_of(preset)
