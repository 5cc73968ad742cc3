"""Poker's rankings: the best five cards, high or low."""
