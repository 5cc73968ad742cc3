"""Which cards of a poker hand are worth keeping, by rule of thumb."""

from gm_tool.core.model.cards import HAND_SIZE, Card, Cards, without
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.poker.scores import Rank

_GOOD_LOW = 0.55
"""A low hand keeps the cards in this share of the ranks."""


class PokerHeuristic(Heuristic):
    def __init__(self, ranking: PokerJudge) -> None:
        super().__init__(ranking, None)
        deck, places = ranking.deck, dict(ranking.scorer.places)
        if ranking.kind == "ace-to-five" and "A" in places:
            places["A"] = 0
        self._places = {card: places.get(deck.rank_of(card)) for card in deck.spellings}
        """A joker has none."""
        self._suits = {card: deck.suit_of(card) for card in deck.spellings}
        self._made = ranking.order.index(Rank.STRAIGHT)
        ranks = sorted(places.values())
        self._good_low = ranks[int(len(ranks) * _GOOD_LOW)]

    def spare(self, cards: Cards, board: Cards) -> Cards:
        natural = [(place, card) for card in cards if (place := self._places[card]) is not None]
        if self.ranking.lowest_wins:
            return self._spare_of_low(natural)
        if len(cards + board) >= HAND_SIZE and self.ranking.strength(cards, board)[0] >= self._made:
            return ()
        places = [self._places[card] for card in cards + board]
        single = [card for place, card in sorted(natural) if places.count(place) == 1]
        if len(single) < len(cards):
            return tuple(single)
        suits = [self._suits[card] for card in cards + board]
        if suits and suits.count(long := max(suits, key=suits.count)) == HAND_SIZE - 1:
            return tuple(card for card in single if self._suits[card] != long)
        return tuple(single[:-1])

    def _spare_of_low(self, natural: list[tuple[int, Card]]) -> Cards:
        ordered = sorted(natural)
        paired = [card for at, (place, card) in enumerate(ordered) if at and ordered[at - 1][0] == place]
        high = [card for place, card in reversed(ordered) if place > self._good_low]
        return (*paired, *without(high, paired))
