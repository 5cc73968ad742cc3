"""Events: what happened, as it is stored."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.report import Result
from gm_tool.core.model.state import State
from gm_tool.core.model.table import FIRST_TABLE

if TYPE_CHECKING:
    from gm_tool.core.model.position import Position


class Narration(Struct, frozen=True):
    """Words about an event, sorted by who may hear them."""

    say: str = ""
    whispers: dict[PersonId, str] = {}
    aside: str = ""
    """For the GM alone."""
    result: Result | None = None


class PlainMove(NamedTuple):
    """A move or a ruling as it could be typed."""

    who: PersonId | None
    """None for the GM's own, such as naming the board."""
    command: str
    """Its English keyword."""
    words: tuple[object, ...] = ()
    is_secret: bool = False
    """Whether the words name hidden cards."""


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type", kw_only=True):
    """A result, with no wording. Its tag, its fields and their defaults are the save format.

    A game's tags start with its name and a dot, so that a save says which game can read it.
    """

    table: TableId = field(default=FIRST_TABLE, name="at")
    """Where it happened. A draft fills it in."""

    def after(self, state: State) -> State:
        """The next state, looking at the event's own table."""
        return self.apply(state.at(self.table))

    def apply(self, state: State) -> State:
        """It consults no rule, so an old save reads the same after a rule is corrected."""
        return state

    def tell(self, position: "Position") -> Narration | str:
        """What to say, given the position just after the event. Plain text is public."""
        return ""

    def as_move(self, before: "Position", later: Sequence["Event"]) -> PlainMove | None:
        """What would make it happen again when a past hand is replayed, if it records someone's choice.

        `later` has the hand's events after this one, since the cards of a move may follow in events of their own.
        """
        return None


class ChanceUsed(Event, frozen=True, tag="chance-used"):
    purpose: str

    def apply(self, state: State) -> State:
        if state.is_of_side_game(self.purpose):
            return replace(state, side_counters=self._counted(state.side_counters))
        return state.with_table(counters=self._counted(state.table.counters))

    def _counted(self, counters: dict[str, int]) -> dict[str, int]:
        return {**counters, self.purpose: counters.get(self.purpose, 0) + 1}


class SentIn(Event, frozen=True, tag="sent-in"):
    """The step is a player's own move, from a phone or a bot."""

    who: PersonId

    def apply(self, state: State) -> State:
        return replace(state, moves_made={**state.moves_made, self.who: state.moves_made.get(self.who, 0) + 1})


class FromDesk(Event, frozen=True, tag="from-desk"):
    """It opens each saved line of a desk other than the main one, and each whose request had an id."""

    desk: str
    request: str = ""
