"""How far a new session has been set up, and the games that it could be for."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from gm_tool.catalogue.games import find_game, slot_of
from gm_tool.catalogue.presets import read_preset, title_of
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.state import TABLE_SLOT
from gm_tool.session.events import PresetChosen
from gm_tool.session.session import Session
from gm_tool.storage.presets.files import named_presets
from gm_tool.storage.presets.shipped import local_name

FOREMOST = ("poker", "sabacc", "pressure")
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
    if len(state.people) or state.side_parts or len(state.tables) > 1 or latest.entry.depth > MOST_STEPS_OF_SETTING_UP:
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
        with suppress(Refusal):
            presets.append(read_preset(name))
    presets.sort(key=lambda preset: preset.name not in FOREMOST and not preset.values.get("title"))
    return [Playable(local_name(each.name), title_of(each), slot_of(each.game) == TABLE_SLOT) for each in presets]
