"""The steps of a save as states, and the moves along them: a new step, undo and redo."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, Illegal
from gm_tool.core.model.event import Event
from gm_tool.core.model.state import State
from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.session.history.codec import decode_events, decode_state, encode_events, encode_state
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.save_file import SaveFile

SNAPSHOT_EVERY = 32
RECENT = 24
"""So many steps are always at hand, for the log on the screen."""
MOST_KEPT = 96
ROWS_REMEMBERED = 1000
"""So far back, the cards of undone steps count as seen."""


class Moment(NamedTuple):
    entry: Entry
    events: Sequence[Event]
    before: State
    after: State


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
        self._late_rows: deque[Entry] = deque(maxlen=ROWS_REMEMBERED)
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

    def moment_to_redo(self) -> Moment:
        step, undo = self.save.entry(self._before_undo().head), self.save.entry(self.last.redo or 0)
        if undo.kind == "undo":
            return _play(step, self.state)
        assert undo.parent is not None
        while step.parent is not None and step.parent != undo.parent:
            step = self.save.entry(step.parent)
        return _play(step, self._load(undo.parent)[-1].after)

    def write_undo(self, undone: Entry, later: Sequence[Entry] = ()) -> Entry:
        """The `later` steps are written anew, as if the undone one had never been."""
        assert undone.parent is not None
        first, head, depth, rows = self.last.id + 1, undone.parent, undone.depth - 1, []
        for new, step in enumerate(later, first):
            rows.append(step._replace(id=new, head=new, redo=first, parent=head, depth=depth + 1))
            head, depth = new, depth + 1
        entry = Entry(first + len(rows), "undo", head, first, None, depth, int(time.time()))
        self.save.append(*rows, entry)
        return entry

    def write_redo(self) -> Entry:
        before = self._before_undo()
        entry = Entry(self.last.id + 1, "redo", before.head, before.redo, None, before.depth, int(time.time()))
        self.save.append(entry)
        return entry

    def _before_undo(self) -> Entry:
        """A redo returns to where things stood just before the undo that it takes back."""
        if self.last.redo is None:
            raise Illegal(_("There is nothing to redo. `redo` takes back an `undo`, until a new step is made."))
        return self.save.entry(self.last.redo - 1)

    def lately_undone(self) -> list[Sequence[Event]]:
        """The events of each such step, the oldest first."""
        if self.last.id == self.last.depth + 1:
            return []
        known = self._late_rows[-1].id if self._late_rows else 0
        self._late_rows.extend(self.save.entries(max(known, self.last.id - ROWS_REMEMBERED)))
        steps = {entry.id: entry for entry in self._late_rows if entry.kind == "step"}
        standing, head = set(), self.last.head
        while head in steps:
            step = steps.pop(head)
            standing.add((step.at, step.events))
            head = step.parent or 0
        # `undo here` leaves behind the originals of the steps that it wrote anew.
        return [decode_events(step.events) for step in steps.values() if (step.at, step.events) not in standing]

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
