"""What a policy answers."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from gm_tool.core.language import mark
from gm_tool.core.move import Move


class Reason(Enum):
    VALUE = mark("Its chance of winning is about {chance}, which is worth a bet.")
    BLUFF = mark("A bluff: its chance of winning is only about {chance}.")
    FREE = mark("Its chance of winning is about {chance}, and staying in costs nothing.")
    PRICE = mark("Its chance of winning is about {chance}, and the call needs {price}.")
    LOOSE = mark("Its chance is about {chance} and the call needs {price}, but this style calls anyway.")
    TIGHT = mark("Its chance is about {chance} and the call needs {price}, which is too close for this style.")
    FORCED = mark("The bring-in is forced. Its chance of winning is about {chance}.")
    LIMIT = mark("Staying in would pass its limit. Its chance of winning is about {chance}.")
    STAKE = mark("Its chance against the banker is about {chance}.")
    THROW = mark("It plays to lose. Its chance of winning is about {chance}.")
    BEST_CARDS = mark("That gives its best chance of winning, about {chance}.")
    THUMB = mark("That is the rule of thumb. Its chance of winning is then about {chance}.")
    NO_CHOICE = mark("There is nothing to choose. Its chance of winning is about {chance}.")


class Decision(NamedTuple):
    move: Move
    """It names the cards, even real ones."""
    reason: Reason
    chance: Callable[[], float]
    """Of winning. A move that does not rest on it is spared the sampling, unless someone asks why."""
    price: float = 0
    """The chance at which a call breaks even."""
