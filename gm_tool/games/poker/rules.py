"""Five-card draw's defaults, which also stand in for the keys that a save of version 1.0 lacks."""

from typing import Annotated, Literal

from msgspec import Meta

from gm_tool.core.language.catalog import mark
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.games.steps.plan import StepRules, Steps, WrittenStep


class PokerRules(StepRules, frozen=True):
    deck: Annotated[Literal[32, 36, 52, 54], Meta(description=mark("The cards in the deck; 54 has two jokers"))] = 52
    max_draw: Annotated[int, Meta(ge=0, le=HAND_SIZE, description=mark("The most cards that a player may swap"))] = 5
    steps: Steps = (WrittenStep(deal=5), "bet", WrittenStep(draw=5), "bet")
