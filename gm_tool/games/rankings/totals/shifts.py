"""How many shifts let a selection hit the target, and the choices that `keep auto` makes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeGuard

from gm_tool.core.model.cards import HAND_SIZE, Cards
from gm_tool.games.rankings.judge import Dice, Judge, Score
from gm_tool.games.rankings.totals.judge import TotalsJudge

_HIGHEST = 15
_NOTHING = HAND_SIZE * _HIGHEST
"""In a set of totals, the bit for 0. Each other total is that many bits away."""


class Option(NamedTuple):
    keep: Cards
    score: Score
    draws: int
    on_target: int
    """The draws after which some of the new cards, or none, bring the total exactly to the target."""

    @property
    def chance(self) -> float:
        return self.on_target / self.draws


def can_count(ranking: Judge, dice: Dice | None) -> TypeGuard[TotalsJudge]:
    """Whether a few small cards simply add up towards one target, which is what the count knows."""
    if not isinstance(ranking, TotalsJudge) or not ranking.plain_points or ranking.patterns:
        return False
    is_small = ranking.layout.most <= HAND_SIZE and max(map(abs, ranking.plain_points.values())) <= _HIGHEST
    return is_small and not ranking.layout.board and len(ranking.targets(dice)) == 1


def selections(cards: Cards, fewest: int = 0) -> Iterator[Cards]:
    """Every choice of these cards, the smallest first."""
    for size in range(min(fewest, len(cards)), len(cards) + 1):
        yield from combinations(cards, size)


class Shifts:
    """Every draw of up to `most` of the unseen cards, counted by the set of totals that its cards can add."""

    def __init__(self, values: Sequence[int], most: int) -> None:
        self._by_size: list[dict[int, int]] = [defaultdict(int) for _ in range(most + 1)]
        self._by_size[0][1 << _NOTHING] = 1
        for value, copies in Counter(values).items():
            for size in reversed(range(most)):
                sets, counts = list(self._by_size[size]), self._by_size[size].values()
                for more in range(1, min(copies, most - size) + 1):
                    sets = [each | (each << value if value > 0 else each >> -value) for each in sets]
                    longer, choices = self._by_size[size + more], comb(copies, more)
                    for totals, ways in zip(sets, counts, strict=True):
                        longer[totals] += ways * choices

    def hits(self, drawn: int, lacking: int) -> int:
        bit = 1 << (_NOTHING + lacking) if lacking >= -_NOTHING else 0
        return sum(ways for totals, ways in self._by_size[drawn].items() if totals & bit)


def before_shift(held: Cards, keeps: Sequence[Cards], ranking: TotalsJudge, dice: Dice | None) -> list[Option]:
    """The likeliest to hit the target first. Among equals: the better now, then fewer cards."""
    values = [ranking.points[card][0] for card in ranking.deck.rest(held)]
    shifts, (target,) = Shifts(values, len(held) - min(map(len, keeps))), ranking.targets(dice)

    def option(keep: Cards) -> Option:
        drawn, value = min(len(held) - len(keep), len(values)), ranking.value(keep, dice)
        return Option(keep, value.score, comb(len(values), drawn), shifts.hits(drawn, target - value.total))

    return sorted(map(option, keeps), key=lambda option: (option.chance, option.score, -len(option.keep)), reverse=True)


def after_shift(selected: Cards, new: Cards, ranking: TotalsJudge, dice: Dice | None) -> list[Option]:
    """Every way to add new cards, the best score first. Nothing is left to chance."""
    values = ((selected + more, ranking.value(selected + more, dice)) for more in selections(new))
    options = (Option(keep, value.score, 1, int(value.total in ranking.targets(dice))) for keep, value in values)
    return sorted(options, key=lambda option: option.score, reverse=True)


def best_selection(held: Cards, fewest: int, ranking: Judge, dice: Dice | None, board: Cards = ()) -> Cards:
    """The best as it stands, as the rules tell players to. The odds break ties."""
    scores = {keep: ranking.strength(keep, board, dice) for keep in selections(held, fewest)}
    best = max(scores.values())
    equals = [keep for keep, score in scores.items() if score == best]
    if len(equals) > 1 and can_count(ranking, dice):
        return before_shift(held, equals, ranking, dice)[0].keep
    return equals[0]


def best_addition(selected: Cards, new: Cards, ranking: Judge, dice: Dice | None, board: Cards = ()) -> Cards:
    return max(selections(new), key=lambda more: ranking.strength(selected + more, board, dice))
