"""What the fast counts know of the rules. A contest with anything else in it is sampled through the real judge.

So a new rule is written once, in `resolution` or `laying`, with a field of its own in the rules, the contest or a
side. Its odds are then right at once, and become fast only if a count learns it and its field is listed here.
"""

from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.rules import SCENE_KEYS, PressureRules

S = TypeVar("S", bound=Struct)

Margin = tuple[int, bool, bool]
"""Points in the first side's favour, and whether the first and the second side lost every card."""

BOOKKEEPING = ("title", "notes", "sleeves", *SCENE_KEYS)
"""Rules that have become a side's points, or nothing at all, by the time that cards are judged."""
_RULES = {"values", "colour", "beating", "jokers", "points_per_success", "max_successes", *BOOKKEEPING}
_CONTEST = {"sides", "need", "need_given", "power", "task", "about", "deed", "crowd"}
_SIDE = {
    *("who", "label", "working", "typed_bonus", "helpers", "sleeve_names"),
    *("cards", "auto", "mixed", "bonus", "any_colour", "destiny", "sleeve_power"),
    *("modifier", "wound", "standing", "help", "sleeve"),
}


def is_supported(contest: Contest, rules: PressureRules) -> bool:
    return (
        _sets_only(rules, type(rules)(), _RULES)
        and _sets_only(contest, type(contest)(contest.sides), _CONTEST)
        and all(_sets_only(side, type(side)(), _SIDE) for side in contest.sides)
    )


def _sets_only(value: PressureRules | Contest | Side, plain: Struct, known: set[str]) -> bool:
    return all(field in known or each == getattr(plain, field) for field, each in asdict(value).items())


def without_bookkeeping(rules: PressureRules) -> PressureRules:
    plain = PressureRules()
    return replace(rules, **{key: getattr(plain, key) for key in BOOKKEEPING})


class Keyed(Generic[S]):
    """A struct as the key of a cache. One that holds a dict cannot be a key by itself."""

    def __init__(self, value: S) -> None:
        self.value, self._key = value, (type(value), msgspec.json.encode(value))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keyed) and self._key == other._key
