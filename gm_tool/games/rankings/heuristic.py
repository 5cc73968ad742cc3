"""Rules of thumb for choosing cards. A novice plays by them, and every sampled hand is played on by them."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.games.rankings.judge import Dice, Judge

Choice = Literal["stand", "gain", "trade", "swap", "lock"]
MOST_COMBINED = 7
"""Among more cards than this, a selection is grown one card at a time."""


class Turn(NamedTuple):
    choice: Choice
    card: Card | None = None
    """The one that is given up, or locked."""


STAND = Turn("stand")


class Heuristic:
    def __init__(self, ranking: Judge, dice: Dice | None) -> None:
        self.ranking, self.dice = ranking, dice

    def spare(self, cards: Cards, board: Cards) -> Cards:
        """The cards that are worth changing, the least missed first."""
        return ()

    def wants_another(self, cards: Cards, board: Cards) -> bool:
        return True

    def least_missed(self, cards: Cards, board: Cards, count: int) -> Cards:
        spare = self.spare(cards, board)
        return (*spare, *without(cards, spare))[:count]

    def turn(self, choices: tuple[Choice, ...], loose: Cards, fixed: Cards, board: Cards, top: Card | None) -> Turn:
        cards = fixed + loose
        if "gain" in choices and self.wants_another(cards, board):
            return Turn("gain")
        spare = next((card for card in self.spare(cards, board) if card in loose), None)
        if spare and ("trade" in choices or "gain" in choices):
            return Turn("trade", spare)
        if spare and top and "swap" in choices:
            strength, swapped = self.ranking.strength, (*without(cards, [spare]), top)
            if strength(swapped, board, self.dice) > strength(cards, board, self.dice):
                return Turn("swap", spare)
        return STAND

    def selection(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Cards:
        """The best of `cards` to add to `kept`. Among equals, the fewest."""
        strength, dice = self.ranking.strength, self.dice
        choices = self._likely_selections(kept, cards, board, sizes)
        return max(choices, key=lambda chosen: strength(kept + chosen, board, dice), default=cards)

    def _likely_selections(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Iterator[Cards]:
        return self.selections(kept, cards, board, sizes)

    def selections(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Iterator[Cards]:
        if len(cards) <= MOST_COMBINED:
            yield from (chosen for size in sizes for chosen in combinations(cards, size))
            return
        grown: Cards = ()
        for size in range(min(sizes[-1], len(cards)) + 1):
            if size in sizes:
                yield grown
            longer = ((*grown, card) for card in without(cards, grown))
            grown = max(longer, key=lambda each: self.ranking.strength(kept + each, board, self.dice), default=grown)
