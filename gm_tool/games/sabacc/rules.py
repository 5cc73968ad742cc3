"""Sabacc's preset keys."""

from typing import Annotated

from msgspec import Meta

from gm_tool.core.cards import HAND_SIZE
from gm_tool.core.language import mark
from gm_tool.core.rules import Ante, Stakes, TableRules

FARTHEST_TARGET = 100


class SabaccRules(TableRules, frozen=True):
    stakes: Stakes = "wishes"
    ante: Ante = 1
    gold_die: Annotated[
        tuple[Annotated[int, Meta(ge=-FARTHEST_TARGET, le=FARTHEST_TARGET)], ...],
        Meta(min_length=1, max_length=100, description=mark("The faces of the die that gives the target")),
    ] = (0, 0, 5, -5, 10, -10)
    min_selection: Annotated[
        int, Meta(ge=0, le=HAND_SIZE, description=mark("The fewest cards that a player must set aside"))
    ] = 1
