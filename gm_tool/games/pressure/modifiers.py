"""What counts in a character's tests whatever they lay, and when they are out of a scene."""

from msgspec.structs import replace

from gm_tool.core.person import Person
from gm_tool.core.state import State
from gm_tool.core.vocabulary import means
from gm_tool.games.pressure.contest import Contest, Modifier, Side
from gm_tool.games.pressure.keywords import MOD
from gm_tool.games.pressure.preset_words import spelled
from gm_tool.games.pressure.rules import PressureRules


def with_modifiers(contest: Contest, state: State, rules: PressureRules) -> Contest:
    """As they stand now. Those that count are read when the cards are turned over."""
    return contest.with_everyone([_modified(side, state, rules) for side in contest.everyone])


def _modified(side: Side, state: State, rules: PressureRules) -> Side:
    side = replace(side, help=rules.helper * len(side.helpers))
    if side.who < 0:
        return side
    person = state.people[side.who]
    wound = sum(value for stat, value in person.stats.items() if means(stat, MOD))
    conditions = (Modifier(each.name, each.points) for each in person.conditions)
    return replace(side, wound=wound, standing=(*_penalties(person, rules), *conditions))


def _penalties(person: Person, rules: PressureRules) -> list[Modifier]:
    counted = ((spelled(name, person.stats), points) for name, points in rules.penalties.items())
    return [Modifier(stat, points * person.stats[stat]) for stat, points in counted if stat and person.stats[stat]]


def is_out(person: Person, rules: PressureRules) -> bool:
    limits = ((spelled(name, person.stats), limit) for name, limit in rules.out_at.items())
    return any(stat and person.stats[stat] <= limit for stat, limit in limits)
