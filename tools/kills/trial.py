"""One evening, killed again and again, and taken up each time from what its save holds."""

import json
import random
import shutil
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.state import State
from gm_tool.session.session import Session
from gm_tool.storage.backups import backups_of
from gm_tool.storage.database import connect, rollback_journal
from gm_tool.storage.journal import Entry
from tools.kills.evenings import Evening
from tools.kills.victim import Victim

SEED = 7
MOMENTS = {"starting": 3, "playing": 15, "ending": 2}
LINES_BEFORE_ENDING = 2
MOST_LINES_AWAITED = 3


class Stop(NamedTuple):
    """Where the evening stands between two lines."""

    rows: int
    state: State
    table: str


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
                session.run(line.text)
                self._stops.append(_stop(session))
            self._rows = _rows(session)
        self._begin()

    def _begin(self) -> None:
        shutil.rmtree(self._save.parent, ignore_errors=True)
        self._save.parent.mkdir()
        self._done = 0
        self._sound_backups: set[Path] = set()

    def kill_once(self) -> None:
        """A run that ends before the kill comes is checked too, but does not count."""
        was_killed = False
        while not was_killed:
            (moment,) = self._chance.choices(list(MOMENTS), list(MOMENTS.values()))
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
        script = self._folder / "script.txt"
        script.write_text("\n".join(line.text for line in lines), encoding="utf-8")
        table = self._stops[self._done].table
        victim = Victim("play", str(self._save), str(script), "--json", "--seed", str(SEED), "--table", table)
        with victim.output:
            output = b"".join(victim.output.readline() for _line in range(awaited))
            self._pause(moment)
            was_killed = victim.kill()
            output += victim.output.read()
        replies = [json.loads(reply) for reply in output.split(b"\n")[:-1]]
        _expect(all(reply["ok"] for reply in replies), "A line was refused", replies[-1:])
        _expect(was_killed or len(replies) == len(lines), "It ended by itself, before its last line")
        self._adjust(moment, was_late=not was_killed or len(replies) > awaited + (moment == "playing"))
        return was_killed, len(replies)

    def _pause(self, moment: str) -> None:
        time.sleep(self._chance.uniform(0, self._seconds[moment]))

    def _adjust(self, moment: str, was_late: bool) -> None:
        """About one kill in five comes too late for its moment, so that the very end of it is hit too."""
        self._seconds[moment] *= 0.8 if was_late else 1.06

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
