"""A corrected evening ends as one that was typed rightly, wherever the later hands could be played the same."""

import random

import pytest

from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.core.table.hand_events import Folded
from gm_tool.session.history.past_hands import find_hand
from tests.properties.games import SHIPPED
from tests.properties.support import attempt, new_session, ordinary_move, scaled

TRIES = 12


def play_hand(session, rng):
    """The accepted lines, each with what it said."""
    said = []
    for line in ("deal", rng.choice(["Anna: ante ring", 'Boris: ante wish "sing"', "note nothing is staked"])):
        if reply := attempt(session, line):
            said.append((line, reply.say))
    while session.state.hand:
        if reply := attempt(session, line := ordinary_move(session, rng)):
            said.append((line, reply.say))
    return said


def books(session):
    """Chips that are owed count as held."""
    state = session.state
    chips = {who: person.chips for who, person in state.people.items()}
    for debt in state.debts:
        chips[debt.debtor] -= debt.chips
        chips[debt.creditor] += debt.chips
    return {
        "chips": chips,
        "items": {who: sorted(person.items) for who, person in state.people.items()},
        "wishes": {
            (debt.debtor, debt.creditor): (debt.wishes, sorted(debt.described))
            for debt in state.debts
            if debt.wishes or debt.described
        },
        "unawarded": sorted(each.thing.text for each in state.unawarded),
        "carry": sum(state.table.carry.values()) + sum(state.table.wish_carry.values()),
        "scores": state.table.match and state.table.match.scores,
    }


def typed_rightly(setup, seed, moves, wrong, later, rng):
    """The line that should have been typed in place of move `wrong`, and the books of that evening, if it fits."""
    with new_session(seed) as session:
        for line in (setup, "deal", *(move.line for move in moves[:wrong])):
            session.run(line)
        if not session.state.hand:
            return None
        right = ordinary_move(session, rng)
        if not attempt(session, right) or len(find_hand(session.timeline, FIRST_TABLE, 1).moves()) != wrong + 1:
            return None
        if not all(session.state.hand and attempt(session, move.line) for move in moves[wrong + 1 :]):
            return None
        if session.state.hand:
            return None
        for line, said in later:
            reply = attempt(session, line)
            if reply is None or reply.say.partition("Scores:")[0] != said.partition("Scores:")[0]:
                return None
        return right, books(session)


def corrections_checked(game, seed):
    rng = random.Random(f"{game} {seed}")
    cards, match = rng.choice(["physical", "virtual"]), rng.choice(["", "", "; match 9 hands"])
    setup = f"game {game}; set stack 500; cards {cards}; add Anna, Boris, Cyril; give Anna ring{match}"
    with new_session(seed) as session:
        session.run(setup)
        play_hand(session, rng)
        moves = find_hand(session.timeline, FIRST_TABLE, 1).moves()
        later = play_hand(session, rng) if rng.random() < 0.6 else []
        as_played = books(session)
        for _try in range(TRIES):
            wrong = rng.randrange(len(moves))
            if found := typed_rightly(setup, seed, moves, wrong, later, rng):
                right, expected = found
                if expected != as_played and not (match and not session.state.table.match):
                    session.run(f"fix 1 #{wrong + 1} {right}")
                    assert books(session) == expected, (setup, [move.line for move in moves], wrong, right, later)
                    session.run("undo")
                    yield right


@pytest.mark.parametrize("share", range(2))
def test_a_corrected_evening_ends_as_one_that_was_typed_rightly(share):
    checked = [
        line for game in SHIPPED[share::2] for seed in range(scaled(2)) for line in corrections_checked(game, seed)
    ]
    assert len(checked) >= 5


@pytest.mark.parametrize("cards", ["physical", "virtual"])
def test_in_every_game_a_move_can_be_retyped_and_anyone_who_stayed_in_can_be_made_the_winner(cards):
    for game in SHIPPED:
        rng = random.Random(f"{game} {cards}")
        with new_session(1) as session:
            session.run(f"game {game}; cards {cards}; add Anna, Boris, Cyril; give Anna ring")
            play_hand(session, rng)
            as_played, hand = books(session), find_hand(session.timeline, FIRST_TABLE, 1)
            move = rng.choice(hand.moves())
            session.run(f"fix 1 #{move.number} {move.line}")
            assert books(session) == as_played, game
            folded = {session.state.people[event.who].name for event in hand.events if isinstance(event, Folded)}
            winner = rng.choice(sorted({"Anna", "Boris", "Cyril"} - folded))
            session.run(f"fix 1 win {winner}")
            assert f"ruling: {winner}" in session.run("hand 1").say, game
