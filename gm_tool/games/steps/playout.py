"""One player's cards as an NPC imagines them going through the steps, with no betting."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, Protocol

from gm_tool.core.model.cards import Card, Cards, Holding, without
from gm_tool.core.model.move import Move, Option
from gm_tool.games.rankings.heuristic import Heuristic

Stock = Iterator[Card]


class Playout(Protocol):
    """What a step may use to play a hand on."""

    seen: Cards
    """The board as it lies now."""
    random: Random

    @property
    def heuristic(self) -> Heuristic: ...


Start = Callable[[Playout, Stock], Holding]


class Candidate(NamedTuple):
    """A move that an NPC may weigh, with the cards that it leads to."""

    move: Move
    start: Start
    is_certain: bool = False
    """Whether it takes no unknown card."""
    stakes: int = 1
    """How many times the present stake is then won or lost."""


class Situation(NamedTuple):
    """What an NPC knows as it chooses cards."""

    own: Holding
    options: Sequence[Option]
    heuristic: Heuristic
    board: Cards
    top: Card | None
    """Of the discard pile, if it is known."""
    plays_best: bool
    """Whether it wants the best final hand from this very choice, and has not looked at the stock."""


MOST_CANDIDATES = 32


def certain(move: Move, holding: Holding) -> Candidate:
    return Candidate(move, lambda _playout, _stock: holding, is_certain=True)


def take(stock: Stock, count: int) -> Cards:
    return tuple(islice(stock, count))


def without_cards(holding: Holding, gone: Cards, new: Cards = ()) -> Holding:
    loose, fixed, has_selected = holding
    return Holding(without(loose, gone) + new, fixed and without(fixed, without(gone, loose)), has_selected)


def with_selection(holding: Holding, chosen: Cards) -> Holding:
    if holding.has_selected:
        return Holding((), holding.fixed + chosen, has_selected=True)
    return Holding(without(holding.cards, chosen), chosen, has_selected=True)
