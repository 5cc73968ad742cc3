"""The best poker hand among some ranks, given as counts: an integer with three bits for each rank's place.

A place runs from 2 to 14 for playing cards.
"""

from collections.abc import Iterable, Sequence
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


BITS, PLACES = 3, 22
_LOWEST_BITS = sum(1 << BITS * place for place in range(PLACES))


def counts_of(places: Iterable[int]) -> int:
    return sum(1 << BITS * place for place in places)


def present(counts: int) -> int:
    """The same ranks, one of each."""
    return (counts | counts >> 1 | counts >> 2) & _LOWEST_BITS


def highest(ranks: int, count: int) -> list[int]:
    """The places of up to this many, from counts that are 0 or 1."""
    places = []
    while ranks and count:
        bit = ranks.bit_length() - 1
        places.append(bit // BITS)
        ranks ^= 1 << bit
        count -= 1
    return places


def by_groups(counts: int) -> Made:
    """The best five, or fewer, if straights and flushes did not count."""
    ranks, fours, twos_or_threes = present(counts), counts >> 2 & _LOWEST_BITS, counts >> 1 & _LOWEST_BITS
    largest = fours or twos_or_threes & counts or twos_or_threes
    if not largest:
        return Rank.HIGH_CARD, highest(ranks, HAND_SIZE)
    bit = largest.bit_length() - 1
    first, others, pairs = bit // BITS, ranks ^ 1 << bit, twos_or_threes & ~(1 << bit)
    if fours:
        return Rank.FOUR_OF_A_KIND, [first, *highest(others, 1)]
    if twos_or_threes & counts:
        return (
            (Rank.FULL_HOUSE, [first, *highest(pairs, 1)])
            if pairs
            else (Rank.THREE_OF_A_KIND, [first, *highest(others, 2)])
        )
    if not pairs:
        return Rank.PAIR, [first, *highest(others, 3)]
    bit = pairs.bit_length() - 1
    return Rank.TWO_PAIR, [first, bit // BITS, *highest(others ^ 1 << bit, 1)]


def top_of_straight(ranks: int, wheel: int) -> int:
    """0 if there is none. `wheel` is the straight in which the ace counts low, or 0."""
    runs = ranks & ranks << BITS
    runs &= runs << 2 * BITS & ranks << 4 * BITS
    if runs:
        return (runs.bit_length() - 1) // BITS
    return highest(wheel, 2)[1] if wheel and ranks & wheel == wheel else 0


def lowest_five(counts: int) -> int:
    """The five that pair least and are lowest."""
    five, lacking = 0, HAND_SIZE
    while counts and lacking:
        ranks = present(counts)
        counts -= ranks
        while ranks and lacking:
            lowest = ranks & -ranks
            five, ranks, lacking = five + lowest, ranks ^ lowest, lacking - 1
    return five
