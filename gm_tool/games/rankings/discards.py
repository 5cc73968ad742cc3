"""Choosing cards to give up in any game, by trying each choice on the same sampled deals."""

from bisect import bisect_left
from itertools import combinations
from math import comb
from random import Random

from gm_tool.core.model.cards import Cards, without
from gm_tool.games.rankings.judge import Dice, Judge

RIVALS = 3
_RIVAL_HANDS, _MOST_DEALS, _FEWEST_DEALS = 300, 200, 20
_MOST_CHOICES = 130
_MICROSECONDS = 100_000


def sampled_discards(
    held: Cards, ranking: Judge, counts: range, board: Cards = (), dice: Dice | None = None, replaced: bool = True
) -> Cards:
    """The cards, as many as one of `counts`, without which the hand most often beats a few dealt hands.

    The same cards always give the same choice.
    """
    counts = range(min(counts[0], len(held)), min(counts[-1], len(held)) + 1)
    choices = sum(comb(len(held), count) for count in counts)
    deals = _MICROSECONDS // (ranking.effort * min(choices, _MOST_CHOICES))
    trial = _Trial(held, ranking, board, dice, replaced, max(_FEWEST_DEALS, min(deals, _MOST_DEALS)))
    if choices <= _MOST_CHOICES:
        return max((cards for count in counts for cards in combinations(held, count)), key=trial.worth)
    grown: list[Cards] = [()]
    while len(grown) <= counts[-1]:
        grown.append(max(((*grown[-1], card) for card in without(held, grown[-1])), key=trial.worth))
    return max(grown[counts[0] :], key=trial.worth)


class _Trial:
    def __init__(
        self, held: Cards, ranking: Judge, board: Cards, dice: Dice | None, replaced: bool, deals: int
    ) -> None:
        self._held, self._ranking, self._dice, self._replaced = held, ranking, dice, replaced
        unseen, random = ranking.deck.rest(held + board), Random(" ".join(held + board))
        lacking = ranking.layout.board - len(board)

        def deal() -> tuple[Cards, Cards]:
            pile = tuple(sorted(unseen, key=lambda _card: random.random()))
            return pile[lacking:], board + pile[:lacking]

        self._deals = [deal() for _deal in range(deals)]
        rivals = (deal() for _deal in range(_RIVAL_HANDS))
        self._rivals = sorted(ranking.strength(pile[: ranking.layout.usual], whole, dice) for pile, whole in rivals)

    def worth(self, discards: Cards) -> float:
        kept = without(self._held, discards)
        new = max(len(discards) if self._replaced else 0, self._ranking.layout.usual - len(kept))
        scores = self._ranking.strengths(kept, ((pile[:new], board) for pile, board in self._deals), self._dice)
        return sum((bisect_left(self._rivals, score) / _RIVAL_HANDS) ** RIVALS for score in scores)
