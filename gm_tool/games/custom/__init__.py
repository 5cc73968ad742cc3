"""Any game that a preset writes out in steps."""

from gm_tool.core.language.catalog import mark
from gm_tool.games.steps.game import StepGame
from gm_tool.games.steps.plan import StepRules


class Custom(StepGame):
    name = "custom"
    title = mark("A game of your own")
    rules_type = StepRules


GAME = Custom()
