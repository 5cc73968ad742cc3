"""Pots and shares, against handing out one chip or wish at a time."""

from collections import Counter, defaultdict
from itertools import cycle

from hypothesis import given, settings
from hypothesis import strategies as st

from gm_tool.core.model.hand import Hand, Stake, Thing
from gm_tool.core.table.pots import cut_pots, share_out, wishes_owed
from tests.properties.support import scaled

PLAYERS = (0, 1, 2, 3, 4)
players = st.sampled_from(PLAYERS)
winners = st.lists(players, min_size=1, unique=True)
stakes = st.builds(Stake, players, st.integers(1, 6), st.just("bet"), st.none() | st.just(Thing("ring")))


@settings(max_examples=scaled(200))
@given(st.lists(stakes, max_size=12), st.sets(players, max_size=4), st.sets(players))
def test_each_chip_and_thing_lies_where_those_who_matched_it_can_win_it(staked, folded, all_in):
    antes = [Stake(who, 1, "ante") for who in PLAYERS]
    hand = Hand(1, 0, PLAYERS, False, stakes=(*antes, *staked), folded=tuple(folded), all_in=tuple(all_in))

    def claimants(level):
        able = [who for who in PLAYERS if who not in folded and (who not in all_in or hand.total_of(who) >= level)]
        return tuple(able) or (last_to_give_up(level),)

    def last_to_give_up(level):
        """Someone who had paid into the level below keeps this one too, unless they were all-in short of it."""
        below = claimants(level - 1)[0]
        if below in folded and (below not in all_in or hand.total_of(below) >= level):
            return below
        return [who for who in hand.folded if hand.total_of(who) >= level][-1]

    chips, things, levels = defaultdict(Counter), defaultdict(set), Counter()
    for place, stake in enumerate(hand.stakes):
        for _unit in range(stake.amount):
            levels[stake.owner] += 1
            pot = claimants(levels[stake.owner])
            chips[pot][stake.owner] += not stake.thing
            things[pot] |= {place} if stake.thing else set()
    main_first = dict.fromkeys(map(claimants, range(1, max(levels.values()) + 1)))
    assert [(pot.claimants, pot.shares, set(pot.things)) for pot in cut_pots(hand)] == [
        (pot, +chips[pot], things[pot]) for pot in main_first
    ]


@given(st.integers(0, 40), winners)
def test_odd_chips_go_one_each_in_order(amount, winners):
    dealt = Counter(who for who, _chip in zip(cycle(winners), range(amount), strict=False))
    assert share_out(amount, winners) == {who: dealt[who] for who in winners}


@given(st.dictionaries(players, st.integers(0, 9)), st.permutations(PLAYERS), winners)
def test_wishes_go_one_at_a_time_from_loser_to_loser(staked, order, winners):
    turns = cycle(winners)
    losers = [who for who in order if who not in winners]
    owed = Counter((loser, next(turns)) for loser in losers for _wish in range(staked.get(loser, 0)))
    assert {(debt.debtor, debt.creditor): debt.wishes for debt in wishes_owed(staked, order, winners)} == owed
