"""Exact effects of known cards against every hand that `auto` may hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb

from msgspec.structs import replace

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.playing_cards import JOKER, rank_of
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest
from gm_tool.games.pressure.odds_colour import completions, groups_in, of_colour
from gm_tool.games.pressure.odds_judge import Extras, Lay, Margin, Ways, judge_for, naturals, spare_points, with_terms
from gm_tool.games.pressure.odds_whole import Hands, laid_whole
from gm_tool.games.pressure.rules import PressureRules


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
        self._counted = cache(self._count)

    def effects(self, contest: Contest) -> Counter[Margin]:
        """The number of hands that give each effect. The rival's cards must have their suits."""
        rival = self.judge.lay_of(contest.sides[1 - self.number])
        clash, code = self.judge.clash, rival.code
        effects: Counter[Margin] = Counter()
        for extras, lays in self._lays(rival, contest).items():
            margins: dict[Margin, int] = defaultdict(int)
            for own, ways in lays.items():
                margins[clash(own, code) if self.number == ACTIVE else clash(code, own)] += ways
            for margin, ways in margins.items():
                effects[with_terms(margin, extras, contest)] += ways
        return effects

    def _lays(self, rival: Lay, contest: Contest) -> dict[Extras, Ways]:
        """Lays with the same ranks and extras end alike, whatever their suits."""
        lays: dict[Extras, Ways] = defaultdict(lambda: defaultdict(int))
        for jokers, colour in product(range(self.jokers + 1), (None, *self.judge.colours)):
            laid = Hands((), of_colour(self.pool, colour, self.judge) if colour else self.pool, HAND_SIZE - jokers)
            colours = (self.judge.deck,) if self.side.any_colour else (colour,) if colour else ()
            for case, extras in self._cases(laid, Lay(0, 0, jokers, colours), rival, contest):
                alike = lays[extras]
                for code, ways in self._counted(case, jokers, colour is None):
                    alike[code] += ways
        return lays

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

    def _cases(self, laid: Hands, own: Lay, rival: Lay, contest: Contest) -> Iterator[tuple[Hands, Extras]]:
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
                yield from self._cases(Hands((*laid.held, card), pool, laid.drawn - 1), own, rival, contest)
        yield laid._replace(pool=pool), extras
