"""The value of five cards."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

from gm_tool.core.cards import HAND_SIZE, Card
from gm_tool.core.playing_cards import ACE, SUITS, naturals, rank_of, suit_of
from gm_tool.games.poker.rules import PokerRules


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


_USUAL_ORDER = tuple(Rank)
_FLUSH_HIGHER = tuple({Rank.FLUSH: Rank.FULL_HOUSE, Rank.FULL_HOUSE: Rank.FLUSH}.get(rank, rank) for rank in Rank)
_BY_GROUPS = {
    (4, 1): Rank.FOUR_OF_A_KIND,
    (3, 2): Rank.FULL_HOUSE,
    (3, 1): Rank.THREE_OF_A_KIND,
    (2, 2): Rank.TWO_PAIR,
    (2, 1): Rank.PAIR,
}


class Value(NamedTuple):
    """Values compare as their hands do."""

    strength: int
    deciders: tuple[int, ...]
    """The card ranks that decide within `rank`: those that make it, then the kickers."""
    rank: Rank


def rank_order(rules: PokerRules) -> tuple[Rank, ...]:
    """From the lowest up."""
    return _FLUSH_HIGHER if rules.flush_beats_full_house else _USUAL_ORDER


def value_of(cards: Sequence[Card], rules: PokerRules) -> Value:
    """Cards without suits make no flush."""
    natural = naturals(cards)
    suits = set(map(suit_of, natural))
    return value_of_ranks(list(map(rank_of, natural)), len(suits) == 1 and "" not in suits, rules)


def value_of_ranks(ranks: Sequence[int], one_suit: bool, rules: PokerRules) -> Value:
    """The best hand with these ranks, where jokers make up the five."""
    choices = combinations_with_replacement(range(rules.lowest_rank, ACE + 1), HAND_SIZE - len(ranks))
    hands = ([*ranks, *chosen] for chosen in choices)
    return max(_natural_value(hand, one_suit, rules) for hand in hands if hand.count(hand[0]) <= len(SUITS))


def _natural_value(ranks: list[int], one_suit: bool, rules: PokerRules) -> Value:
    groups = sorted(((ranks.count(rank), rank) for rank in set(ranks)), reverse=True)
    deciders = tuple(rank for _size, rank in groups)
    if len(groups) < HAND_SIZE:
        # A joker that pairs a card has left its suit, so this is no flush.
        rank = _BY_GROUPS[groups[0][0], groups[1][0]]
    elif top := _top_of_straight(deciders, rules.lowest_rank):
        deciders = (top,)
        rank = Rank.STRAIGHT if not one_suit else Rank.ROYAL_FLUSH if top == ACE else Rank.STRAIGHT_FLUSH
    else:
        rank = Rank.FLUSH if one_suit else Rank.HIGH_CARD
    return Value(rank_order(rules).index(rank), deciders, rank)


def _top_of_straight(descending: tuple[int, ...], lowest: int) -> int | None:
    if descending[0] - descending[-1] == HAND_SIZE - 1:
        return descending[0]
    ace_is_low = descending[0] == ACE and descending[1] == lowest + HAND_SIZE - 2
    return descending[1] if ace_is_low else None
