"""`gm-tool simulate`, and what it shows of the styles."""

import json
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import stdev

import pytest

from gm_tool.catalogue.games import find_game
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.model.chance import new_secret
from gm_tool.core.model.person import Persona
from gm_tool.core.table.dealing import Deal
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.stake_events import Acted
from gm_tool.session.npcs.simulation import Mean, QuietDraft, Simulation, empty_table, findings_json
from gm_tool.session.npcs.styles import shipped_style
from gm_tool.session.npcs.turns import play_on
from tests.support import PROGRAM, ROOT, gm_tool


def personas(*styles):
    return [Persona(style, numbers=shipped_style(style)) for style in styles]


def simulated(preset, hands, *styles):
    simulation = Simulation(read_preset(preset), personas(*styles), seed=1)
    for _hand in range(hands):
        simulation.play_hand()
    return findings_json(simulation, is_stopped=False)


def test_a_seed_repeats_the_figures():
    arguments = "simulate", "spike", "--seats", "sharp,novice,bold", "--hands", 4, "--seed", 1, "--json"
    first, second = (json.loads(gm_tool(*arguments).stdout) for _time in range(2))
    assert first == second
    assert (first["hands"], [seat["style"] for seat in first["seats"]]) == (4, ["sharp", "novice", "bold"])
    assert first["ranks"][0]["rank"] == "pure-sabacc"


@pytest.mark.parametrize("preset", ["poker", "sabacc", "sabacc-classic", "twenty-one", "blackjack"])
def test_what_some_win_the_others_lose(preset):
    found = simulated(preset, 6, "sharp", "novice", "bold")
    assert any(seat["winnings"] for seat in found["seats"])
    assert sum(seat["winnings"] for seat in found["seats"]) == sum(each["winnings"] for each in found["places"]) == 0


def test_an_unfair_place_is_found():
    Path("unfair.yaml").write_text("game: custom\nante: 0\nblinds: [1, 90]\nsteps: [{deal: 5}, bet]\nranking: poker\n")
    found = simulated("unfair.yaml", 200, "sharp", "sharp", "sharp", "sharp")
    assert [each["place"] for each in found["places"] if each["edge"] and each["mean"] < 0] == [2]


def test_shared_pots_are_counted():
    Path("same.yaml").write_text("game: custom\nsteps: [{deal: 1}]\nranking: {target: 1, bust: 99}\n")
    found = simulated("same.yaml", 200, "novice", "novice")
    # Two cards are worth the same 11.8% of the time.
    assert found["showdowns"] == 200
    assert 10 <= found["shared"] <= 40
    assert sum(rank["won"] for rank in found["ranks"]) == 200 + found["shared"]


def test_the_margin_is_that_of_the_mean():
    numbers, mean = [Random(number).gauss(3, 10) for number in range(50)], Mean()
    for number in numbers:
        mean.add(number)
    assert mean.margin == pytest.approx(1.96 * stdev(numbers) / 50**0.5)


def test_a_game_in_python_is_played(monkeypatch):
    folder = ROOT / "tests" / "fourth_game"
    monkeypatch.setenv("GM_TOOL_GAMES", str(folder))
    done = gm_tool(
        "simulate", next(folder.glob("*.yaml")), "--seats", "sharp,generous", "--hands", 250, "--seed", 1, "--json"
    )
    sharp, _generous = json.loads(done.stdout)["seats"]
    assert sharp["mean"] > sharp["margin"]


def test_the_styles_can_be_felt():
    moves = {}
    for style in ("careful", "sharp", "bold", "novice"):
        table, moves[style] = empty_table(read_preset("poker"), personas(style, "sharp")), Counter()
        for seed in range(80):
            draft = QuietDraft(table, find_game, new_secret(seed))
            Deal().play(draft)
            play_on(draft)
            own = (each for each in draft.events if isinstance(each, Acted | Folded) and each.who == 0)
            moves[style].update(getattr(each, "move", "fold") for each in own)
    bets = {style: each["bet"] + each["raise"] for style, each in moves.items()}
    folds = {style: each["fold"] / (each["fold"] + each["call"] + each["raise"]) for style, each in moves.items()}
    assert bets["careful"] < bets["sharp"] < bets["bold"]
    assert folds["novice"] < folds["sharp"] < folds["careful"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pressure"], "deals hands"),
        (["poker", "--seats", "sharp"], "at least 2"),
        (["stud", "--seats", ",".join(["bold"] * 9)], "2 to 8"),
        (["poker", "--seats", "sharp,bolt"], "no style called bolt"),
    ],
)
def test_refusals(arguments, cause):
    done = gm_tool("simulate", *arguments)
    assert done.returncode == 1
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="there is no way to send Ctrl-C to one child")
def test_ctrl_c_gives_the_figures_so_far():
    command = [PROGRAM, "simulate", "poker", "--hands", "1000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        progress = running.stderr.readline()
        running.send_signal(signal.SIGINT)
        found = json.loads(running.communicate(timeout=60)[0])
    assert "of 1000000" in progress
    assert (running.returncode, found["stopped"]) == (130, True)
    assert 0 < found["hands"] < 1000000
