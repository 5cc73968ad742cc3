"""Things, wishes and sleeves wait for the GM's yes."""

import re

import pytest

from gm_tool.core.language.catalog import speaking
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.draft import Actor
from gm_tool.session.requests import open_requests

ANNA, BORIS, CYRIL = range(3)


@pytest.fixture
def facing_a_bet(table):
    table.run("add Anna, Boris, Cyril", 'give Cyril "silver pistol"', "deal", "bet 10")
    return table


def ask(table, who, line):
    return table.session.submit(Actor(who, is_remote=True), line)


@pytest.mark.parametrize(
    ("line", "thing"),
    [
        ('call "silver pistol"', "silver pistol"),
        ('raise wish «say "please"; bow» worth 30', 'say "please"; bow'),
        ('put "silver pistol"', "silver pistol"),
    ],
)
def test_a_thing_is_staked_only_once_the_gm_accepts_even_after_a_restart(facing_a_bet, line, thing):
    table = facing_a_bet
    with speaking("pl"):
        ask(table, CYRIL, line)
    assert (table.hand["things"], table.hand["turn"]) == ([], "Cyril")
    table.restart()
    table.run("accept")
    assert table.hand["things"] == [thing]
    assert "Nobody is waiting" in str(table.refused("accept"))


def test_after_a_no_the_player_chooses_again(facing_a_bet):
    table = facing_a_bet
    ask(table, CYRIL, 'call "silver pistol"')
    with pytest.raises(Illegal, match="waits for the GM"):
        ask(table, CYRIL, 'call "silver pistol"')
    assert table.run("decline Cyril")["say"].startswith("Cyril: the GM says no.")
    assert (table.hand["things"], open_requests(table.session.position)) == ([], {})
    assert ask(table, CYRIL, "call").say == "Cyril calls 10."


@pytest.mark.parametrize("meanwhile", [["call", "raise 50", "call"], ["win Anna", "deal", "bet 10"]])
def test_a_request_lapses_when_its_moment_has_passed(facing_a_bet, meanwhile):
    ask(facing_a_bet, CYRIL, 'call "silver pistol"')
    facing_a_bet.run(*meanwhile)
    assert "Cyril is not waiting" in str(facing_a_bet.refused("accept Cyril"))


def test_a_thing_for_the_pot_waits_out_other_moves_and_several_must_be_named(facing_a_bet):
    table = facing_a_bet
    ask(table, ANNA, 'put "ring"')
    table.run("call")
    ask(table, BORIS, 'put "hat"')
    assert table.refused("accept").code == "ambiguous"
    table.run("table bar", "accept Anna")
    assert (table.state()["table"], table.state()["tables"][0]["hand"]["things"]) == ("bar", ["ring"])


def test_a_move_that_could_not_be_made_is_refused_and_not_passed_on(facing_a_bet):
    with pytest.raises(Illegal, match="smallest raise"):
        ask(facing_a_bet, CYRIL, 'raise "silver pistol" worth 5')
    assert open_requests(facing_a_bet.session.position) == {}


def test_a_chat_line_asks_too_and_an_npc_answers_the_accepted_move(table):
    table.run("add Anna, Boris", "cards virtual", "npc Anna novice", "deal", 'Boris says, "bet wish «a song» worth 5"')
    assert table.hand["things"] == []
    assert re.search("Anna (calls|raises|folds)", table.run("accept")["say"])


def test_a_sleeve_is_asked_for_without_naming_the_cards(table):
    table.run("add Anna, Boris", "test Anna: +1 vs +2")
    ask(table, ANNA, "lay K94h sleeve +3")
    assert open_requests(table.session.position)[ANNA].gist == "lay … sleeve +3"
    assert table.run("accept", "lay none")["result"]["active"]["total"] == 13 + 9 + 4 + 1 + 3


def test_a_refusal_never_tells_a_player_what_another_has_laid_face_down(table):
    table.run("add Anna, Boris", "test Anna: +1 vs Boris: +2", "Anna: lay Kh")
    assert ask(table, BORIS, "lay Kh").say == "Boris waits for the GM's yes."
    assert "K♥" in str(table.refused("accept"))
