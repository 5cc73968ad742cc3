"""How many shifts let a selection hit the target, and the choice that `keep auto` makes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.games.sabacc.cards import DECK, HIGHEST, points
from gm_tool.games.sabacc.dice import Roll
from gm_tool.games.sabacc.scoring import Score, score_of, selections, total_of

_NOTHING = HAND_SIZE * HIGHEST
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


class Shifts:
    """Every draw of up to `most` of the unseen cards, counted by the set of totals that its cards can add."""

    def __init__(self, unseen: Cards, most: int) -> None:
        self._by_size: list[dict[int, int]] = [defaultdict(int) for _ in range(most + 1)]
        self._by_size[0][1 << _NOTHING] = 1
        self._unseen = len(unseen)
        for value, copies in Counter(map(points, unseen)).items():
            for size in reversed(range(most)):
                sets, counts = list(self._by_size[size]), self._by_size[size].values()
                for more in range(1, min(copies, most - size) + 1):
                    sets = [each | (each << value if value > 0 else each >> -value) for each in sets]
                    longer, choices = self._by_size[size + more], comb(copies, more)
                    for totals, ways in zip(sets, counts, strict=True):
                        longer[totals] += ways * choices

    def option(self, keep: Cards, drawn: int, roll: Roll) -> Option:
        lacking = roll.target - total_of(keep)
        bit = 1 << (_NOTHING + lacking) if lacking >= -_NOTHING else 0
        hits = sum(ways for totals, ways in self._by_size[drawn].items() if totals & bit)
        return Option(keep, score_of(keep, roll), comb(self._unseen, drawn), hits)


def before_shift(held: Cards, keeps: Sequence[Cards], roll: Roll) -> list[Option]:
    """The likeliest to hit the target first. Among equals: closer now, more of the suit, fewer cards."""
    shifts = Shifts(without(DECK, held), len(held) - min(map(len, keeps)))
    options = (shifts.option(keep, len(held) - len(keep), roll) for keep in keeps)
    return sorted(options, key=lambda option: (option.chance, option.score, -len(option.keep)), reverse=True)


def after_shift(selected: Cards, new: Cards, roll: Roll) -> list[Option]:
    """Every way to add new cards, the best score first. Nothing is left to chance."""
    scores = ((selected + more, score_of(selected + more, roll)) for more in selections(new))
    options = (Option(keep, score, 1, int(score.closeness == 0)) for keep, score in scores)
    return sorted(options, key=lambda option: option.score, reverse=True)


def best_selection(held: Cards, fewest: int, roll: Roll) -> Cards:
    """The closest total, then the most cards of the suit, as the rules tell players to. The odds break ties."""
    scores = {keep: score_of(keep, roll) for keep in selections(held, fewest)}
    best = max(scores.values())
    equals = [keep for keep, score in scores.items() if score == best]
    return equals[0] if len(equals) == 1 else before_shift(held, equals, roll)[0].keep


def best_addition(selected: Cards, new: Cards, roll: Roll) -> Cards:
    return after_shift(selected, new, roll)[0].keep[len(selected) :]
