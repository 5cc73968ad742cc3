"""Five-card draw poker."""

from gm_tool.core.language.catalog import mark
from gm_tool.games.poker.rules import PokerRules
from gm_tool.games.steps.game import StepGame


class Poker(StepGame):
    name = "poker"
    title = mark("Five-card draw")
    rules_type = PokerRules
    usual_players = range(2, 11)


GAME = Poker()
