"""Sabacc: Coruscant Shift."""

from gm_tool.games.sabacc.game import Sabacc

GAME = Sabacc()
