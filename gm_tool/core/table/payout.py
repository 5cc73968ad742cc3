"""Paying the pots, and ending the hand once none is left."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from gm_tool.core.draft import Draft
from gm_tool.core.hand import Hand, PersonId, Pot
from gm_tool.core.people.events import Banked
from gm_tool.core.table.hand_events import HandEnded, Misdealt
from gm_tool.core.table.payout_events import PaidOut, Payment, PotsCut, ThingDecided
from gm_tool.core.table.pots import cut_pots, share_out, wishes_owed

Decisions = Mapping[int, Collection[PersonId]]
"""The winners of pots, by the pots' numbers."""


def open_claims(hand: Hand) -> dict[int, list[PersonId]]:
    """For each pot still to be paid, who can win it."""
    return {
        number: [who for who in pot.claimants if who not in hand.folded]
        for number, pot in enumerate(hand.pots or cut_pots(hand))
        if not pot.winners
    }


def pay_pots(draft: Draft, decided: Decisions) -> None:
    """Pay the decided pots, and every pot that is left with one claimant."""
    if not draft.hand.pots:
        draft.emit(PotsCut(cut_pots(draft.hand)))
    hand = draft.hand
    claims = open_claims(hand)
    payments = tuple(
        _payment(hand, number, decided.get(number) or claimants)
        for number, claimants in claims.items()
        if decided.get(number) or len(claimants) == 1
    )
    if payments:
        draft.emit(PaidOut(payments, tuple(_decide_things(hand, payments))))
    if len(payments) == len(claims):
        end_hand(draft, _ending(draft))


def end_hand(draft: Draft, ending: HandEnded | Misdealt) -> None:
    buy_ins = draft.hand.buy_ins
    draft.emit(ending)
    for who, amount in buy_ins:
        draft.emit(Banked(who, amount))


def _ending(draft: Draft) -> HandEnded:
    state, hand = draft.state, draft.hand
    if not draft.table_game.lasts_one_deal_each:
        return HandEnded(state.table.have_dealt)
    dealers = {*state.table.have_dealt, hand.dealer}
    if len(dealers) > 1 and dealers.issuperset(state.ready_to_play(hand.for_wishes)):
        return HandEnded(everyone_has_dealt=True)
    return HandEnded(tuple(sorted(dealers)))


def _payment(hand: Hand, number: int, winners: Collection[PersonId]) -> Payment:
    pot, order = hand.pots[number], hand.left_of(hand.dealer)
    from_left = [who for who in order if who in winners]
    by_seat = tuple(who for who in hand.players if who in winners)
    if not hand.for_wishes:
        shares = share_out(pot.amount, from_left)
        return Payment(number, by_seat, {who: shares[who] for who in by_seat})
    debts = wishes_owed(pot.shares, order, from_left)
    owed = {who: sum(debt.wishes for debt in debts if debt.creditor == who) for who in by_seat}
    return Payment(number, by_seat, owed, tuple(debts))


def _decide_things(hand: Hand, payments: Sequence[Payment]) -> Iterator[ThingDecided]:
    """A thing's fate is known once the last of the pots that it lies in is paid."""
    winners_now = {payment.pot: payment.winners for payment in payments}
    for place, stake in enumerate(hand.stakes):
        pots: dict[int, Pot] = {number: pot for number, pot in enumerate(hand.pots) if place in pot.things}
        winners = [winners_now.get(number, pot.winners) for number, pot in pots.items()]
        if not (stake.thing and all(winners) and pots.keys() & winners_now.keys()):
            continue
        everyone = {who for group in winners for who in group}
        if all(stake.owner in group for group in winners):
            yield ThingDecided(stake.thing, stake.owner, stake.owner)
        else:
            yield ThingDecided(stake.thing, stake.owner, everyone.pop() if len(everyone) == 1 else None)
