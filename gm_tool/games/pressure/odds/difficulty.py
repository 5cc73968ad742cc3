"""The passive bonus that gives a wanted chance."""

from bisect import bisect_left
from functools import cache

from msgspec.structs import replace

from gm_tool.core.limits import AMOUNT
from gm_tool.games.pressure.contest import PASSIVE, Contest
from gm_tool.games.pressure.odds.chances import Chances, Forecaster
from gm_tool.games.pressure.rules import PressureRules

FIRST_GUESS = 32
NEIGHBOURS = 2
"""A higher bonus changes what `auto` lays, and so may leave the chance a hair higher."""


def nearest_difficulty(pair: Contest, rules: PressureRules, seed: bytes, wanted: float) -> tuple[int, Chances]:
    """The lowest of those that come equally near, with its chances."""
    forecaster = Forecaster(rules, seed)

    @cache
    def chances(bonus: int) -> Chances:
        return forecaster.chances(pair.with_side(PASSIVE, replace(pair.sides[PASSIVE], bonus=bonus)))

    def first_at_most(share: float, highest: int) -> int:
        return bisect_left(range(highest), True, key=lambda bonus: chances(bonus).success <= share)

    highest = FIRST_GUESS
    while chances(highest).success > wanted and highest < AMOUNT:
        highest = min(2 * highest, AMOUNT)
    if chances(highest).success > wanted:
        # Some hands win against any bonus, as with the Force of Destiny.
        wanted = chances(highest).success
    crossing = first_at_most(wanted, highest)
    near = range(max(crossing - NEIGHBOURS, 0), min(crossing + NEIGHBOURS, AMOUNT + 1))
    bonus = min(near, key=lambda bonus: abs(chances(bonus).success - wanted))
    return bonus, chances(bonus)
