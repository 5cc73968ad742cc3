"""NPCs at a session's table: real cards, styles from files, and what stays secret."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem, Forbidden
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.history.log import log_of
from gm_tool.session.npcs.styles import shipped_style
from tests.support import ROOT, Table, as_json

ANNA, VEX = 0, 1


@pytest.fixture
def table():
    table = Table()
    table.run("add Anna, Vex; dealer Vex")
    yield table
    table.session.close()


def test_repeating_a_step_repeats_the_move(table):
    table.run("cards virtual; game holdem; npc Vex bold; dealer Anna; deal")
    said = {table.run("call")["say"]}
    for _time in range(3):
        table.run("undo")
        table.restart()
        table.run("advice")
        said.add(table.run("call")["say"])
    assert len(said) == 1
    assert "Vex" in said.pop()


def test_auto_makes_the_move_that_was_advised(table):
    table.run("cards virtual; game spike; deal")
    while table.hand:
        line = table.run("advice")["result"]["line"]
        by_hand = table.run(line)["say"]
        table.run("undo")
        assert table.run("auto")["say"] == by_hand


def test_a_preview_does_not_tell_whose_seat_the_app_plays(table):
    table.run("cards virtual; add Boris; dealer Boris")
    previews = set()
    for name in ("Vex", "Boris"):
        table.run(f"npc {name}; deal")
        lines = ("bet 10", "bet 10; call", "check all", "advice", "auto", "npc Vex cheat")
        previews.add(tuple((each.reply.say, each.reply.aside, each.stop) for each in map(table.session.preview, lines)))
        table.run("undo")
    assert len(previews) == 1
    assert "calls" not in str(previews)


def test_a_players_move_is_answered_by_the_npc_and_tells_no_secret(table):
    table.run("cards virtual; npc Vex novice limit 0; deal; check")
    reply = table.session.submit(Actor(ANNA), "draw none")
    assert "Vex swaps" in reply.say
    assert (reply.whispers, reply.aside, reply.results) == ({}, "", ())


@pytest.mark.parametrize("line", ["advice", "advice Vex", "npc Vex off", "holds As Ks Qs Js Ts"])
def test_players_have_none_of_the_commands(table, line):
    table.run("npc Vex; deal")
    with pytest.raises(Forbidden):
        table.session.submit(Actor(ANNA), line)


def test_a_real_hand_is_for_the_gm_alone(table):
    replies = [table.run(line) for line in ("npc Vex cheat; deal", "Vex: holds As Ah 9d 7c 2c", "check", "advice")]
    replies += [table.run(line) for line in ("check", "draw 0", "auto", "undo", "redo")]
    assert table.hand["cards"] == {"Vex": ["As", "Ah"]}
    public = [reply["say"] for reply in replies]
    for viewer in (ANNA, VEX, ONLOOKER):
        public += [table.state(viewer), *(each.as_json() for each in log_of(table.session.timeline.history(), viewer))]
    text = json.dumps(as_json(public), ensure_ascii=False)
    assert "Vex swaps 3 cards" in text
    assert [secret for secret in ('"As"', "A♠", "9♦", "9d", "cheat", "chance", "holds") if secret in text] == []


def test_after_a_draw_the_new_cards_are_asked_for(table):
    table.run("deal; Vex: holds As Ah 9d 7c 2c; check; check; draw 0")
    assert table.run("advice")["result"]["line"] == "draw 3"
    assert "9♦ 7♣ 2♣" in table.run("auto")["aside"]
    table.run("check")
    assert "new cards" in str(table.refused("advice"))
    table.run("Vex: holds Ad Ac 3s")
    table.restart()
    assert table.run("advice")["result"]["chance"] > 0.95
    assert table.run("check; show KK; auto")["results"][0]["winners"] == ["Vex"]


def test_a_draw_that_the_gm_typed_makes_the_hand_stale(table):
    table.run("deal; Vex: holds As Ah 9d 7c 2c; check; check; draw 0; draw 3; check")
    assert "new cards" in str(table.refused("auto"))


def test_a_draw_that_was_passed_over_is_doubted(table):
    table.run("deal; Vex: holds As Ah 9d 7c 2c; check; check; bet 5")
    assert "`holds` again" in table.run("advice")["aside"]


def test_a_real_hand_lasts_for_one_hand(table):
    table.run("deal; Vex: holds As Ah 9d 7c 2c; fold; deal")
    assert "does not know" in str(table.refused("advice Vex"))


def test_stud_cards_are_added_street_by_street(table):
    table.run("game stud; deal; Vex: holds As Ah 9d; Anna: call; Vex: call")
    assert "A♠ A♥ 9♦ K♦" in table.run("Vex: holds Kd")["aside"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal; Vex: holds As Ah", "5 cards"),
        ("deal; Vex: holds As As 9d 7c 2c", "A♠"),
        ("cards virtual; deal; Vex: holds As Ah 9d 7c 2c", "virtual"),
        ("cards virtual; deal; advice Vex", "no move to make"),
        ("game holdem; deal; Vex: holds As Ah; board As Kd 7c; advice Vex", "clashes with the board"),
        ("advice", "No hand"),
        ("npc Vex bolt", "Did you mean bold"),
        ("npc Vex limit -1", "too low"),
    ],
)
def test_refusals_name_their_cause(table, line, cause):
    assert cause in str(table.refused(line))


def test_a_style_file_is_kept_in_the_save(table):
    Path("drunk.yaml").write_text("extends: bold\nbluffs: 80\n")
    table.run("npc Vex drunk.yaml")
    Path("drunk.yaml").unlink()
    table.restart()
    persona = table.session.state.people[VEX].npc
    assert (persona.style, persona.numbers.bluffs) == ("drunk", 80)
    assert persona.numbers.bet_size == shipped_style("bold").bet_size


def test_a_style_file_is_checked_by_line(table):
    Path("bad.yaml").write_text("extends: bolt\nbluffs: 300\nbluf: 1\n")
    refusal = table.refused("npc Vex bad.yaml")
    assert isinstance(refusal, FileProblem)
    first, second, third = str(refusal).splitlines()
    assert "line 1: There is no style called bolt" in first
    assert "line 2: bluffs must be a whole number from 0 to 100" in second
    assert "line 3: There is no key bluf. Did you mean bluffs" in third


def test_a_phone_cannot_have_a_style_file_read(table):
    with pytest.raises(Forbidden):
        table.session.submit(Actor(is_remote=True), "npc Vex drunk.yaml")


def test_npcs_that_always_raise_still_end_their_hand(table):
    Path("mad.yaml").write_text("bets_from: 0\naggression: 100\nbluffs: 100\ncaution: -100\nbet_size: 1\n")
    said = table.run("cards virtual; npc Anna mad.yaml; npc Vex mad.yaml; deal")["say"]
    assert table.hand is None
    assert said.count(" bets ") + said.count(" raises ") == 6


def test_no_policy_is_loaded_until_there_is_an_npc():
    script = (
        "import sys; from tests.support import Table; table = Table('plain');"
        "table.run('cards virtual; add Anna, Vex; deal; check'); print('gm_tool.npc' in sys.modules);"
        "table.run('npc Vex; npc Anna'); print('gm_tool.npc' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment, check=True)
    assert done.stdout.split() == ["False", "True"]
