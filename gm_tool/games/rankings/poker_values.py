"""The best poker hand among some ranks. A rank is its place in the deck: 2 to 14 for playing cards."""

from collections.abc import Sequence
from enum import StrEnum

from gm_tool.core.cards import HAND_SIZE


class Rank(StrEnum):
    HIGH_CARD = "high-card"
    PAIR = "pair"
    TWO_PAIR = "two-pair"
    THREE_OF_A_KIND = "three-of-a-kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full-house"
    FOUR_OF_A_KIND = "four-of-a-kind"
    STRAIGHT_FLUSH = "straight-flush"
    ROYAL_FLUSH = "royal-flush"


Made = tuple[Rank, Sequence[int]]
"""A rank, and the cards that decide within it: those that make it, then the kickers."""

USUAL_ORDER = tuple(Rank)
FLUSH_HIGHER = tuple({Rank.FLUSH: Rank.FULL_HOUSE, Rank.FULL_HOUSE: Rank.FLUSH}.get(rank, rank) for rank in Rank)


def by_groups(ranks: Sequence[int]) -> Made:
    """The best of up to five of these, given from the highest down, if straights and flushes did not count."""
    different = list(dict.fromkeys(ranks))
    if len(different) == len(ranks):
        return Rank.HIGH_CARD, different[:HAND_SIZE]
    first, *others = sorted(different, key=ranks.count, reverse=True)
    largest, second = ranks.count(first), ranks.count(others[0]) if others else 0
    different.remove(first)
    if largest >= 4:
        return Rank.FOUR_OF_A_KIND, [first, *different[:1]]
    if second < 2:
        return Rank.PAIR if largest == 2 else Rank.THREE_OF_A_KIND, [first, *different[: HAND_SIZE - largest]]
    pair = next(rank for rank in different if ranks.count(rank) >= 2)
    if largest == 3:
        return Rank.FULL_HOUSE, [first, pair]
    different.remove(pair)
    return Rank.TWO_PAIR, [first, pair, *different[:1]]


def top_of_straight(ranks: Sequence[int], wheel: frozenset[int]) -> int:
    """0 if there is none. `wheel` is the straight in which the highest rank counts low, if there is one."""
    different = list(dict.fromkeys(ranks))
    for high, low in zip(different, different[HAND_SIZE - 1 :], strict=False):
        if high - low == HAND_SIZE - 1:
            return high
    return sorted(wheel)[-2] if wheel and wheel.issubset(different) else 0


def lowest_five(ranks: Sequence[int]) -> list[int]:
    """The five that pair least and are lowest, from the highest down."""
    ascending = sorted(ranks)
    by_copy = sorted((place - ascending.index(rank), rank) for place, rank in enumerate(ascending))
    return sorted((rank for _copy, rank in by_copy[:HAND_SIZE]), reverse=True)
