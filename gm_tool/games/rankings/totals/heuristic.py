"""Which cards bring a total nearer to its target, by rule of thumb."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.games.rankings.heuristic import MOST_COMBINED, STAND, Choice, Heuristic, Turn
from gm_tool.games.rankings.judge import Dice
from gm_tool.games.rankings.keys import listed
from gm_tool.games.rankings.totals.judge import TotalsJudge

_NEAR = 0.8
"""Each point away from the target leaves a total this much of its worth."""


class TotalsHeuristic(Heuristic):
    """It only adds up, and leaves named hands to luck."""

    def __init__(self, ranking: TotalsJudge, dice: Dice | None) -> None:
        super().__init__(ranking, dice)
        self._points = {card: min(values, default=0) for card, values in ranking.points.items()}
        self._copies = Counter(self._points[card] for card in ranking.deck.cards)
        self._targets, self._busts = ranking.targets(dice), listed(ranking.key.bust)
        self._is_plain = ranking.plain_points is not None
        self._reach = max(1, *map(abs, self._copies)) * max(ranking.layout.most + ranking.layout.board, 1)
        self._worth = lru_cache(maxsize=4096)(self._worth_of)
        self._hope = lru_cache(maxsize=4096)(self._worth_with_another)

    def _worth_of(self, total: int) -> float:
        targets = self._targets
        is_over = targets and (total > max(targets) >= 0 or total < min(targets) < 0)
        if total in self._busts or (is_over and "over" in self._busts):
            return 0
        if targets:
            return _NEAR ** min(abs(total - target) for target in targets)
        return 1 + (-total if self.ranking.lowest_wins else total) / self._reach

    def _worth_with_another(self, total: int) -> float:
        return sum(self._worth(total + value) * copies for value, copies in self._copies.items()) / self._copies.total()

    def _total(self, cards: Cards) -> int:
        return sum(map(self._points.__getitem__, cards))

    def wants_another(self, cards: Cards, board: Cards) -> bool:
        total = self._total(cards + board)
        best = total if self._is_plain else self.ranking.total(cards, board, self.dice) or 0
        return self._hope(total) > max(self._worth(best), self._worth(total))

    def spare(self, cards: Cards, board: Cards) -> Cards:
        total = self._total(cards + board)
        now = self._worth(total)
        hopes = sorted([(self._hope(total - self._points[card]), card) for card in cards], reverse=True)
        return tuple(card for hope, card in hopes[:1] if hope > now)

    def least_missed(self, cards: Cards, board: Cards, count: int) -> Cards:
        sizes = range(max(len(cards) - count, 0), max(len(cards) - count, 0) + 1)
        return without(cards, self.selection((), cards, board, sizes))

    def turn(self, choices: tuple[Choice, ...], loose: Cards, fixed: Cards, board: Cards, top: Card | None) -> Turn:
        points, total = self._points, self._total(fixed + loose + board)
        best, worth = STAND, self._worth(total)
        if "gain" in choices and self._hope(total) > worth:
            best, worth = Turn("gain"), self._hope(total)
        may_trade, taken = "trade" in choices or "gain" in choices, points[top] if top and "swap" in choices else None
        for card in loose:
            left = total - points[card]
            if may_trade and self._hope(left) > worth:
                best, worth = Turn("trade", card), self._hope(left)
            if taken is not None and self._worth(left + taken) > worth:
                best, worth = Turn("swap", card), self._worth(left + taken)
        return best

    def _likely_selections(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Iterator[Cards]:
        """Those with the best total. Bit n of a total's place says whether card n is in it."""
        if len(cards) > MOST_COMBINED or not self._is_plain:
            yield from self.selections(kept, cards, board, sizes)
            return
        totals = [self._total(kept + board)]
        for card in cards:
            value = self._points[card]
            totals += [total + value for total in totals]
        worths = list(map(self._worth, totals))
        allowed = _masks(len(cards), sizes)
        best = max(map(worths.__getitem__, allowed), default=0)
        for mask in islice((mask for mask in allowed if worths[mask] == best), MOST_COMBINED):
            yield tuple([card for place, card in enumerate(cards) if mask >> place & 1])


@lru_cache(maxsize=256)
def _masks(cards: int, sizes: range) -> list[int]:
    return sorted((mask for mask in range(1 << cards) if mask.bit_count() in sizes), key=int.bit_count)
