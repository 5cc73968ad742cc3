"""Kill `gm-tool play` at random moments, as many times as `GM_TOOL_KILLS` says. `pytest -s` shows the tally."""

import json
import os
import random
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path

from gm_tool.session.session import Session
from gm_tool.storage.backups import backups_of
from gm_tool.storage.database import rollback_journal
from tests.storage.saves import opened, sql
from tests.support import PROGRAM

KILLS = int(os.environ.get("GM_TOOL_KILLS", "24"))
KILLS_AN_EVENING = 8
NAMES = ("Anna", "Boris", "Cyril")


def line(number):
    """Steps of several commands, some larger than a page, with undo, redo and shuffles."""
    if number == 0:
        return "add Anna, Boris, Cyril 100000; cards virtual"
    winner = NAMES[number // 7 % 3]
    return (
        "deal; bet 7; call all",
        f"note {'Ж' * 3000}",
        f"win {winner}; pay {winner} {NAMES[(number // 7 + 1) % 3]} 3",
        "undo",
        "redo",
        f"chips Anna +{number}; stat Boris luck {number}",
        f'give Cyril "map {number}"; take Cyril "map {number}"',
    )[(number - 1) % 7]


class Evening:
    """A save whose writers get killed, beside one that gets the same lines in peace."""

    def __init__(self, folder, chance):
        folder.mkdir()
        self.path, self.chance = folder / "killed.gm", chance
        self.twin = Session.open(str(folder / "twin.gm"), create=True, seed=7)
        self.lines_done = 0

    def play_and_kill(self):
        """The number of lines that were acknowledged."""
        moment = self.chance.choices(("starting", "playing", "ending"), (3, 15, 2))[0]
        script = Path("script.txt")
        numbers = range(self.lines_done, self.lines_done + (3 if moment == "ending" else 2000))
        script.write_text("\n".join(map(line, numbers)), encoding="utf-8")
        command = [PROGRAM, "play", self.path, script, "--json", "--seed", "7"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            output = b"" if moment == "starting" else writer.stdout.readline()
            time.sleep(self.chance.uniform(0, {"starting": 0.6, "playing": 0.06, "ending": 0.02}[moment]))
            writer.kill()
            output += writer.stdout.read()
        replies = [json.loads(reply) for reply in output.split(b"\n")[:-1]]
        assert all(reply["ok"] for reply in replies), replies[-1]
        return len(replies)

    def check(self, acknowledged):
        if not self.path.exists():
            assert self.lines_done == acknowledged == 0
            return
        path = self.path
        if self.chance.random() < 0.5:
            # Look at a copy, so that it is the next writer who finds what the kill left.
            path = Path(shutil.copy(self.path, "copy.gm"))
            if rollback_journal(self.path).exists():
                shutil.copy(rollback_journal(self.path), rollback_journal(path))
        with opened(path) as session:
            saved = session.timeline.last.id - 1
            assert acknowledged <= saved - self.lines_done <= acknowledged + 1
            for number in range(self.lines_done, saved):
                self.twin.run(line(number))
            assert session.state == self.twin.state
        self.lines_done = saved
        for sound in (path, *backups_of(self.path)):
            assert sql(sound, "PRAGMA integrity_check") == [("ok",)]
        rollback_journal(Path("copy.gm")).unlink(missing_ok=True)


def test_a_kill_loses_no_acknowledged_step_and_leaves_no_half_step(tmp_path):
    chance, tally = random.Random(1), Counter()
    for first in range(0, KILLS, KILLS_AN_EVENING):
        evening = Evening(tmp_path / f"evening-{first}", chance)
        for _kill in range(min(KILLS_AN_EVENING, KILLS - first)):
            acknowledged = evening.play_and_kill()
            tally.update(kills=1, steps=acknowledged, in_mid_write=rollback_journal(evening.path).exists())
            evening.check(acknowledged)
        evening.twin.close()
        shutil.rmtree(evening.path.parent)
    print(dict(tally))
    assert tally["steps"] >= KILLS // 2
