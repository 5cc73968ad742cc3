"""The events with which `fix` books a correction."""

from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import signed
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State, Unawarded
from gm_tool.core.table.carry import with_carried
from gm_tool.core.table.match_events import MatchEnded
from gm_tool.core.table.stacks import with_stack


class HandFixed(Event, frozen=True, tag="hand-fixed"):
    """It changes nothing by itself. The events that follow it book the difference."""

    number: int
    played: list[dict[str, Any]]
    """All the events of the hand as it should have gone, from its `HandBegan` on."""
    gains: dict[PersonId, int] = {}
    for_wishes: bool = False

    def tell(self, position: Position) -> str:
        if not self.gains:
            return _("Hand {number} is corrected.", number=self.number)
        gains = ", ".join(f"{position.name(who)} {signed(gain)}" for who, gain in self.gains.items())
        if self.for_wishes:
            return _("Hand {number} is corrected. In wishes: {gains}.", number=self.number, gains=gains)
        return _("Hand {number} is corrected: {gains}.", number=self.number, gains=gains)


class StacksCorrected(Event, frozen=True, tag="stacks-corrected"):
    changes: dict[PersonId, int]
    carry: dict[PersonId, int] = {}
    for_wishes: bool = False
    of_match: bool = False

    def apply(self, state: State) -> State:
        for who, change in self.changes.items():
            state = with_stack(state, who, change) if self.of_match else state.with_chips_received(who, change)
        return with_carried(state, self.carry, self.for_wishes) if self.carry else state

    def tell(self, position: Position) -> str:
        waiting = [who for who, change in self.changes.items() if change and position.state.playing_at(who) is not None]
        if not waiting:
            return ""
        return _("The chips wait for the end of the hand: {names}.", names=position.names(waiting))


class MatchCorrected(Event, frozen=True, tag="match-corrected"):
    """A finished match's result anew. The events that follow it move the stakes."""

    last_hand: int
    """The number of the match's last hand, which tells it from the table's other matches."""
    result: MatchEnded

    def tell(self, position: Position) -> Narration:
        return self.result.tell(position)


class LeftToAward(Event, frozen=True, tag="left-to-award"):
    thing: Thing
    owner: PersonId
    hand: int

    def apply(self, state: State) -> State:
        return replace(state, unawarded=(*state.unawarded, Unawarded(self.thing, self.owner, self.hand, state.focus)))

    def tell(self, position: Position) -> str:
        return _("The GM must award {thing}, which cannot be split.", thing=self.thing.label)
