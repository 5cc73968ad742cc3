"""Five-card draw poker."""

from gm_tool.games.poker.game import Poker

GAME = Poker()
