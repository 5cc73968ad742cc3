"""Decks, and the ways in which their hands are ranked."""

from gm_tool.games.rankings.building import deck_of, ranking_of
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.keys import DeckKey, RankingKey
from gm_tool.games.rankings.ranking import Announced, Dice, Layout, Ranking

__all__ = [
    "Announced",
    "Deck",
    "DeckKey",
    "Dice",
    "Layout",
    "Ranking",
    "RankingKey",
    "deck_of",
    "ranking_of",
]
