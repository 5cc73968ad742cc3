"""Poker hands and verdicts, in words fit to read aloud."""

from collections.abc import Sequence

from gm_tool.core.language import _, mark
from gm_tool.games.poker.ranking import Rank

RANK_NAMES = {
    Rank.ROYAL_FLUSH: mark("royal flush"),
    Rank.STRAIGHT_FLUSH: mark("straight flush"),
    Rank.FOUR_OF_A_KIND: mark("four of a kind"),
    Rank.FULL_HOUSE: mark("full house"),
    Rank.FLUSH: mark("flush"),
    Rank.STRAIGHT: mark("straight"),
    Rank.THREE_OF_A_KIND: mark("three of a kind"),
    Rank.TWO_PAIR: mark("two pair"),
    Rank.PAIR: mark("pair"),
    Rank.HIGH_CARD: mark("high card"),
}
# Translators: {card} comes from the list of cards' names, and {cards} and {others} from the list of plurals.
_HANDS = {
    Rank.ROYAL_FLUSH: mark("a royal flush"),
    Rank.STRAIGHT_FLUSH: mark("a straight flush, {card} high"),
    Rank.FOUR_OF_A_KIND: mark("four {cards}"),
    Rank.FULL_HOUSE: mark("a full house, {cards} over {others}"),
    Rank.FLUSH: mark("a flush, {card} high"),
    Rank.STRAIGHT: mark("a straight, {card} high"),
    Rank.THREE_OF_A_KIND: mark("three {cards}"),
    Rank.TWO_PAIR: mark("two pair, {cards} and {others}"),
    Rank.PAIR: mark("a pair of {cards}"),
    Rank.HIGH_CARD: mark("{card} high"),
}
_WITH_KICKERS = (Rank.HIGH_CARD, Rank.PAIR, Rank.TWO_PAIR, Rank.THREE_OF_A_KIND, Rank.FOUR_OF_A_KIND)


def _one(rank: int) -> str:
    return _("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace").split(", ")[rank - 2]


def _many(rank: int) -> str:
    plurals = _("twos, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, kings, aces")
    return plurals.split(", ")[rank - 2]


def describe(rank: Rank, deciders: Sequence[int]) -> str:
    first, second = deciders[0], deciders[1 % len(deciders)]
    return _(_HANDS[rank], card=_one(first), cards=_many(first), others=_many(second))


def explain(rank: Rank, deciders: Sequence[int], other_rank: Rank, other_deciders: Sequence[int]) -> str:
    hand, other = describe(rank, deciders), describe(other_rank, other_deciders)
    if hand != other:
        return _("{hand} beats {other}", hand=hand, other=other)
    for mine, theirs in zip(deciders, other_deciders, strict=True):
        if mine != theirs:
            cards = {"hand": hand, "card": _one(mine), "other": _one(theirs)}
            if rank in _WITH_KICKERS:
                return _("both have {hand}; the {card} kicker beats the {other}", **cards)
            return _("both have {hand}; further down, the {card} beats the {other}", **cards)
    if rank in _WITH_KICKERS:
        return _("each has {hand}, with equal kickers", hand=hand)
    return _("each has {hand}, and suits are equal", hand=hand)
