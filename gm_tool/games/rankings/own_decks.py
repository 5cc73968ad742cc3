"""Moved to `decks.py`."""

from gm_tool.games.rankings.decks import deck_of, ranks_listed

__all__ = ["deck_of", "ranks_listed"]
