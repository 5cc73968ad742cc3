"""The pressure test (akcja pod presją)."""

from gm_tool.games.pressure.game import Pressure

GAME = Pressure()
