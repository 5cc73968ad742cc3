"""All that a policy is given, and what it answers. A card that is not in a `Seat` cannot change a move."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from msgspec import Struct

from gm_tool.core.language.catalog import mark
from gm_tool.core.model.cards import Cards, Holding
from gm_tool.core.model.move import Move
from gm_tool.games.rankings.judge import Dice, Score
from gm_tool.games.rankings.ranking import Ranking
from gm_tool.games.steps.step import Plan


class Wager(NamedTuple):
    is_raise: bool
    size: float
    """As a share of the pot that it met."""
    is_old: bool = False
    """Whether it was made in an earlier round."""


class Rival(Struct, frozen=True):
    up: Cards
    hidden: int
    wagers: tuple[Wager, ...] = ()
    has_moved: bool = False
    """In the present step."""
    drew: int | None = None
    selected: int | None = None
    is_counted: bool = True
    """False if real cards have moved untold, so that `hidden` is a guess."""
    peeked: Holding | None = None
    """Only a cheat has this, until they show."""


class Play(Struct, frozen=True):
    """The game, as far as chances depend on it. One written in Python has a deck and a judge, and no steps."""

    deck: Cards
    strength: Callable[[Sequence[str], Sequence[str], Dice | None], Score]
    ranking: Ranking | None = None
    plan: Plan = ()
    place: int = 0
    """Of the present step in the plan."""


class Purse(Struct, frozen=True):
    pot: int
    """As much of it as this seat can win."""
    bet: int
    high: int
    chips: int | None
    """Wishes have no end."""
    room: int | None
    """What its limit still lets it stake."""
    raises: int = 0
    """In this round, by anyone."""
    must_bring_in: bool = False


class Seat(Struct, frozen=True):
    play: Play
    own: Holding
    rivals: tuple[Rival, ...]
    purse: Purse
    board: Cards = ()
    pile: Cards = ()
    dice: Dice | None = None
    were_doubles: bool = False
    """Whether the last roll for doubles replaced the cards."""
    is_banker: bool = False
    faces_banker: bool = False
    stock: Cards = ()
    """Only a cheat has this."""
    rivals_plan: Plan = ()
    """The steps as the rivals play them. A banker's may differ from a player's."""
    ties_push: bool = False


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
    DOUBLE = mark("With one more card its chance is about {chance}, which is worth twice the stake.")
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
