"""The steps of a save as states, and the moves along them: a new step, undo and redo."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.core.model.draft import Actor, UndoneLine
from gm_tool.core.model.event import Event, FromDesk, SentIn
from gm_tool.core.model.state import State
from gm_tool.core.model.table import FIRST_TABLE, MAIN_DESK
from gm_tool.session.history.codec import decode_events, decode_state, encode_events, encode_state
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.save_file import SaveFile

SNAPSHOT_EVERY = 32
RECENT = 24
"""So many steps are always at hand, for the log on the screen."""
MOST_KEPT = 96


class Moment(NamedTuple):
    entry: Entry
    events: Sequence[Event]
    before: State
    after: State

    @property
    def desk(self) -> str:
        return desk_of(self.events)

    @property
    def sender(self) -> SentIn | None:
        """The mark of a player's own move, from a phone or a bot."""
        return next((event for event in self.events[:2] if isinstance(event, SentIn)), None)


class Undo(NamedTuple):
    """An `undo` that no `redo` has taken back."""

    row: Entry
    undone: Entry
    line: UndoneLine

    @property
    def desk(self) -> str:
        return desk_of(decode_events(self.row.events))


class Redone(Event, frozen=True, tag="redone"):
    """What a `redo` row holds: the row of the undo that it takes back."""

    undo: int


def desk_of(events: Sequence[Event]) -> str:
    return events[0].desk if events and isinstance(events[0], FromDesk) else MAIN_DESK


def signed_by(actor: Actor, events: Sequence[Event] = ()) -> Sequence[Event]:
    if actor.desk == MAIN_DESK and not actor.request:
        return events
    return [FromDesk(actor.desk, actor.request), *events]


def first_entry(events: Sequence[Event]) -> Entry:
    return Entry(1, "step", 1, None, None, 0, int(time.time()), "", encode_events(events))


def played(events: Sequence[Event], state: State) -> State:
    """Between steps, a state looks at its first table."""
    for event in events:
        state = event.after(state)
    return state.at(FIRST_TABLE)


def _play(entry: Entry, before: State) -> Moment:
    events = decode_events(entry.events)
    return Moment(entry, events, before, played(events, before))


