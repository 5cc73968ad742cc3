"""What the steps add to a hand's state."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.cards import Cards, without
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import Part, State
from gm_tool.games.rankings.judge import Dice


class Roll(Struct, frozen=True):
    """The dice that the ranking looks at."""

    target: int | None = None
    suit: str = ""

    @property
    def dice(self) -> Dice:
        return Dice(self.target, self.suit)


class Progress(Part, frozen=True, tag="custom"):
    roll: Roll | None = None
    pips: tuple[int, ...] = ()
    """The two ordinary dice, as they last fell."""
    drew: dict[PersonId, int] = {}
    selected: dict[PersonId, Cards] = {}
    have_hit: tuple[PersonId, ...] = ()
    """Who has taken a card in a `hit`, and so may no longer double."""


def with_progress(state: State, **changes: Any) -> State:
    return state.with_part(replace(state.part(Progress), **changes))


def with_moved(state: State, who: PersonId) -> State:
    return state.with_hand(moved=(*state.current_hand.moved, who))


def unselected(state: State, who: PersonId) -> Cards:
    return without(state.current_hand.piles.held[who], state.part(Progress).selected.get(who, ()))
