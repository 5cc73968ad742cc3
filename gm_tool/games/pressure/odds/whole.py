"""The hands that `auto` lays whole, in several colours, counted by their ranks.

Each choice of ranks is looked at once. The ways to give its cards suits, 4⁵ at most, are the bits of one integer,
so `&` strikes out those that the deck lacks and those in which one colour would be laid alone.
"""

from functools import cache, reduce
from itertools import combinations, groupby, product
from operator import and_, or_
from typing import NamedTuple

from gm_tool.core.cards import Cards
from gm_tool.core.playing_cards import SUITS, suit_place
from gm_tool.games.pressure.odds.quick_judge import QuickJudge, Ways, points_of

# The points of all the subsets of a hand are added at once, each in its own field of one integer.
_FIELD = 16
_GUARD = 1 << (_FIELD - 1)


class Hands(NamedTuple):
    """Every set made of the `held` cards and `drawn` more from the `pool`, which is in order of rank. No jokers."""

    held: Cards
    pool: Cards
    drawn: int


_Partial = tuple[int, int, int]
"""Ranks for some of a hand's places: their code, the points of every subset, and the suitings that the deck allows."""


def laid_whole(hands: Hands, spare_points: int, judge: QuickJudge) -> Ways:
    """`spare_points` is the most that `auto` leaves out in order to lay one colour."""
    size = len(hands.held) + hands.drawn
    # A field keeps its guard bit if that subset is light enough to be left out.
    ones = sum(1 << _FIELD * subset for subset in range(2**size))
    guards, ceilings = ones * _GUARD, ones * (_GUARD + min(spare_points, _GUARD - 1))
    one_colour_without = [
        (_GUARD << _FIELD * subset, suitings)
        for subset, suitings in enumerate(_one_colour_without(size, judge.suits_by_colour))
    ]
    mixed: dict[int, int] = {}
    lays: Ways = {}
    for code, sums, suitings in _every_choice_of_ranks(hands, judge):
        light = (ceilings - sums) & guards
        if light not in mixed:
            mixed[light] = ~reduce(or_, (each for guard, each in one_colour_without if light & guard))
        if ways := (suitings & mixed[light]).bit_count():
            lays[code] = ways
    return lays


def _every_choice_of_ranks(hands: Hands, judge: QuickJudge) -> list[_Partial]:
    size = len(hands.held) + hands.drawn
    by_size: list[list[_Partial]] = [[] for _ in range(size + 1)]
    by_size[0].append((0, 0, 2 ** len(SUITS) ** size - 1))

    def extend(filled: int, code: int, suits: tuple[int, ...], copies: int) -> None:
        """Put cards of one rank into the next places."""
        new_code, new_suitings = code * copies, _suitings_of(suits, copies, filled, size)
        new_sums = points_of(code) * sum(_subsets_having(size)[filled : filled + copies])
        by_size[filled + copies] += [
            (code + new_code, sums + new_sums, suitings & new_suitings) for code, sums, suitings in by_size[filled]
        ]

    for filled, card in enumerate(hands.held):
        extend(filled, judge.codes[card], (suit_place(card),), 1)
    for code, same_rank in groupby(hands.pool, key=judge.codes.__getitem__):
        suits = tuple(map(suit_place, same_rank))
        for filled in reversed(range(len(hands.held), size)):
            for copies in range(1, min(len(suits), size - filled) + 1):
                extend(filled, code, suits, copies)
    return by_size[size]


@cache
def _suitings_of(suits: tuple[int, ...], copies: int, start: int, size: int) -> int:
    """Those in which this many places, from `start` on, have different ones of these suits, in their order."""
    having = _suitings_having(size)
    choices = combinations(suits, copies)
    return sum(reduce(and_, (having[place][suit] for place, suit in enumerate(each, start))) for each in choices)


@cache
def _subsets_having(size: int) -> list[int]:
    """For each place: a 1 in the field of every subset that it is in."""
    return [sum(1 << _FIELD * subset for subset in range(2**size) if subset >> place & 1) for place in range(size)]


@cache
def _suitings_having(size: int) -> list[list[int]]:
    """By place and suit."""
    having = [[0] * len(SUITS) for _ in range(size)]
    for number, suits in enumerate(product(range(len(SUITS)), repeat=size)):
        for place, suit in enumerate(suits):
            having[place][suit] |= 1 << number
    return having


@cache
def _one_colour_without(size: int, colours: tuple[tuple[int, ...], ...]) -> list[int]:
    """For each subset but the whole: the suitings in which all the other places are of one colour."""
    coloured = [[sum(place[suit] for suit in suits) for place in _suitings_having(size)] for suits in colours]
    return [
        sum(reduce(and_, (each for n, each in enumerate(places) if not left_out >> n & 1)) for places in coloured)
        for left_out in range(2**size - 1)
    ]
