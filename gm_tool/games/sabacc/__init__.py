"""Sabacc: Coruscant Shift."""

from gm_tool.core.language.catalog import mark
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.steps.game import StepGame


class Sabacc(StepGame):
    name = "sabacc"
    title = mark("Sabacc: Coruscant Shift")
    rules_type = SabaccRules
    usual_players = range(3, 8)


GAME = Sabacc()
