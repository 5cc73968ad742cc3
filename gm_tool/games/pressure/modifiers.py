"""What counts in a character's tests whatever they lay, and what a verdict does to their stats."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_tool.core.language.keywords import MOD
from gm_tool.core.language.limits import check_amount
from gm_tool.core.language.vocabulary import means
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Person
from gm_tool.core.model.state import State
from gm_tool.games.pressure.contest import Change, Contest, Modifier, Outcome, Side, Verdict
from gm_tool.games.pressure.preset_words import spelled, spelled_anew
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
    conditions = (Modifier(each.name, each.points) for each in person.conditions if each.points)
    return replace(side, wound=wound, standing=(*_penalties(person, rules), *conditions))


def _penalties(person: Person, rules: PressureRules) -> list[Modifier]:
    counted = ((spelled(name, person.stats), points) for name, points in rules.penalties.items())
    return [Modifier(stat, points * person.stats[stat]) for stat, points in counted if stat and person.stats[stat]]


def is_out(person: Person, rules: PressureRules) -> bool:
    limits = ((spelled(name, person.stats), limit) for name, limit in rules.out_at.items())
    return any(stat and person.stats[stat] <= limit for stat, limit in limits)


Stats = tuple[tuple[PersonId, str], ...]


def consequences(state: State, pair: Contest, verdict: Verdict) -> tuple[Change, ...]:
    if (deed := pair.deed) is None:
        return ()
    actor, rival = pair.holders
    if verdict.outcome in (Outcome.FAILURE, Outcome.BAD_LUCK):
        who, amounts = actor, deed.on_failure
    else:
        who = actor if deed.on_self else rival
        amounts = {stat: amount * verdict.gained for stat, amount in deed.each_success.items()}
    changes = tuple(
        Change(who, spelled_anew(stat, state.people[who].stats), amount) for stat, amount in amounts.items() if amount
    )
    for change in changes:
        check_amount(value_of(state, change) + change.amount)
    return changes


def value_of(state: State, change: Change) -> int:
    return state.people[change.who].stats.get(change.stat, 0)


def new_stats(state: State, changes: Iterable[Change]) -> Stats:
    return tuple((each.who, each.stat) for each in changes if each.stat not in state.people[each.who].stats)


def with_changes(state: State, changes: Iterable[Change], times: int = 1) -> State:
    for change in changes:
        value = value_of(state, change) + change.amount * times
        state = state.with_person(change.who, stats={**state.people[change.who].stats, change.stat: value})
    return state


def without_unused(state: State, made: Stats, standing: Iterable[Change]) -> State:
    """A stat that only a withdrawn verdict made goes with it: to `out_at`, having none is not having 0."""
    used = {(change.who, change.stat) for change in standing}
    for who, stat in made:
        stats = state.people[who].stats
        if (who, stat) not in used and stats.get(stat) == 0:
            state = state.with_person(who, stats={name: value for name, value in stats.items() if name != stat})
    return state
