"""Random hands played side by side with pokerkit, which must agree on each turn, call and final stack."""

import random

from pokerkit import Automation, BettingStructure, Deck, Mode, Opening, StandardHighHand, State, Street

from gm_tool.core.model.playing_cards import full_deck
from tests.properties.support import new_session, scaled

# pokerkit gives all odd chips to one winner. With every amount a multiple of this, there are none.
UNIT = 60
AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
    Automation.RUNOUT_COUNT_SELECTION,
)
STREETS = (
    Street(False, (False,) * 5, 0, False, Opening.POSITION, UNIT, None),
    Street(False, (), 0, True, Opening.POSITION, UNIT, None),
)


def start_peer(stacks, ante, blinds):
    rules = (AUTOMATIONS, Deck.STANDARD, (StandardHighHand,), STREETS, BettingStructure.NO_LIMIT)
    return State(*rules, True, ante, blinds or 0, 0, stacks, len(stacks), mode=Mode.CASH_GAME)


def bet(session, peer, rng):
    hand, who = session.state_json()["hand"], peer.actor_index
    assert hand["turn"] == f"P{who}"
    assert min(hand["to_call"], peer.stacks[who]) == peer.checking_or_calling_amount
    choice = rng.random()
    if choice < 0.15 and peer.checking_or_calling_amount:
        peer.fold()
        return session.run("fold")
    if choice < 0.5 and peer.can_complete_bet_or_raise_to():
        least, most = peer.min_completion_betting_or_raising_to_amount, peer.stacks[who] + peer.bets[who]
        amount = rng.choice([least, least, rng.randrange(least, most + 1, UNIT), most])
        peer.complete_bet_or_raise_to(amount)
        return session.run(f"raise to {amount}")
    peer.check_or_call()
    return session.run("call")


def draw(session, peer, rng, most):
    assert session.state_json()["hand"]["phase"] == "draw"
    new = []
    while (who := peer.stand_patter_or_discarder_index) is not None:
        held = session.state.hand.piles.held[who]
        discards = rng.sample(held, rng.randint(0, most))
        new.append(session.state.hand.piles.stock[: len(discards)])
        peer.stand_pat_or_discard("".join(discards))
        reply = session.run(f"P{who}: draw {' '.join(discards) or 'none'}")
    for cards in filter(None, new):
        peer.deal_hole("".join(cards))
    return reply


def play_hand(seed):
    """Gives the pots that were paid."""
    rng = random.Random(seed)
    # Four players dealt from a sorted deck hold equal flushes.
    is_tie = seed % 5 == 0
    stacks = [UNIT * rng.randint(4, 30) for _player in range(4 if is_tie else rng.randint(2, 5))]
    # With two players, pokerkit has the dealer post the small blind.
    blinds = [UNIT, 2 * UNIT] if len(stacks) > 2 and rng.random() < 0.4 else []
    ante = UNIT * rng.choice([0, 1] if blinds else [1, 1, 5])
    peer = start_peer(stacks, ante, blinds)
    with new_session(seed) as session:
        seats = "; ".join(f"add P{who} {stack}" for who, stack in enumerate(stacks))
        rig = " ".join(full_deck()[:16] + full_deck()[20:24]) if is_tie else "none"
        rules = f"set ante {ante}; set blinds {blinds}"
        session.run(f"cards virtual; {rules}; {seats}; dealer {len(stacks)}; rig {rig}; deal")
        for who in range(len(stacks)):
            peer.deal_hole("".join(session.state.hand.piles.held[who]), who)
        while peer.status:
            reply = (
                draw(session, peer, rng, 0 if is_tie else 5) if peer.actor_index is None else bet(session, peer, rng)
            )
        assert session.state.hand is None
        assert [person.chips for person in session.state.people] == peer.stacks, seed
    return reply.results[-1].data["pots"]


def test_random_hands_are_paid_as_pokerkit_pays_them():
    payouts = [play_hand(seed) for seed in range(scaled(100))]
    assert any(len(pots) > 2 for pots in payouts)
    assert any(len(pots) > 1 and len(pots[0]["winners"]) > 1 for pots in payouts)


def muck_or_show(session, peer, hands, rng):
    """Gives whether a side pot's last player mucked. In pokerkit they must show, and lose the other pots."""
    who, strength = peer.showdown_index, {who: StandardHighHand(cards) for who, cards in hands.items()}
    shown = [rival for rival in session.state.hand.piles.shown if peer.statuses[rival]]
    own_pots = [set(pot.player_indices) - {who} for pot in peer.pots if who in pot.player_indices]
    is_last = not all(own_pots)
    is_beaten = all(
        any(strength[each] > strength[who] for each in rivals & set(shown)) for rivals in own_pots if rivals
    )
    mucks = rng.random() < 0.6 and (is_beaten or not is_last)
    peer.show_or_muck_hole_cards(is_last or not mucks)
    session.run(f"P{who}: fold" if mucks else f"P{who}: show {hands[who]}")
    return mucks and is_last


def play_with_mucks(seed):
    """Real cards and one betting round. Gives how many side pots were left to someone who mucked."""
    rng, abandoned = random.Random(seed), 0
    stacks = [UNIT * rng.randint(2, 12) for _player in range(rng.randint(3, 5))]
    automations = tuple(set(AUTOMATIONS) - {Automation.HOLE_CARDS_SHOWING_OR_MUCKING})
    rules = (automations, Deck.STANDARD, (StandardHighHand,), STREETS[:1], BettingStructure.NO_LIMIT)
    peer = State(*rules, True, UNIT, 0, 0, stacks, len(stacks), mode=Mode.CASH_GAME)
    deck = rng.sample(full_deck(), 52)
    hands = {who: "".join(deck[5 * who : 5 * who + 5]) for who in range(len(stacks))}
    with new_session(seed) as session:
        seats = "; ".join(f"add P{who} {stack}" for who, stack in enumerate(stacks))
        session.run(f"set ante {UNIT}; {seats}; dealer {len(stacks)}; deal")
        for who, cards in hands.items():
            peer.deal_hole(cards, who)
        while peer.actor_index is not None:
            bet(session, peer, rng)
        while session.state.hand:
            abandoned += muck_or_show(session, peer, hands, rng)
        while peer.status:
            peer.show_or_muck_hole_cards(True)
        assert [person.chips for person in session.state.people] == peer.stacks, seed
    return abandoned


def test_mucked_hands_are_paid_as_pokerkit_pays_them():
    assert sum(play_with_mucks(seed) for seed in range(scaled(60)))
