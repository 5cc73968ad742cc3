"""The pressure test (akcja pod presją)."""

# A save names events by their tags, so these are loaded with the game, though its commands' code is not.
from gm_tool.games.pressure import deck, events, scene_events  # noqa: F401
from gm_tool.games.pressure.game import Pressure

GAME = Pressure()
