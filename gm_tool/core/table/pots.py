"""Cutting the stakes into pots, and sharing a pot among its winners."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gm_tool.core.model.debt import Debt
from gm_tool.core.model.hand import Hand, PersonId, Pot


def cut_pots(hand: Hand) -> tuple[Pot, ...]:
    """The main pot first. Claimants are in seat order."""
    layers = dict(_layers(hand))
    ceilings = list(layers)
    shares: list[dict[PersonId, int]] = [defaultdict(int) for _ceiling in ceilings]
    things: list[list[int]] = [[] for _ceiling in ceilings]
    filled = dict.fromkeys(hand.players, 0)
    for place, stake in enumerate(hand.stakes):
        start, end = filled[stake.owner], filled[stake.owner] + stake.amount
        filled[stake.owner] = end
        if stake.thing and not stake.amount:
            things[0].append(place)
        for number, (floor, ceiling) in enumerate(zip([0, *ceilings], ceilings, strict=False)):
            if (part := min(end, ceiling) - max(start, floor)) <= 0:
                continue
            if stake.thing:
                things[number].append(place)
            else:
                shares[number][stake.owner] += part
    return tuple(
        Pot(claimants, dict(share), tuple(lying))
        for claimants, share, lying in zip(layers.values(), shares, things, strict=True)
    )


def _layers(hand: Hand) -> Iterator[tuple[int, tuple[PersonId, ...]]]:
    """For each pot, the total of one player's stakes that fills it, and who can win it."""
    totals = {who: hand.total_of(who) for who in hand.players}
    highest = max(totals.values())
    reach = {who: totals[who] if who in hand.all_in and not hand.has_banker else highest for who in hand.players}
    live = [who for who in hand.players if who not in hand.folded]
    for ceiling in sorted({reach[who] for who in live}):
        yield ceiling, tuple(who for who in live if reach[who] >= ceiling)
    # What lies beyond everyone still in the hand was won by the last to fold of those who paid into it.
    floor = max(reach[who] for who in live)
    for who in reversed(hand.folded):
        if totals[who] > floor:
            floor = reach[who]
            yield floor, (who,)


def share_out(amount: int, winners: Sequence[PersonId], first: int = 0) -> dict[PersonId, int]:
    """Equal shares. What is left over goes one each to the winners, in turn from the one at `first`."""
    each, odd = divmod(amount, len(winners))
    return {who: each + ((place - first) % len(winners) < odd) for place, who in enumerate(winners)}


def wishes_owed(staked: Mapping[PersonId, int], order: Sequence[PersonId], winners: Sequence[PersonId]) -> list[Debt]:
    """The losers' wishes go to the winners one at a time, carrying on from loser to loser."""
    debts, given = [], 0
    for loser in order:
        if loser not in winners:
            shares = share_out(staked.get(loser, 0), winners, first=given)
            debts += [Debt(loser, winner, count) for winner, count in shares.items() if count]
            given += staked.get(loser, 0)
    return debts
