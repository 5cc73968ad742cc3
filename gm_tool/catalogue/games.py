"""Finding games: those that ship, and folders in the user's own `games` folder."""

import importlib
import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from gm_tool import games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal, suggestion
from gm_tool.core.language.text import shorten
from gm_tool.core.model.command import Command
from gm_tool.core.model.game import Game, SideGame, TableGame
from gm_tool.core.model.position import Position
from gm_tool.core.model.rules import Rules
from gm_tool.core.model.state import TABLE_SLOT, State
from gm_tool.core.model.table import Preset, Shown
from gm_tool.storage.folders import config_folder

GAMES_VARIABLE = "GM_TOOL_GAMES"
SHIPPED = Path(games.__file__).parent
CUSTOM = "custom"
SHARED_BY_GAMES = ("rankings", "steps")


def _games_in(folder: Path) -> list[str]:
    return sorted(path.parent.name for path in folder.glob("*/__init__.py"))


@cache
def shipped_games() -> list[str]:
    """The one that has no rules until a preset writes them comes last."""
    names = [name for name in _games_in(SHIPPED) if name not in SHARED_BY_GAMES]
    return sorted(names, key=lambda name: name == CUSTOM)


def _own_folder() -> Path:
    """Never one beside a preset or a save: opening someone's file must not run their code."""
    return Path(os.environ.get(GAMES_VARIABLE) or config_folder() / "games")


def displaces_ours(name: str) -> bool:
    """Version 1.0 left these names free, so a user's game may have one, and keeps it."""
    return name in (CUSTOM, *SHARED_BY_GAMES) and name in _games_in(_own_folder())


@cache
def find_game(name: str) -> Game[Any]:
    game: Game[Any] = _module_of(name).GAME
    return game


def _module_of(name: str) -> ModuleType:
    if displaces_ours(name):
        return _import_apart(name)
    if name not in shipped_games():
        own = _games_in(_own_folder())
        if name not in own:
            cure = suggestion(name, shipped_games() + own)
            raise Illegal(_("There is no game called {name}.", name=shorten(name)), cure)
        games.__path__.append(str(_own_folder()))
    return importlib.import_module(f"{games.__name__}.{name}")


def _import_apart(name: str) -> ModuleType:
    package = ModuleType(f"{games.__name__}.users")
    package.__path__ = [str(_own_folder())]
    sys.modules[package.__name__] = package
    return importlib.import_module(f"{package.__name__}.{name}")


def shipped_commands() -> list[Command]:
    """Of every game that ships, whether it is in play or not."""
    return list({each.name: each for name in shipped_games() for each in find_game(name).commands}.values())


def rules_type_of(name: str) -> type[Rules]:
    rules_type: type[Rules] = find_game(name).rules_type
    return rules_type


def slot_of(game: str) -> str:
    return game if isinstance(find_game(game), SideGame) else TABLE_SLOT


def side_games(state: State) -> list[SideGame[Any]]:
    found = (find_game(name) for name in state.side_chosen)
    return [game for game in found if isinstance(game, SideGame)]


def table_game(preset: Preset) -> TableGame[Any]:
    """With the phases and the commands that these rules give it."""
    return find_game(preset.game).as_table_game().for_preset(preset)


def games_in_play(state: State) -> list[Game[Any]]:
    return [table_game(state.table_preset), *side_games(state)]


def slot_in_play(position: Position) -> str:
    """That of the game whose rules the GM most likely wants."""
    is_for_tests = position.state.shown is not Shown.HAND
    waiting = (game.name for game in side_games(position.state) if is_for_tests or game.prompt(position))
    return next(waiting, TABLE_SLOT)
