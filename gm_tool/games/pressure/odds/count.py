"""Exact effects of known cards against every hand that `auto` may hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from math import comb
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.playing_cards import JOKER, naturals, rank_of
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest
from gm_tool.games.pressure.odds.colour import completions, groups_in, of_colour
from gm_tool.games.pressure.odds.quick_judge import (
    Extras,
    Lay,
    Ways,
    judge_for,
    points_of,
    spare_points,
    with_terms,
)
from gm_tool.games.pressure.odds.support import Margin
from gm_tool.games.pressure.odds.whole import Hands, laid_whole
from gm_tool.games.pressure.rules import PressureRules

_Remains = dict[int, dict[int | None, int]]
"""Hands by their lay's own reach, then by the points that the beating leaves of it, or None if it leaves no card."""


class _Case(NamedTuple):
    """Some of the lays: whole hands, or groups of one colour."""

    laid: Hands
    jokers: int
    is_whole: bool


class UnknownHand:
    """The `auto` side of a contest, with five of the `unseen` cards. It shares its work between the rival's lays."""

    def __init__(self, contest: Contest, rules: PressureRules, unseen: Cards) -> None:
        self.number = ACTIVE if contest.sides[ACTIVE].auto else PASSIVE
        self.side = contest.sides[self.number]
        self.judge = judge_for(rules)
        self.pool, self.jokers = tuple(sorted(naturals(unseen), key=rank_of)), unseen.count(JOKER)
        self._completions = [
            completions(self.pool, HAND_SIZE - jokers, spare_points(self.side), self.judge)
            for jokers in range(self.jokers + 1)
        ]
        self._counted: dict[_Case, list[tuple[int, int]]] = {}
        self._merged: dict[tuple[_Case, ...], Ways] = {}
        self._beaten: dict[tuple[tuple[_Case, ...], int], _Remains] = {}

    def effects(self, contest: Contest) -> Counter[Margin]:
        """The number of hands that give each effect. The rival's cards must have their suits."""
        rival = self.judge.lay_of(contest.sides[1 - self.number])
        effects: Counter[Margin] = Counter()
        for extras, cases in self._cases_by_extras(rival, contest).items():
            for (lead, cleared, rival_cleared), ways in self._margins(tuple(cases), rival.code).items():
                margin = (lead, cleared, rival_cleared) if self.number == ACTIVE else (-lead, rival_cleared, cleared)
                effects[with_terms(margin, extras, contest)] += ways
        return effects

    def _margins(self, cases: tuple[_Case, ...], rival: int) -> dict[Margin, int]:
        """In this side's favour."""
        margins: dict[Margin, int] = defaultdict(int)
        if not self.judge.together:
            for code, ways in self._merge(cases).items():
                margins[self.judge.strongest_first(code, rival)] += ways
            return margins
        # When all cards beat at once, a side's losses depend only on the other's reach.
        key = cases, self.judge.reaches[rival]
        if key not in self._beaten:
            self._beaten[key] = self._beat(*key)
        for reach, remains in self._beaten[key].items():
            left = self.judge.survivors(rival, reach)
            rival_points, rival_cleared = points_of(left), left == 0 != rival
            for points, ways in remains.items():
                margins[(points or 0) - rival_points, points is None, rival_cleared] += ways
        return margins

    def _beat(self, cases: tuple[_Case, ...], rival_reach: int) -> _Remains:
        reaches, survivors = self.judge.reaches, self.judge.survivors
        remains: _Remains = defaultdict(lambda: defaultdict(int))
        for code, ways in self._merge(cases).items():
            left = survivors(code, rival_reach) if rival_reach else code
            remains[reaches[code]][points_of(left) if left else None] += ways
        return remains

    def _merge(self, cases: tuple[_Case, ...]) -> Ways:
        """Lays with the same ranks and extras end alike, whatever their suits."""
        if cases not in self._merged:
            lays = self._merged[cases] = defaultdict(int)
            for case in cases:
                if case not in self._counted:
                    self._counted[case] = self._count(*case)
                for code, ways in self._counted[case]:
                    lays[code] += ways
        return self._merged[cases]

    def _cases_by_extras(self, rival: Lay, contest: Contest) -> dict[Extras, list[_Case]]:
        cases = defaultdict(list)
        for jokers, colour in product(range(self.jokers + 1), (None, *self.judge.colours)):
            laid = Hands((), of_colour(self.pool, colour, self.judge) if colour else self.pool, HAND_SIZE - jokers)
            colours = (self.judge.deck,) if self.side.any_colour else (colour,) if colour else ()
            for hands, extras in self._split(laid, Lay(0, 0, jokers, colours), rival, contest):
                cases[extras].append(_Case(hands, jokers, colour is None))
        return cases

    def _count(self, laid: Hands, jokers: int, is_whole: bool) -> list[tuple[int, int]]:
        """Each code that these lays have with their jokers, and the number of hands from which it is laid."""
        added, choices = jokers * self.judge.codes[JOKER], comb(self.jokers, jokers)
        if is_whole:
            whole = laid_whole(laid, spare_points(self.side), self.judge)
            return [(code + added, ways * choices) for code, ways in whole.items()]
        return [
            (code + added, ways * choices * rests)
            for suit, size, groups in groups_in(laid, self.judge)
            for code, ways in groups.items()
            if (rests := 1 if size + jokers == HAND_SIZE else self._completions[jokers][suit][code])
        ]

    def _split(self, laid: Hands, own: Lay, rival: Lay, contest: Contest) -> Iterator[tuple[Hands, Extras]]:
        """Split these lays into cases in each of which the jokers choose the same cards.

        A choice stands unless one of the chosen cards is laid, so only those cards need cases of their own.
        """
        own = replace(own, cards=self.judge.set_of(laid.held))
        active, passive = (own, rival) if self.number == ACTIVE else (rival, own)
        extras, chosen = self.judge.extras(active, passive, *(side.bonus for side in contest.sides))
        pool = laid.pool
        for card in laid.pool if laid.drawn else ():
            if self.judge.bits[card] & chosen:
                pool = without(pool, [card])
                yield from self._split(Hands((*laid.held, card), pool, laid.drawn - 1), own, rival, contest)
        yield laid._replace(pool=pool), extras
