"""A few dozen real kills. `python -m tools.kills` makes as many as it is told to."""

import json
import random
import subprocess
import sys

import pytest

from gm_tool.storage.saves.save_file import copy_save
from tests.support import ROOT
from tools.kills.evenings import EVENINGS
from tools.kills.trial import Trial

KILLS = 16


@pytest.mark.parametrize("evening", EVENINGS)
def test_a_kill_loses_no_acknowledged_step_and_leaves_no_half_step(evening):
    # In a process of its own, since it forks.
    command = [sys.executable, "-m", "tools.kills", f"{evening}={KILLS}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    tally = json.loads(done.stdout)
    assert tally["kills"] == KILLS <= 2 * tally["acknowledged"]


@pytest.mark.parametrize(("lines_saved", "verdict"), [(2, "was lost"), (5, "half made")])
def test_the_trial_can_fail(home, table, lines_saved, verdict):
    trial = Trial(EVENINGS["script"], home, random.Random(1))
    table.run(*(line.text for line in EVENINGS["script"].lines[:lines_saved]))
    copy_save(table.session.path, home / "evening" / "killed.gm")
    with pytest.raises(AssertionError, match=verdict):
        trial.check(acknowledged=3)
