"""The installed program in a real pseudo-terminal."""

import os
from contextlib import closing

import pytest

from tests.support import gm_tool, json_lines

if os.name != "posix":
    pytest.skip("needs a POSIX pseudo-terminal", allow_module_level=True)

from tools.terminal import BACKSPACE, CTRL_Q, CTRL_Z, F2, PROGRAM, Terminal


def test_an_evening_in_bursts_outlives_a_kill():
    with closing(Terminal([PROGRAM])) as terminal:
        terminal.wait_for("Start a new session")
        terminal.send("friday\radd Anna, Boris, Cyril\rdeal\r" + f"bet 19{BACKSPACE}0\rcall\rfold\rdraw 3\rdraw 0\r")
        terminal.send("check all\rshow JJ753\rshow JJ972\r")
        terminal.wait_for("kicker")
        terminal.send("game sabacc\rdeal\rroll +5 circle\rbet 1\rcall all\rshow +2c +3t\rshow +5s\rshow +6c 0\r")
        terminal.wait_for("owes Cyril 2 wishes")
        terminal.send(f"game poker; deal\rbet 30\r{F2}K94h\tQ7s\t12\t20\t2\rcall\r")
        terminal.wait_for("Cyril to act: 30 to call.")
        terminal.process.kill(9)

    with closing(Terminal([PROGRAM])) as terminal:
        terminal.wait_for("Resume friday")
        terminal.send("\r")
        terminal.wait_for("Cyril to act: 30 to call.")
        terminal.send(CTRL_Z)
        terminal.wait_for("Boris to act: 30 to call.")
        terminal.send(f"\x1b[200~call all\nwin Anna\n\x1b[201~{CTRL_Q}")
        terminal.process.read()
        assert terminal.process.wait() == 0

    (state,) = json_lines(gm_tool("state", "friday", "--json"))
    assert [player["chips"] for player in state["players"]] == [165, 50, 85]
    assert [(debt["from"], debt["wishes"]) for debt in state["debts"]] == [("Anna", 2), ("Boris", 2)]
    assert "Szach" in gm_tool("log", "friday").stdout


def test_the_players_screen_follows_a_script():
    gm_tool("play", "friday", stdin="add Anna, Boris; deal")
    with closing(Terminal([PROGRAM, "watch", "friday", "--ascii"])) as terminal:
        terminal.wait_for("Boris to act.")
        gm_tool("play", "friday", stdin="bet 25")
        terminal.wait_for("Anna to act: 25 to call.")
        assert terminal.text.isascii()


def test_the_screen_says_that_it_needs_a_terminal():
    done = gm_tool()
    assert (done.returncode, "gm-tool play" in done.stderr) == (1, True)
