"""What a player can win and lose, in every table game that ships and in invented ones."""

import random
from collections import Counter

import pytest

from gm_tool.core.table.match_events import MatchEnded
from gm_tool.core.table.payout_events import PaidOut, PotsCut
from gm_tool.session.ledger.ledger import build_ledger
from tests.properties.games import SHIPPED, reference_to
from tests.properties.support import attempt, new_session, ordinary_move, scaled

every_game = pytest.mark.parametrize("preset", [*SHIPPED, *range(scaled(4))])
both_kinds = pytest.mark.parametrize("cards", ["physical", "virtual"])


def seat(session, preset, cards, stacks):
    session.run(f"game {reference_to(preset)}; cards {cards}")
    game = session.position.table_game
    names = [f"P{number}" for number in range(min(len(stacks), game.most_players(game.rules)))]
    session.run("; ".join(f"add {name} {stack}" for name, stack in zip(names, stacks, strict=False)))
    return names


def wayward_move(session, rng):
    """Mostly, bets grow until someone is all-in. After that, rivals find every way out of the hand."""
    state, hand = session.state, session.state.hand
    name = state.people[rng.choice(hand.live)].name
    if not hand.all_in or rng.random() < 0.4:
        staking_a_thing = f'raise "thing {rng.random()}" worth {hand.round.high + rng.randint(1, 30)}'
        return rng.choice(["allin", "call", "call", "raise by 12", staking_a_thing, ordinary_move(session, rng)])
    others = [state.people[who].name for who in hand.live if who not in hand.all_in] or [name]
    ways_out = [f"{rng.choice(others)}: fold"] * 4 + [f"{name}: fold", f"out {name}", f"out {name} refund"]
    return rng.choice([*ways_out, f"win {name}", ordinary_move(session, rng)])


def payouts(session):
    """Each hand as its pots were cut, with the payments that followed."""
    hands = []
    for moment in session.timeline.history():
        state = moment.before
        for event in moment.events:
            state = event.after(state)
            if isinstance(event, PotsCut):
                hands.append((state.hand, []))
            elif isinstance(event, PaidOut):
                hands[-1][1].append(event)
    return hands


def check_all_ins(hand, paid_out, odds):
    """Whoever shares a pot is counted as taking all of it, which only makes the check harder to pass."""
    for winner in set(hand.all_in) - {hand.dealer if hand.has_banker else None}:
        taken = Counter()
        for event in paid_out:
            for payment in event.payments:
                if winner in payment.winners:
                    taken.update(hand.pots[payment.pot].shares)
            for won in event.things:
                if won.winner == winner:
                    taken[won.owner] += sum(stake.amount for stake in hand.stakes if stake.thing == won.thing)
        assert max(taken.values(), default=0) <= odds * hand.total_of(winner), (winner, hand.stakes, hand.folded)


@both_kinds
@every_game
def test_an_all_in_player_wins_no_more_from_a_rival_than_they_staked(preset, cards):
    rng = random.Random(f"{preset} {cards}")
    with new_session() as session:
        names = seat(session, preset, cards, [0] * 4)
        session.run("set stakes chips")
        attempt(session, "set ante 2")
        for _hand in range(scaled(5)):
            for name, stack in zip(names, rng.sample([1, 4, 9, 25, 200, 200], len(names)), strict=True):
                attempt(session, f"in {name}")
                attempt(session, f"chips {name} ={stack}")
            session.run("deal")
            while session.state.hand:
                attempt(session, wayward_move(session, rng))
        hands = payouts(session)
    assert any(hand.all_in for hand, _paid_out in hands)
    for hand, paid_out in hands:
        check_all_ins(hand, paid_out, odds=1.5 if preset == "blackjack" else 1)


def real_books(state):
    return [(person.chips, person.banked, person.items) for person in state.people], state.debts, state.table.carry


@both_kinds
@every_game
def test_a_match_touches_no_real_chips(preset, cards):
    rng = random.Random(f"{preset} {cards}")
    with new_session() as session:
        names = seat(session, preset, cards, [0, 3, 500])
        session.run(f"set stack 30; owe P0 P1 2; npc {names[-1]}" if rng.random() < 0.2 else "set stack 30")
        before = real_books(session.state)
        session.run(f"match {rng.choice(['', '3 hands', 'knockout doubling every 1'])}")
        for _step in range(scaled(40)):
            hand, match = session.state.hand, session.state.table.match
            if match is None:
                break
            assert min(match.scores.values()) >= 0
            assert sum(match.scores.values()) + sum(match.carry.values()) + (hand.pot if hand else 0) == 30 * len(names)
            move = rng.choice([wayward_move, ordinary_move, ordinary_move]) if hand else None
            attempt(session, move(session, rng) if move else "deal")
            assert real_books(session.state) == before
        attempt(session, "match end")
        assert real_books(session.state) == before
        ledger = build_ledger("evening", session.timeline.history())
        assert not ledger.transfers
        assert not any(account.net for account in ledger.players)
        endings = [
            event for moment in session.timeline.history() for event in moment.events if isinstance(event, MatchEnded)
        ]
        assert len(endings) == (session.state.table.match is None)
