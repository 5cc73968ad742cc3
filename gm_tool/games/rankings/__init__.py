"""Decks, and the ways in which their hands are ranked."""
