"""The virtual hands that last from test to test, and `auto` with real cards."""

import json
import random
from collections import Counter

import pytest

from gm_tool.core.model.playing_cards import full_deck, spell
from gm_tool.core.model.state import ONLOOKER
from gm_tool.games.pressure import state as pressure
from gm_tool.session.history.log import log_of

CAST = [f"P{number}" for number in range(14)]


@pytest.fixture
def cast(table):
    table.run(f"cards virtual; add {', '.join(CAST)}")
    return table


def hands(table, *viewer):
    return table.state(*viewer)["test_cards"]


def deck(table):
    return pressure.deck_at(table.session.state)


def test_a_side_lays_only_from_its_hand_and_keeps_the_rest(cast):
    cast.run("test P0: +1 vs +500")
    held = hands(cast)
    assert "does not hold" in str(cast.refused(f"lay {next(c for c in full_deck() if c not in held['P0'])}"))
    cast.run(f"lay {' '.join(held['P0'][:2])}", "lay none")
    assert hands(cast) == {"P0": held["P0"][2:], "gm": held["gm"]}
    cast.restart()
    cast.run("test P0: +1 vs +500")
    assert hands(cast)["P0"][:3] == held["P0"][2:]
    assert len(hands(cast)["P0"]) == 5


def test_a_test_in_one_line_is_laid_from_the_hand_too(cast):
    cast.run("test P0: none vs +500")
    held = hands(cast)
    cast.refused(f"test P0: {next(card for card in full_deck() if card not in held['P0'])} vs +500")
    assert cast.run(f"test P0: {held['P0'][0]} vs +500")["result"]["active"]["cards"] == held["P0"][:1]


def test_a_dropped_test_costs_no_cards(cast):
    cast.run("test P0: +1 vs +500")
    held = hands(cast)
    cast.run(f"lay {held['P0'][0]}", "cancel")
    assert hands(cast) == held


def test_a_stalemate_draws_both_hands_up_for_the_next_round(cast):
    cast.run("test P0: +0 vs +0")
    card = next(card for card in hands(cast)["P0"] if card != "X")
    points = "23456789TJQKA".index(card[0]) + 2
    reply = cast.run(f"lay {card}", f"lay none sleeve +{points}")
    assert reply["result"]["outcome"] == "stalemate"
    assert {name: len(cards) for name, cards in hands(cast).items()} == {"P0": 5, "gm": 5}
    assert "P0" in reply["whispers"]


def test_a_large_cast_takes_the_longest_unused_hand(cast):
    for name in [*CAST[:9], "P0"]:
        cast.run(f"test {name}: none vs +500")
    assert len(deck(cast).stock) == 4
    cast.restart()
    assert "P1 gives up" in cast.run("test P9: none vs +500")["say"]
    assert set(hands(cast)) == {"gm", "P0", *CAST[2:10]}


def test_a_side_never_gives_up_its_own_hand_to_the_other(cast):
    for name in CAST[:9]:
        cast.run(f"test {name}: none vs +500")
    held = hands(cast)["P0"]
    cast.run("test P9: none vs P0: +500")
    assert hands(cast)["P0"] == held
    assert "P1" not in hands(cast)


def test_the_deck_stays_whole_and_no_hand_is_told_to_others(cast):
    rng = random.Random(1)
    for _test in range(60):
        active, passive = rng.sample([*CAST, "gm"], 2)
        first, second = (f"lay {rng.choice(['auto', 'auto', 'none'])}" for _side in range(2))
        for line in (f"test {active}: +12 vs {passive}: +10", first, second):
            preview = cast.session.preview(line).reply
            reply = cast.run(line)
            assert Counter(deck(cast).cards) == Counter(full_deck(jokers=2))
            assert hands(cast, ONLOOKER) == {}
            assert not preview.whispers
            assert not preview.results
            logged = [entry.as_json() for entry in log_of([cast.session.timeline.recent[-1]], ONLOOKER)]
            if not reply["result"]:
                public = json.dumps([reply["say"], preview.say, logged], ensure_ascii=False)
                assert not [card for card in full_deck() if spell([card]) in public or f'"{card}"' in public]
        assert set(hands(cast, 0)) <= {"P0"}


def test_a_joker_in_hand_can_be_laid_after_the_house_drops_the_jokers(cast):
    cast.run("set pressure.jokers 4")
    holder = next(name for name in CAST if cast.run(f"test {name}: +0 vs +500") and "X" in hands(cast)[name])
    reply = cast.run("set pressure.jokers 0", f"{holder}: lay auto", "lay none")
    assert "X" in reply["result"]["active"]["cards"]
    cast.run("test P0: +0 vs +500")
    assert sorted(deck(cast).cards) == sorted(full_deck())


def test_with_real_cards_auto_draws_none_that_are_on_the_table(table):
    drawn = set()
    for _test in range(80):
        drawn.update(table.run("test AKQh X=Jh X=Th vs auto")["result"]["passive"]["cards"])
    assert drawn == set(full_deck()) - {"Ah", "Kh", "Qh", "Jh", "Th"}
    assert hands(table) == {}


@pytest.mark.parametrize("cards", ["physical", "virtual"])
def test_an_undone_test_draws_the_same_cards(table, cards):
    line = "test auto +12 vs auto +20"
    first = table.run(f"cards {cards}", line)
    assert table.run("undo", "judge pressure auto vs auto", line) == first
    assert table.run(line) != first
