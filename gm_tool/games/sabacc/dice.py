"""Coruscant Shift's dice, by its rules alone."""

from gm_tool.core.chance import Chance
from gm_tool.games.sabacc import GAME
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.steps.dice import thrown
from gm_tool.games.steps.parts import Roll

SUITS = GAME.ranking.deck.suit_names


def throw(chance: Chance, rules: SabaccRules) -> Roll:
    return thrown(chance, GAME.under(rules))
