"""A player's own lines: from a phone, and through a bot."""

import pytest

from gm_tool.core.language.refusal import Forbidden
from gm_tool.core.model.draft import Actor
from tests.support import gm_tool, json_lines

BORIS = Actor(1, is_remote=True)


@pytest.mark.parametrize(("line", "bet"), [("10", 10), ("I bet 10", 10), ("ставлю 15", 15), ("Boris stawia 5", 5)])
def test_a_player_may_say_their_move(table, line, bet):
    table.run("add Anna, Boris; deal")
    table.session.submit(BORIS, line)
    assert table.hand["bets"]["Boris"] == bet


@pytest.mark.parametrize(
    "line",
    ["Anna folds", "I win", "Boris wins", "Boris buys 50", "Anna gives Boris pistol", "Anna life -3", "check all"],
)
def test_but_nothing_else(table, line):
    table.run("add Anna, Boris; give Anna pistol; stat Anna life 6; deal")
    with pytest.raises(Forbidden):
        table.session.submit(BORIS, line)


def test_a_bot_names_each_player_in_full(table):
    table.run("add Annabel, Boris, O’Hara; cards virtual; deal")
    lines = ["Ann: fold", "1: fold", "gm: win Boris", "fold", "Boris: check; Annabel: fold", "Boris: undo"]
    lines += ["boris: 10", "O'Hara: calls", '"Annabel": колл', "Boris: auto"]
    done = gm_tool("play", table.session.path, "--as-players", "--json", "--keep-going", stdin="\n".join(lines))
    replies = json_lines(done)
    assert [reply.get("code") for reply in replies] == ["forbidden"] * 6 + [None] * 4
    assert "Boris swaps" in replies[-1]["say"] or "Boris keeps" in replies[-1]["say"]


def test_a_bot_gets_every_whisper_to_pass_on(table):
    table.run("add Anna, Boris; sabacc; cards virtual; deal; roll; keep auto; keep auto; check")
    [reply] = json_lines(gm_tool("play", table.session.path, "--as-players", "--json", stdin="Anna: check"))
    assert set(reply["whispers"]) == {"Anna", "Boris"}
