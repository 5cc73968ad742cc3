"""Hands that a preset names, such as a pair or a run, for the rankings that let it."""
