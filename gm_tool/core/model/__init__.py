"""The evening as immutable values, and what a game, a command and an event must provide."""
