"""The passive bonus that gives a wanted chance."""

from bisect import bisect_left
from functools import cache

from msgspec.structs import replace

from gm_tool.core.cards import HAND_SIZE
from gm_tool.core.limits import AMOUNT
from gm_tool.core.playing_cards import full_deck
from gm_tool.games.pressure.contest import PASSIVE, Contest
from gm_tool.games.pressure.odds.chances import Chances, Forecaster
from gm_tool.games.pressure.rules import PressureRules

NEIGHBOURS = 2
"""A higher bonus changes what `auto` lays, and so may leave the chance a hair higher."""


def nearest_difficulty(pair: Contest, rules: PressureRules, seed: bytes, wanted: float) -> tuple[int, Chances]:
    """The lowest of those that come equally near, with its chances."""
    forecaster = Forecaster(rules, seed)

    @cache
    def chances(bonus: int) -> Chances:
        return forecaster.chances(pair.with_side(PASSIVE, replace(pair.sides[PASSIVE], bonus=bonus)))

    highest = _unbeatable(pair, rules)
    # Some hands win against any bonus, as with the Force of Destiny.
    wanted = max(wanted, chances(highest).success)
    crossing = bisect_left(range(highest), True, key=lambda bonus: chances(bonus).success <= wanted)
    near = range(max(crossing - NEIGHBOURS, 0), min(crossing + NEIGHBOURS, AMOUNT + 1))
    bonus = min(near, key=lambda bonus: abs(chances(bonus).success - wanted))
    return bonus, chances(bonus)


def _unbeatable(pair: Contest, rules: PressureRules) -> int:
    """A passive bonus above all that the active side can total. A higher one changes nothing."""
    active, passive = pair.sides
    cards = HAND_SIZE * max(map(rules.points, full_deck()))
    return min(cards + active.bonus + max(active.extra_points - passive.extra_points, 0) + 1, AMOUNT)
