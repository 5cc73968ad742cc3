"""The chances of the six outcomes, for any mix of known and unknown cards."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.playing_cards import lacks_suit
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Outcome, Side
from gm_tool.games.pressure.judge import auto_lay, grade, resolve
from gm_tool.games.pressure.odds.count import UnknownHand
from gm_tool.games.pressure.odds.estimate import Sample
from gm_tool.games.pressure.odds.support import Keyed, Margin, is_supported, without_bookkeeping
from gm_tool.games.pressure.play import unseen_cards
from gm_tool.games.pressure.rules import PressureRules

DEALS = 10_000
"""At worst a share is off by 1.96 × √(0.25 / 10,000) = 0.98 points, 19 times in 20."""


def judged_outcomes(contest: Contest, rules: PressureRules, unseen: Cards, seed: bytes) -> Counter[Outcome]:
    """Each `auto` side draws from the `unseen` cards."""
    return Counter(resolve(deal, rules).outcome for deal in _deals(contest, rules, unseen, random.Random(seed)))


def _deals(contest: Contest, rules: PressureRules, unseen: Cards, chance: random.Random) -> Iterator[Contest]:
    unknown = [number for number, side in enumerate(contest.sides) if side.auto]
    for _deal in range(DEALS):
        drawn, dealt = chance.sample(unseen, HAND_SIZE * len(unknown)), contest
        for start, number in enumerate(unknown):
            side, hand = contest.sides[number], tuple(drawn[start :: len(unknown)])
            dealt = dealt.with_side(number, replace(side, cards=auto_lay(hand, side, rules)))
        yield dealt


class Chances(NamedTuple):
    outcomes: dict[Outcome, int]
    """Counts of hands, or of samples. All six are there, the worst first."""
    is_exact: bool = True

    @property
    def total(self) -> int:
        return sum(self.outcomes.values())

    def share(self, *outcomes: Outcome) -> float:
        return sum(self.outcomes[outcome] for outcome in outcomes) / self.total

    @property
    def success(self) -> float:
        """The chance of at least Checkmate."""
        return self.share(Outcome.CHECKMATE, Outcome.GOOD_LUCK)


class Forecaster:
    """The chances of contests under one set of rules. Those that it estimates are all played on the same deals."""

    def __init__(self, rules: PressureRules, seed: bytes) -> None:
        self.rules, self._seed = rules, seed
        self._margins: dict[tuple[Side, Side], Counter[Margin]] = {}

    @cached_property
    def _sample(self) -> Sample:
        return Sample(self.rules, self._seed)

    def chances(self, pair: Contest, aside: Cards = ()) -> Chances:
        """Each side has cards or is `auto`. The cards `aside` are known to be in no `auto` hand."""
        rules, unknown = self.rules, sum(side.auto for side in pair.sides)
        if unknown == 0:
            return _counted(Counter([resolve(pair, rules).outcome]))
        if not is_supported(pair, rules):
            unseen = without(unseen_cards(pair, rules), aside)
            return _counted(judged_outcomes(pair, rules, unseen, self._seed), is_exact=False)
        if unknown == 1:
            unseen = unseen_cards(pair, rules)
            rival = UnknownHand(pair, rules, without(unseen, aside))
            return _graded(rival.effects(_suited(pair, unseen, rules)), pair, rules)
        if pair.sides not in self._margins:
            self._margins[pair.sides] = self._sample.margins(*pair.sides)
        return _graded(self._margins[pair.sides], pair, rules, is_exact=False)


def chances_of(pair: Contest, rules: PressureRules, seed: bytes, aside: Cards = ()) -> Chances:
    return _remembered(Keyed(pair), Keyed(without_bookkeeping(rules)), seed, aside)


@lru_cache(maxsize=32)
def _remembered(pair: Keyed[Contest], rules: Keyed[PressureRules], seed: bytes, aside: Cards) -> Chances:
    """The screen asks again whenever anything changes while a test is open."""
    return Forecaster(rules.value, seed).chances(pair.value, aside)


def ways_to_lay(contest: Contest, number: int, rules: PressureRules, seed: bytes) -> list[tuple[Cards, Chances]]:
    """Every choice from the cards of the side with this `number`, the best for that side first."""
    side = contest.sides[number]
    choices = (cards for size in range(len(side.laid) + 1) for cards in combinations(side.laid, size))
    lays = {tuple(sorted(cards)): cards for cards in choices}.values()
    contests = [contest.with_side(number, replace(side, cards=cards)) for cards in lays]
    if contest.sides[1 - number].auto and is_supported(contest, rules):
        rival = UnknownHand(contest, rules, unseen_cards(contest, rules))
        chances = [_graded(rival.effects(each), each, rules) for each in contests]
    else:
        chances = [
            Forecaster(rules, seed).chances(each, without(side.laid, each.sides[number].laid)) for each in contests
        ]
    return sorted(zip(lays, chances, strict=True), key=lambda way: _merit(way[1]), reverse=number == ACTIVE)


def _merit(chances: Chances) -> tuple[int, ...]:
    """For the active side: at least Checkmate, then at least Check, then no Bad luck, then Good luck."""
    bad_luck, _failure, stalemate, check, checkmate, good_luck = chances.outcomes.values()
    return checkmate + good_luck, check, -bad_luck, good_luck, stalemate


def _suited(contest: Contest, unseen: Cards, rules: PressureRules) -> Contest:
    """Cards typed without suits become those that `auto` does not draw from."""
    number = PASSIVE if contest.sides[ACTIVE].auto else ACTIVE
    side = contest.sides[number]
    bare = tuple(filter(lacks_suit, side.laid))
    if not bare:
        return contest
    cards = without(side.cards or (), bare) + without(rules.cards, unseen + side.laid + side.stand_ins)
    return contest.with_side(number, replace(side, cards=cards, mixed=side.mixed or len(bare) > 1))


def _graded(effects: Mapping[Margin, int], contest: Contest, rules: PressureRules, is_exact: bool = True) -> Chances:
    outcomes: Counter[Outcome] = Counter()
    for (effect, active_cleared, passive_cleared), ways in effects.items():
        outcomes[grade(effect, contest, rules, active_cleared, passive_cleared)[0]] += ways
    return _counted(outcomes, is_exact)


def _counted(outcomes: Counter[Outcome], is_exact: bool = True) -> Chances:
    return Chances({outcome: outcomes[outcome] for outcome in Outcome}, is_exact)
