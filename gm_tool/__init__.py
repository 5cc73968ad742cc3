"""A terminal companion for a game master: poker, Sabacc and pressure tests."""

__version__ = "1.2.0"
