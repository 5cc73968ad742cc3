"""Exact effects of known cards against every hand that `auto` may hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import comb

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.playing_cards import JOKER
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest
from gm_tool.games.pressure.odds_judge import Extras, Lay, Margin, judge_for, most_left_out, naturals, with_terms
from gm_tool.games.pressure.odds_lays import Hands, LayCounter, Ways
from gm_tool.games.pressure.rules import PressureRules


class UnknownHand:
    """The `auto` side of a contest, with five of the `unseen` cards. It shares its work between the rival's lays."""

    def __init__(self, contest: Contest, rules: PressureRules, unseen: Cards) -> None:
        self.number = ACTIVE if contest.sides[ACTIVE].auto else PASSIVE
        self.side = contest.sides[self.number]
        self.judge = judge_for(rules)
        self.counter = LayCounter(self.judge, most_left_out(self.side))
        self.pool, self.jokers = naturals(unseen), unseen.count(JOKER)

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
        for jokers in range(self.jokers + 1):
            hands = Hands((), self.pool, HAND_SIZE - jokers)
            joker_code, joker_ways = jokers * self.judge.codes[JOKER], comb(self.jokers, jokers)
            for colour in (None, *self.judge.colours):
                laid = self.counter.within(hands, colour) if colour else hands
                colours = (self.judge.deck,) if self.side.any_colour else (colour,) if colour else ()
                for case, extras in self._cases(laid, Lay(0, 0, jokers, colours), rival, contest):
                    counted = self.counter.laid_as_colour(case, hands) if colour else self.counter.laid_whole(case)
                    alike = lays[extras]
                    for code, ways in counted.items():
                        alike[code + joker_code] += ways * joker_ways
        return lays

    def _cases(self, laid: Hands, own: Lay, rival: Lay, contest: Contest) -> Iterator[tuple[Hands, Extras]]:
        """Split these lays into cases in each of which the jokers choose the same cards.

        A choice stands unless one of the chosen cards is laid, so only those cards need cases of their own.
        """
        own = own._replace(cards=self.judge.set_of(laid.held))
        active, passive = (own, rival) if self.number == ACTIVE else (rival, own)
        extras, chosen = self.judge.extras(active, passive, *(side.bonus for side in contest.sides))
        pool = laid.pool
        for card in laid.pool if laid.drawn else ():
            if self.judge.bits[card] & chosen:
                pool = without(pool, [card])
                yield from self._cases(Hands((*laid.held, card), pool, laid.drawn - 1), own, rival, contest)
        yield laid._replace(pool=pool), extras
