"""Whole random hands of the shipped games, played side by side with pokerkit's own."""

import random
from pathlib import Path

import pytest
from pokerkit import FixedLimitRazz, FixedLimitSevenCardStud, Mode, NoLimitTexasHoldem, PotLimitOmahaHoldem

from tests.games.test_poker_payouts import AUTOMATIONS
from tests.properties.support import new_session, scaled

# pokerkit gives all odd chips to one winner. With every amount a multiple of this, there are none.
UNIT = 840
STUD = f"""
extends: stud
ante: {UNIT}
steps:
  - deal: 2
  - deal_up: 1
  - bet: {{size: {4 * UNIT}, bring_in: {UNIT}, first: lowest-card}}
  - deal_up: 1
  - bet: {{size: {4 * UNIT}, first: best-hand}}
  - repeat: {{times: 2, steps: [{{deal_up: 1}}, {{bet: {{size: {8 * UNIT}, first: best-hand}}}}]}}
  - deal: 1
  - bet: {{size: {8 * UNIT}, first: best-hand}}
"""
BLINDS = (UNIT, 2 * UNIT)
GAMES = {
    "holdem": (f"extends: holdem\nblinds: {list(BLINDS)}", NoLimitTexasHoldem, (0, BLINDS, 2 * UNIT)),
    "omaha": (f"extends: omaha\nblinds: {list(BLINDS)}", PotLimitOmahaHoldem, (0, BLINDS, 2 * UNIT)),
    "stud": (STUD, FixedLimitSevenCardStud, (UNIT, UNIT, 4 * UNIT, 8 * UNIT)),
    "razz": (f"{STUD}ranking: ace-to-five", FixedLimitRazz, (UNIT, UNIT, 4 * UNIT, 8 * UNIT)),
}


def cards_dealt(session):
    """Each player's cards and the board, so far. The peer is dealt the same."""
    cards = {}
    for moment in session.timeline.history():
        state = moment.before
        for event in moment.events:
            state = event.after(state)
            if state.hand:
                cards |= {**state.hand.piles.held, "board": state.hand.piles.board}
    return cards


def deal_to_peer(session, peer):
    cards = cards_dealt(session)
    while peer.status and peer.actor_index is None:
        if peer.can_burn_card("??"):
            peer.burn_card("??")
        elif (who := peer.hole_dealee_index) is not None:
            peer.deal_hole(cards[who][len(peer.hole_cards[who])])
        else:
            peer.deal_board(cards["board"][len(peer.board_cards)])


def check_raises(session, peer):
    """pokerkit lowers the least to what a rival can call, and allows no raise that nobody could answer."""
    who = peer.actor_index
    ours = next((each for each in session.view(who).legal if each.move in ("bet", "raise")), None)
    least, most = peer.min_completion_betting_or_raising_to_amount, peer.max_completion_betting_or_raising_to_amount
    if ours is None:
        # pokerkit takes the completion of a bring-in for the size of a full raise, and so reopens the betting sooner.
        bets = session.state.hand.round
        assert bets.bring_in
        assert bets.owed_by(who) < bets.size
        return ()
    assert ours.least == least or least == peer.get_effective_stack(who) + peer.bets[who] < ours.least
    assert ours.most == most or most == least < ours.least
    return range(ours.least, min(ours.most, most) + 1, UNIT)


def move(session, peer, rng):
    hand, who = session.state_json()["hand"], peer.actor_index
    assert hand["turn"] == f"P{who}"
    choice = rng.random()
    if choice < 0.4 and peer.can_complete_bet_or_raise_to() and (amounts := check_raises(session, peer)):
        amount = rng.choice([amounts[0], amounts[0], rng.choice(amounts), amounts[-1]])
        peer.complete_bet_or_raise_to(amount)
        return session.run(f"raise to {amount}")
    if peer.can_post_bring_in():
        peer.post_bring_in()
        return session.run("call")
    assert min(hand["to_call"], peer.stacks[who]) == peer.checking_or_calling_amount
    if choice > 0.85 and peer.checking_or_calling_amount:
        peer.fold()
        return session.run("fold")
    peer.check_or_call()
    return session.run("call")


def play_hand(game, seed):
    """Gives the pots that were paid."""
    rng, (preset, variant, stakes) = random.Random(seed), GAMES[game]
    stacks = [UNIT * rng.randint(3, 60) for _player in range(rng.randint(2, 6))]
    peer = variant.create_state(AUTOMATIONS, True, *stakes, stacks, len(stacks), mode=Mode.CASH_GAME)
    Path("house.yaml").write_text(preset, encoding="utf-8")
    with new_session(seed) as session:
        seats = "; ".join(f"add P{who} {stack}" for who, stack in enumerate(stacks))
        reply = session.run(f"game house.yaml; cards virtual; {seats}; dealer {len(stacks)}; deal")
        while peer.status:
            deal_to_peer(session, peer)
            if peer.status:
                reply = move(session, peer, rng)
        assert session.state.hand is None
        assert [person.chips for person in session.state.people] == peer.stacks, seed
    return reply.results[-1].data["pots"]


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize("game", GAMES)
def test_random_hands_are_paid_as_pokerkit_pays_them(game):
    payouts = [play_hand(game, seed) for seed in range(scaled(20))]
    assert any(len(pots) > 2 for pots in payouts)
