"""The evening as a run of entries: each event, with all that the books need to know about it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.person import Roster, TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.people.debt_events import Lost, Owed, Voided
from gm_tool.core.people.events import Awarded, ItemMoved
from gm_tool.core.table.hand_events import DebtHeld, HandBegan
from gm_tool.session.history.codec import events_from
from gm_tool.session.history.correction_events import HandFixed, LeftToAward, MatchCorrected, StacksCorrected
from gm_tool.session.history.log import narrated, time_of
from gm_tool.session.history.timeline import Moment

HandKey = tuple[TableId, int]
"""A table, and the number of one of its hands."""


class Entry(NamedTuple):
    event: Event
    before: State
    """It looks at the event's table."""
    position: Position
    """Just after the event."""
    narration: Narration
    at: datetime
    follows: Event | None
    """The event before it, if that was of the same line."""
    corrects: HandKey | None = None
    """The hand whose correction it helps to book."""
    replayed: tuple["Entry", ...] = ()
    """For a `HandFixed`, the hand as it should have gone."""

    @property
    def after(self) -> State:
        return self.position.state

    @property
    def hand(self) -> tuple[int | None, str | None]:
        """The number of the hand that brought it about, if one did, and the name of that hand's table."""
        key, event = self.corrects, self.event
        if isinstance(event, Awarded):
            waiting = self.before.unawarded[event.place_in(self.before)]
            key = waiting.table, waiting.hand
        elif key is None and self.before.hand and not isinstance(event, Owed | Lost | ItemMoved):
            key = event.table, self.before.hand.number
        if key is None:
            return None, None
        table = self.before.tables.get(key[0])
        return key[1], table.name if table else None


def entries_of(moments: Iterable[Moment]) -> Iterator[Entry]:
    starts: dict[HandKey, State] = {}
    for moment in moments:
        corrects = None
        for entry in _entries(moment.events, moment.before, time_of(moment)):
            event = entry.event
            if isinstance(event, HandBegan):
                starts[event.table, event.number] = _table_alone(entry.before)
            if isinstance(event, HandFixed):
                corrects = event.table, event.number
                replayed = _entries(events_from(event.played), starts[corrects], entry.at)
                yield entry._replace(corrects=corrects, replayed=tuple(replayed))
            elif corrects and _may_book_a_difference(event):
                yield entry._replace(corrects=corrects)
            else:
                corrects = None
                yield entry


def _entries(events: Iterable[Event], state: State, at: datetime) -> Iterator[Entry]:
    previous = None
    for event, position, narration in narrated(events, state):
        yield Entry(event, state.at(event.table), position, narration, at, previous)
        state, previous = position.state, event


def _table_alone(state: State) -> State:
    """Enough to tell a hand again from. One is kept for every hand, and a large cast with each would fill memory."""
    seated = Roster({who: state.people[who] for who in state.seats})
    return replace(state, people=seated, debts=(), tables={state.focus: state.table})


def _may_book_a_difference(event: Event) -> bool:
    if isinstance(event, Lost):
        return event.cause == "correction"
    own = StacksCorrected | MatchCorrected | LeftToAward
    return isinstance(event, own | Owed | Voided | DebtHeld | ItemMoved | Awarded)
