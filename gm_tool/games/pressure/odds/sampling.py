"""Estimates through the real judge, one deal at a time: slow, and right for any contest."""

import random
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.games.pressure.contest import Contest, Outcome
from gm_tool.games.pressure.laying import auto_lay
from gm_tool.games.pressure.resolution import resolve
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