class Timeline:
    def __init__(self, save: SaveFile) -> None:
        self.save = save
        self.last = save.last()
        """The journal's last row, as far as this program knows."""
        self._unsaved_snapshot: Moment | None = None
        self._undos: dict[int, Undo] = {}
        self._undos_read_to = 0
        self.recent = self._load(self.last.head)

    @property
    def state(self) -> State:
        return self.recent[-1].after

    def catch_up(self, wait: bool = True) -> bool:
        """Follow what other programs have written. True if there was anything."""
        last = self.save.last(wait)
        if last == self.last:
            return False
        if last.id <= self.last.id or self.save.entry(self.last.id) != self.last:
            raise FileProblem(_("{file} was replaced by another save. Open it anew.", file=self.save.path))
        self.adopt(last)
        return True

    def adopt(self, last: Entry, moment: Moment | None = None) -> None:
        """Move to a row that is on the disk. `moment` spares the replay of a step that was just decided."""
        known = next((place for place, each in enumerate(self.recent) if each.entry.id == last.head), None)
        if known is not None and (known >= RECENT or not self.recent[0].entry.depth):
            while len(self.recent) > known + 1:
                self.recent.pop()
        elif (entry := last if moment else self.save.entry(last.head)).parent == self.recent[-1].entry.id:
            self.recent.append(moment or _play(entry, self.state))
        else:
            self.recent = self._load(last.head)
        self.last = last
        if moment and last.depth % SNAPSHOT_EVERY == 0:
            self._unsaved_snapshot = moment

    def write_line(self, line: str, events: Sequence[Event], after: State) -> Moment:
        """Like the two below, this needs a transaction, and its entry is to be adopted once that has ended."""
        head, new = self.recent[-1].entry, self.last.id + 1
        entry = Entry(new, "step", new, None, head.id, head.depth + 1, int(time.time()), line, encode_events(events))
        self.save.append(entry)
        return Moment(entry, events, self.state, after.at(FIRST_TABLE))

    def write_undo(self, undone: Entry, later: Sequence[Entry], actor: Actor) -> Entry:
        """The `later` steps are written anew, as if the undone one had never been."""
        assert undone.parent is not None
        first, head, depth, rows = self.last.id + 1, undone.parent, undone.depth - 1, []
        for new, step in enumerate(later, first):
            rows.append(step._replace(id=new, head=new, redo=first, parent=head, depth=depth + 1))
            head, depth = new, depth + 1
        entry = Entry(
            first + len(rows), "undo", head, first, None, depth, int(time.time()), "", encode_events(signed_by(actor))
        )
        self.save.append(*rows, entry)
        return entry

    def is_on_top(self, undo: Undo) -> bool:
        """Whether the evening stands just where that undo left it."""
        return self.last.redo == undo.row.redo

    def write_redo(self, undo: Undo, actor: Actor) -> Entry:
        """If other lines have come since the undo, the step is written anew after them."""
        new, now, mark = self.last.id + 1, int(time.time()), encode_events(signed_by(actor, [Redone(undo.row.id)]))
        if self.is_on_top(undo):
            before = self._before(undo.row)
            rows = [Entry(new, "redo", before.head, before.redo, None, before.depth, now, "", mark)]
        else:
            depth = self.last.depth + 1
            copy = undo.undone._replace(id=new, head=new, redo=new, parent=self.last.head, depth=depth)
            rows = [copy, Entry(new + 1, "redo", new, None, None, depth, now, "", mark)]
        self.save.append(*rows)
        return rows[-1]

    def _before(self, undo: Entry) -> Entry:
        """The last row before that undo and the steps that it copied."""
        return self.save.entry((undo.redo or undo.id) - 1)

    def undos(self) -> list[Undo]:
        """Every one in the journal that still stands, the oldest first."""
        if self.last.id > self.last.depth + 1 and self._undos_read_to < self.last.id:
            for row in self.save.undos(self._undos_read_to):
                if row.id <= self.last.id:
                    self._follow_undo(row)
        self._undos_read_to = self.last.id
        return list(self._undos.values())

    def _follow_undo(self, row: Entry) -> None:
        if row.kind == "redo":
            # Before format 3, a redo could only take back the latest undo.
            named = (event.undo for event in decode_events(row.events) if isinstance(event, Redone))
            self._undos.pop(next(named, max(self._undos, default=0)), None)
            return
        undone, first = self.save.entry(self._before(row).head), self.save.entry(row.redo or row.id)
        while first.kind == "step" and undone.parent not in (None, first.parent):
            undone = self.save.entry(undone.parent or 0)
        before = cache(partial(self.state_at, undone.parent or 1))
        self._undos[row.id] = Undo(row, undone, UndoneLine(decode_events(undone.events), before))

    def undone_lines(self) -> list[UndoneLine]:
        return [undo.line for undo in self.undos()]

    def state_at(self, step: int) -> State:
        """After that step, whether or not it still stands."""
        known = next((moment for moment in self.recent if moment.entry.id == step), None)
        return (known or self._load(step)[-1]).after

    def keep_snapshot(self) -> None:
        """Store the snapshot that is due, if any. It is apart from the step, so nobody waits for it."""
        if moment := self._unsaved_snapshot:
            self._unsaved_snapshot = None
            self.save.keep_snapshot(moment.entry, encode_state(moment.after))

    def _load(self, head: int) -> deque[Moment]:
        """Replay from the nearest sound snapshot that leaves enough recent steps."""
        state, entries = None, [self.save.entry(head)]
        while state is None and (parent := entries[-1].parent) is not None:
            earlier = self.save.entry(parent)
            has_snapshot = earlier.depth % SNAPSHOT_EVERY == 0 and len(entries) > RECENT
            if has_snapshot and (snapshot := self.save.snapshot(earlier)):
                state = decode_state(snapshot)
            if state is None:
                entries.append(earlier)
        moments: deque[Moment] = deque(maxlen=MOST_KEPT)
        for to_come, entry in reversed(list(enumerate(entries))):
            moments.append(_play(entry, moments[-1].after if moments else state or State()))
            if entry.depth and entry.depth % SNAPSHOT_EVERY == 0 and to_come > RECENT:
                self._unsaved_snapshot = moments[-1]
        return moments

    def latest_first(self) -> Iterator[Moment]:
        """Every step that has not been undone. Older ones are replayed only as they are asked for."""
        moments = list(self.recent)
        yield from reversed(moments)
        while (parent := moments[0].entry.parent) is not None:
            moments = list(self._load(parent))
            yield from reversed(moments)

    def history(self) -> Iterator[Moment]:
        """Every step that has not been undone, from the first."""
        last = self.last
        entries = {entry.id: entry for entry in self.save.entries() if entry.kind == "step"}
        chain = [entries[last.head]]
        while (parent := chain[-1].parent) is not None:
            chain.append(entries[parent])
        state = State()
        for entry in reversed(chain):
            moment = _play(entry, state)
            state = moment.after
            yield moment
