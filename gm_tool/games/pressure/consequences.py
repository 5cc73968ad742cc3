"""What an action's verdict does to the characters' stats."""

from collections.abc import Iterable

from gm_tool.core.hand import PersonId
from gm_tool.core.limits import check_amount
from gm_tool.core.state import State
from gm_tool.games.pressure.contest import Change, Contest, Outcome, Verdict
from gm_tool.games.pressure.preset_words import spelled_anew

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
