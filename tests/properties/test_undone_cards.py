"""Taking steps back gives no card away: not by what `undo` says, and not by what is dealt afterwards."""

import json
import random
from collections import defaultdict

import pytest

from gm_tool.core.model.state import ONLOOKER
from tests.properties.support import attempt, new_session, ordinary_move, scaled
from tests.properties.test_table_games import cards_named, evening

NAMES = ["Anna", "Boris", "Cyril", "Dasha"]
GAMES_OF_52 = ["poker", "holdem", "omaha", "stud", "blackjack"]


def places(state):
    """Where each card that has been dealt lies: with whom, and whether face up."""
    piles = state.hand.piles
    held = {
        card: (state.people[who].name, card in piles.up.get(who, ()))
        for who, cards in piles.held.items()
        for card in cards
    }
    return held | dict.fromkeys(piles.board, ("the board", True))


def second_thought(session, rng):
    if rng.random() < (0.6 if session.state.hand else 0.25):
        return rng.choice(["undo", "undo", "undo", "undo here", "redo"])
    if session.state.hand:
        return ordinary_move(session, rng)
    if not session.state.people:
        return f"add {', '.join(rng.sample(NAMES, rng.randint(2, 4)))}"
    return rng.choice(["deal", "deal", f"game {rng.choice(GAMES_OF_52)}", f"dealer {rng.choice(NAMES)}"])


def new_shuffles_in_an_evening(seed):
    """A shuffle is told by the bottom of its stock, so this does not rely on how the app keeps count of them."""
    rng, seen, anew = random.Random(seed), defaultdict(dict), 0
    with new_session(seed) as session:
        session.run("cards virtual")
        for _step in range(150):
            reply = attempt(session, second_thought(session, rng))
            anew += reply is not None and "new shuffle" in reply.say
            if not session.state.virtual:
                session.run("cards virtual")
            if hand := session.state.hand:
                earlier = seen[hand.piles.stock[-6:]]
                for card, place in places(session.state).items():
                    assert earlier.setdefault(card, place) == place, card
    return anew


def test_one_shuffle_never_puts_a_card_in_two_places():
    assert sum(map(new_shuffles_in_an_evening, range(scaled(5))))


@pytest.mark.parametrize("preset", ["poker", "stud", "sabacc", "blackjack"])
def test_undo_and_redo_name_no_hidden_card(preset):
    for session, line in evening(preset, "virtual", 0, "undone words"):
        before = session.state.hand
        if not (reply := attempt(session, line)):
            continue
        game = session.position.table_game
        deck = game.deck(session.position.table_rules)
        public = cards_named(reply.spoken, game, deck)
        if before:
            public.update(before.piles.board, before.piles.pile, *before.piles.up.values())
        undone = session.run("undo").spoken + json.dumps(session.state_json(ONLOOKER), ensure_ascii=False)
        assert cards_named(f"{undone} {session.run('redo').spoken}", game, deck) <= public


def drawn_for(session, line):
    """Who got each new card of the tests' deck."""
    before = session.state_json().get("test_cards", {})
    session.run(line)
    after = session.state_json()["test_cards"]
    return {card: name for name, cards in after.items() for card in cards if card not in before.get(name, ())}


@pytest.mark.parametrize("seed", range(scaled(2)))
def test_a_tests_cards_go_to_nobody_else_however_low_the_stock_runs(seed):
    rng = random.Random(seed)
    with new_session(seed) as session:
        session.run(f"cards virtual; add {', '.join(NAMES)}")
        for _test in range(60):
            seen = drawn_for(session, "test {} +1 vs {} +1".format(*rng.sample(NAMES, 2)))
            session.run("undo")
            sides = rng.sample(NAMES, 2)
            for card, name in drawn_for(session, "test {} +1 vs {} +1".format(*sides)).items():
                assert seen.get(card, name) == name, card
            for name, count in zip(sides, rng.sample(range(1, 6), 2), strict=True):
                cards = [card for card in session.state_json()["test_cards"][name] if not card.startswith("X")]
                session.run(f"{name}: lay {' '.join(cards[:count])}")
            attempt(session, "cancel")
