"""Paying the pots, and ending the hand once none is left."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from gm_tool.core.model.debt import Debt
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import Hand, PersonId, Pot
from gm_tool.core.people.debt_events import Settled
from gm_tool.core.people.events import Banked
from gm_tool.core.table.hand_events import HandEnded, Misdealt
from gm_tool.core.table.matches import review_match
from gm_tool.core.table.payout_events import PaidOut, Payment, PotsCut, ThingDecided
from gm_tool.core.table.pots import cut_pots, share_out, wishes_owed
from gm_tool.core.table.stacks import ready_players

Decisions = Mapping[int, Collection[PersonId]]
"""The winners of pots, by the pots' numbers. A pot with none is void."""


def open_claims(hand: Hand) -> dict[int, list[PersonId]]:
    """For each pot still to be paid, who can win it. One that all its players have given up is the last one's."""
    return {
        number: [who for who in pot.claimants if who not in hand.folded] or [max(pot.claimants, key=hand.folded.index)]
        for number, pot in enumerate(hand.pots or cut_pots(hand))
        if pot.is_open
    }


def pay_out(draft: Draft, decided: Decisions, to_carry: Collection[int] = ()) -> None:
    """Pay the decided pots, and every pot that is left with one claimant. Void pots in `to_carry` go there."""
    if not draft.hand.pots:
        draft.emit(PotsCut(cut_pots(draft.hand)))
    hand = draft.hand
    alone = {number: claimants for number, claimants in open_claims(hand).items() if len(claimants) == 1}
    payments = tuple(
        _payment(hand, number, winners) if winners else _void(hand, number, number in to_carry)
        for number, winners in sorted({**alone, **decided}.items())
    )
    if payments:
        draft.emit(PaidOut(payments, tuple(_decide_things(hand, payments))))


def finish_hand(draft: Draft) -> None:
    end_hand(draft, _ending(draft))


def end_hand(draft: Draft, ending: HandEnded | Misdealt) -> None:
    hand = draft.hand
    draft.emit(ending)
    for who, amount in hand.buy_ins:
        draft.emit(Banked(who, amount))
    for debtor, creditor, amount in hand.debts_due:
        _collect(draft, debtor, creditor, amount)
    review_match(draft)


def _collect(draft: Draft, debtor: PersonId, creditor: PersonId, amount: int) -> None:
    """What the debtor cannot pay now stays owed."""
    state = draft.state
    payable = min(amount, state.debt(debtor, creditor).chips, state.people[debtor].chips)
    if payable and state.playing_at(debtor) is None:
        draft.emit(Settled(Debt(debtor, creditor, chips=payable)))


def _ending(draft: Draft) -> HandEnded:
    state, hand = draft.state, draft.hand
    if state.table.match or not draft.table_game.lasts_one_deal_each:
        return HandEnded(state.table.have_dealt)
    dealers = {*state.table.have_dealt, hand.dealer}
    if len(dealers) > 1 and dealers.issuperset(ready_players(draft)):
        return HandEnded(everyone_has_dealt=True)
    return HandEnded(tuple(sorted(dealers)))


def _void(hand: Hand, number: int, to_carry: bool) -> Payment:
    back = {} if to_carry or hand.for_wishes else hand.pots[number].shares
    return Payment(number, (), back, to_carry=to_carry)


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
        is_waiting = any(pot.is_open and number not in winners_now for number, pot in pots.items())
        if not stake.thing or is_waiting or not pots.keys() & winners_now.keys():
            continue
        # What lies in a void pot goes back.
        winners = [winners_now.get(number, pot.winners) or (stake.owner,) for number, pot in pots.items()]
        everyone = {who for group in winners for who in group}
        if all(stake.owner in group for group in winners):
            yield ThingDecided(stake.thing, stake.owner, stake.owner)
        else:
            yield ThingDecided(stake.thing, stake.owner, everyone.pop() if len(everyone) == 1 else None)
