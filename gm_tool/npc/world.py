"""Playing one hand through a game's steps, by rule of thumb and with no betting."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from gm_tool.core.model.cards import Cards, Holding
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Score
from gm_tool.games.rankings.ranking import heuristic_of
from gm_tool.games.steps.playout import Stock
from gm_tool.games.steps.step import Plan, Step
from gm_tool.npc.seat import Play

_MOST_ALIKE = 3
"""Further exchanges of one kind change a hand little, and would make a long game slow to sample."""


def card_steps(plan: Iterable[Step]) -> Plan:
    """Those that change a player's own cards."""
    steps, counts = [], Counter[str]()
    for step in plan:
        counts[step.kind] += 1
        if step.changes_hand and not (step.is_exchange and counts[step.kind] > _MOST_ALIKE):
            steps.append(step)
    return tuple(steps)


class World:
    """One way in which the board and the dice may turn out."""

    def __init__(self, play: Play, seen: Cards, board: Cards, dice: Dice | None, pile: Cards, random: Random) -> None:
        self.play, self.dice, self.random = play, dice, random
        self.seen, self.board = seen, board
        """The board as it lies now, and as it ends."""
        self.pile = pile
        """The other unseen cards, shuffled."""

    @property
    def heuristic(self) -> Heuristic:
        assert self.play.ranking is not None
        return heuristic_of(self.play.ranking, self.dice)

    def stocks(self, stride: int) -> Iterator[Stock]:
        """Cuts of the pile. With a stride of 1 every card comes first in turn, so a few samples miss none."""
        pile = self.pile
        while True:
            for start in range(0, len(pile) or 1, stride):
                yield iter(pile[start:] + pile[:start])
            pile = tuple(self.random.sample(pile, len(pile)))

    def score(self, holding: Holding) -> Score:
        return self.play.strength(holding.counted, self.board, self.dice)

    def score_now(self, holding: Holding) -> Score:
        return self.play.strength(holding.counted, self.seen, self.dice) if holding.counted else ()

    def played(self, holding: Holding, steps: Plan, stock: Stock) -> Holding:
        for step in steps:
            holding = step.play_out(holding, stock, self)
        return holding
