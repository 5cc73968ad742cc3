"""From a preset's keys to its deck and its ranking."""

from gm_tool.games.rankings.decks import Deck, PlayingCards
from gm_tool.games.rankings.keys import DeckKey, OwnDeck, RankingKey, Totals, words_of
from gm_tool.games.rankings.own_decks import InventedCards, SabaccCards
from gm_tool.games.rankings.poker import PokerRanking
from gm_tool.games.rankings.ranking import Layout, Ranking
from gm_tool.games.rankings.totals import TotalsRanking


def deck_of(key: DeckKey, needs_suits: bool = False) -> Deck:
    if isinstance(key, OwnDeck):
        return InventedCards(key, needs_suits)
    return SabaccCards(needs_suits) if key == "sabacc" else PlayingCards(key, needs_suits)


def ranking_of(deck: DeckKey, key: RankingKey, layout: Layout, flush_beats_full_house: bool = False) -> Ranking:
    """For keys in which `problems` finds none."""
    if isinstance(key, Totals):
        return totals_of(deck, key, layout)
    return PokerRanking(deck_of(deck), key, layout, flush_beats_full_house)


def totals_of(deck: DeckKey, key: Totals, layout: Layout) -> TotalsRanking:
    return TotalsRanking(deck_of(deck, _suits_matter(deck_of(deck), key)), key, layout)


def _suits_matter(deck: Deck, key: Totals) -> bool:
    if "suit" in key.ties or key.sum_of in ("suit", "suit-or-rank") or any(hand.same_suit for hand in key.hands):
        return True
    named = [*key.values, *(word for hand in key.hands for word in words_of(hand.cards) + words_of(hand.holds))]
    return any(deck.suit_of(card) for word in named for card in deck.named(word))
