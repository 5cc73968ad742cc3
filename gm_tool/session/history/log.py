"""The record of the evening, told anew in the current language for one viewer."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from gm_tool.catalogue.games import find_game
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, State
from gm_tool.core.model.table import MAIN_DESK
from gm_tool.session.history.dependencies import tables_of
from gm_tool.session.history.timeline import Moment
from gm_tool.session.reply import Reply


class LogEntry(NamedTuple):
    at: datetime
    told: Reply
    line: str
    """What was typed. Only the GM gets it, since it may name hidden cards."""
    tables: tuple[str, ...] = ()
    """Where it happened, once there is more than one table."""
    desk: str = MAIN_DESK
    """Who sent it, for the GM. The main desk has no name, so a GM who works alone never sees one."""

    @property
    def place(self) -> str:
        parts = " · ".join(filter(None, [", ".join(self.tables), self.desk]))
        return f"[{parts}] " if parts else ""

    @property
    def is_empty(self) -> bool:
        return not (self.told.say or self.told.whispers or self.told.aside)

    def as_json(self) -> dict[str, Any]:
        told = {key: value for key, value in self.told.as_json().items() if key != "ok"}
        known = {"line": self.line, "tables": self.tables, "desk": self.desk}
        return {"time": self.at.isoformat(), **told, **{key: value for key, value in known.items() if value}}


def time_of(moment: Moment) -> datetime:
    return datetime.fromtimestamp(moment.entry.at).astimezone()


def retell(moment: Moment) -> Iterator[tuple[Event, Position, Narration]]:
    return narrated(moment.events, moment.before)


def narrated(events: Iterable[Event], state: State) -> Iterator[tuple[Event, Position, Narration]]:
    """Each event, with the position just after it and its words."""
    for event in events:
        state = event.after(state)
        position = Position(state, find_game)
        told = event.tell(position)
        yield event, position, Narration(told) if isinstance(told, str) else told


def log_entry(moment: Moment, viewer: PersonId) -> LogEntry:
    narrations = (narration for _event, _position, narration in retell(moment))
    told = Reply.of(narrations, Position(moment.after, find_game), viewer)
    line, desk = (moment.entry.line, moment.desk) if viewer == GM else ("", MAIN_DESK)
    return LogEntry(time_of(moment), told, line, _table_names(moment), desk)


def _table_names(moment: Moment) -> tuple[str, ...]:
    tables = {**moment.before.tables, **moment.after.tables}
    return (
        tuple(tables[number].name for number in sorted(tables_of(moment)) if number in tables)
        if len(tables) > 1
        else ()
    )


def log_of(moments: Iterable[Moment], viewer: PersonId) -> Iterator[LogEntry]:
    """A step that the viewer may know nothing of leaves no trace."""
    return (entry for moment in moments if not (entry := log_entry(moment, viewer)).is_empty)
