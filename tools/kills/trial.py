"""One evening, killed again and again, and taken up each time from what its save holds."""

import random
import shutil
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.model.chance import new_secret
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import State
from gm_tool.core.table.floor import find_table
from gm_tool.session.session import Session
from gm_tool.storage.saves.backups import backups_of
from gm_tool.storage.saves.database import connect, rollback_journal
from gm_tool.storage.saves.journal import Entry
from gm_tool.storage.saves.save_file import create_save
from tools.kills.evenings import SEED, Evening, Line
from tools.kills.runs import Plan, run_script, run_server

MOMENTS = {"starting": 3, "playing": 15, "ending": 2}
SERVER_MOMENTS = {"starting": 1, "playing": 9}
LINES_BEFORE_ENDING = 2
MOST_LINES_AWAITED = 3
LONGEST_PAUSE_SECONDS = 0.5


class Stop(NamedTuple):
    """Where the evening stands between two lines."""

    rows: int
    state: State
    table: str


def _run(session: Session, line: Line) -> None:
    if line.player:
        (who,) = (who for who, person in session.state.people.items() if person.name == line.player)
        session.submit(Actor(who, is_remote=True), line.text)
    elif line.table:
        actor = Actor(table=find_table(session.state, line.table), desk=line.desk, is_remote=True)
        session.submit(actor, line.text)
    else:
        session.run(line.text)


def _stop(session: Session) -> Stop:
    return Stop(session.timeline.last.id, session.timeline.state.at(0), session.state.table.name)


def _rows(session: Session) -> list[Entry]:
    return [entry._replace(at=0) for entry in session.timeline.save.entries()]


def _expect(is_so: bool, *failure: object) -> None:
    if not is_so:
        raise AssertionError(*failure)


class Trial:
    def __init__(self, evening: Evening, folder: Path, chance: random.Random) -> None:
        self._evening, self._folder, self._chance = evening, folder, chance
        self._save = folder / "evening" / "killed.gm"
        self.tally: Counter[str] = Counter()
        self._seconds = dict.fromkeys(MOMENTS, 0.01)
        """How long each part of a run lately took, so that kills spread over it on any computer."""
        with closing(Session.open(str(folder / "peace.gm"), create=True, seed=SEED)) as session:
            self._stops = [_stop(session)]
            for line in evening.lines:
                _run(session, line)
                self._stops.append(_stop(session))
            self._rows = _rows(session)
        self._begin()

    def _begin(self) -> None:
        shutil.rmtree(self._save.parent, ignore_errors=True)
        self._save.parent.mkdir()
        self._done = self._evening.seating
        if self._done:
            create_save(self._save, new_secret(SEED), self._rows[: self._stops[self._done].rows])
        self._sound_backups: set[Path] = set()

    def kill_once(self) -> None:
        """A run that ends before the kill comes is checked too, but does not count."""
        was_killed = False
        while not was_killed:
            moments = SERVER_MOMENTS if self._evening.is_served else MOMENTS
            (moment,) = self._chance.choices(list(moments), list(moments.values()))
            was_killed, acknowledged = self._play(moment)
            self.tally.update(kills=was_killed, acknowledged=acknowledged)
            if was_killed:
                self.tally.update([moment], in_mid_write=rollback_journal(self._save).exists())
            self.check(acknowledged)
            if self._done == len(self._evening.lines):
                self._begin()

    def _play(self, moment: str) -> tuple[bool, int]:
        lines = self._evening.lines[self._done :]
        if moment == "ending":
            lines = lines[:LINES_BEFORE_ENDING]
        awaited = {"starting": 0, "playing": self._chance.randint(1, MOST_LINES_AWAITED), "ending": len(lines)}[moment]
        run = run_server if self._evening.is_served else run_script
        pause = partial(time.sleep, self._chance.uniform(0, self._seconds[moment]))
        was_killed, replies, had_started = run(Plan(self._save, self._stops[self._done].table, lines, awaited, pause))
        _expect(all(reply["ok"] for reply in replies), "A line was refused", self._done, replies)
        _expect(was_killed or len(replies) == len(lines), "It ended by itself, before its last line")
        # About one kill in five comes too late for its moment, so that the very end of that is hit too.
        was_late = {"starting": had_started, "playing": len(replies) > awaited + 1, "ending": not was_killed}[moment]
        self._seconds[moment] = min(self._seconds[moment] * (0.8 if was_late else 1.06), LONGEST_PAUSE_SECONDS)
        return was_killed, len(replies)

    def check(self, acknowledged: int) -> None:
        if not self._save.exists():
            _expect(self._done == acknowledged == 0, "The save is gone")
            return
        # Half of the time a copy is looked at, so that it is the next writer who finds what the kill left.
        save = self._copy() if self._chance.random() < 0.5 else self._save
        with closing(Session(save, read_only=True)) as session:
            found, rows = _stop(session), _rows(session)
        self._done += acknowledged
        _expect(found.rows >= self._stops[self._done].rows, "An acknowledged step was lost", self._done)
        if found.rows > self._stops[self._done].rows:
            self._done += 1
            self.tally.update(saved_but_unacknowledged=1)
        expected = self._stops[self._done]
        _expect(found.rows == expected.rows, "A step was half made", self._done)
        _expect(rows == self._rows[: found.rows] and found.state == expected.state, "The evening differs", self._done)
        backups = set(backups_of(self._save, anywhere=False))
        for path in (save, *backups - self._sound_backups):
            with closing(connect(path)) as database:
                _expect(database.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "Damaged", path)
        self.tally.update(backups=len(backups - self._sound_backups))
        self._sound_backups = backups

    def _copy(self) -> Path:
        copy = Path(shutil.copy(self._save, self._folder / "copy.gm"))
        rollback_journal(copy).unlink(missing_ok=True)
        if rollback_journal(self._save).exists():
            shutil.copy(rollback_journal(self._save), rollback_journal(copy))
        return copy
