"""The typed slots of the templates. Each gives every way in which the words from some place on could fill it."""

from gm_tool.spoken.slots import cards, dice, games, numbers, people, tests, texts
from gm_tool.spoken.slots.kinds import KINDS

__all__ = ["KINDS", "cards", "dice", "games", "numbers", "people", "tests", "texts"]
