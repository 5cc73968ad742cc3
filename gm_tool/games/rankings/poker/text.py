"""Poker hands and verdicts, in words fit to read aloud."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.games.rankings.decks import Deck, PlayingCards
from gm_tool.games.rankings.poker.scores import LOW_ACE, Made, Rank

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
_NAMES_ALONE = {
    Rank.STRAIGHT_FLUSH: mark("a straight flush"),
    Rank.FULL_HOUSE: mark("a full house"),
    Rank.FLUSH: mark("a flush"),
    Rank.STRAIGHT: mark("a straight"),
    Rank.PAIR: mark("a pair"),
    Rank.HIGH_CARD: mark("no pair"),
}
_HALF_TOLD = {Rank.FULL_HOUSE: mark("a full house with three {cards}"), Rank.TWO_PAIR: mark("two pair, {cards} up")}
_WITH_KICKERS = (Rank.HIGH_CARD, Rank.PAIR, Rank.TWO_PAIR, Rank.THREE_OF_A_KIND, Rank.FOUR_OF_A_KIND)


class PokerWording:
    def __init__(self, deck: Deck, places: dict[str, int], lowest_wins: bool) -> None:
        self._deck, self._lowest_wins = deck, lowest_wins
        self._ranks = {place: rank for rank, place in places.items()}
        self._ranks[LOW_ACE] = self._ranks[max(self._ranks)]

    def _label(self, place: int) -> str:
        return self._deck.spell([self._ranks[place]])

    def _word(self, place: int, words: str) -> str:
        if isinstance(self._deck, PlayingCards):
            return words.split(", ")[self._deck.place_of(self._ranks[place]) - 2]
        return self._label(place)

    def _one(self, place: int) -> str:
        return self._word(place, _("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace"))

    def _many(self, place: int) -> str:
        plurals = _("twos, threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, kings, aces")
        return self._word(place, plurals)

    def describe(self, made: Made) -> str:
        rank, deciders = made
        if not deciders:
            return _(_NAMES_ALONE.get(rank, RANK_NAMES[rank]))
        if len(deciders) == 1 and rank in _HALF_TOLD:
            return _(_HALF_TOLD[rank], cards=self._many(deciders[0]))
        if self._lowest_wins and rank == Rank.HIGH_CARD:
            return "-".join(map(self._label, deciders[:HAND_SIZE]))
        first, second = deciders[0], deciders[1 % len(deciders)]
        return _(_HANDS[rank], card=self._one(first), cards=self._many(first), others=self._many(second))

    def explain(self, best: Made, other: Made) -> str:
        hand, rival = self.describe(best), self.describe(other)
        if hand != rival:
            if self._lowest_wins:
                return _("{hand} is lower than {other}", hand=hand, other=rival)
            return _("{hand} beats {other}", hand=hand, other=rival)
        # An announced hand has only its first deciders.
        for mine, theirs in zip(best[1], other[1], strict=False):
            if mine != theirs:
                cards = {"hand": hand, "card": self._one(mine), "other": self._one(theirs)}
                if self._lowest_wins:
                    return _("both have {hand}; the lower card wins, {card} against {other}", **cards)
                if best[0] in _WITH_KICKERS:
                    return _("both have {hand}; the {card} kicker beats the {other}", **cards)
                return _("both have {hand}; further down, the {card} beats the {other}", **cards)
        if best[0] in _WITH_KICKERS and not (self._lowest_wins and best[0] == Rank.HIGH_CARD):
            return _("each has {hand}, with equal kickers", hand=hand)
        return _("each has {hand}, and suits are equal", hand=hand)
