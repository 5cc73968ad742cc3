"""From a preset's keys to its deck and its ranking."""

from gm_tool.games.rankings.decks import Deck, PlayingCards
from gm_tool.games.rankings.keys import DeckKey, OwnDeck, RankingKey, Totals, words_of
from gm_tool.games.rankings.ranking import Layout, Ranking

# Each kind of deck and ranking is imported only by a game that has it, to keep start-up quick.


def deck_of(key: DeckKey, needs_suits: bool = False) -> Deck:
    if isinstance(key, int):
        return PlayingCards(key, needs_suits)
    from gm_tool.games.rankings.own_decks import InventedCards, SabaccCards

    return InventedCards(key, needs_suits) if isinstance(key, OwnDeck) else SabaccCards(needs_suits)


def ranking_of(deck: DeckKey, key: RankingKey, layout: Layout, flush_beats_full_house: bool = False) -> Ranking:
    """For keys in which `checks.problems` finds none."""
    if isinstance(key, Totals):
        from gm_tool.games.rankings.totals.judge import TotalsJudge

        return TotalsJudge(deck_of(deck, _suits_matter(deck_of(deck), key)), key, layout)
    from gm_tool.games.rankings.poker.judge import PokerJudge

    return PokerJudge(deck_of(deck), key, layout, flush_beats_full_house)


def _suits_matter(deck: Deck, key: Totals) -> bool:
    if "suit" in key.ties or key.sum_of in ("suit", "suit-or-rank") or any(hand.same_suit for hand in key.hands):
        return True
    named = [*key.values, *(word for hand in key.hands for word in words_of(hand.cards) + words_of(hand.holds))]
    return any(deck.suit_of(card) for word in named for card in deck.named(word))
