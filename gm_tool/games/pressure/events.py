"""What happens in a pressure test."""

from typing import Any

from msgspec.structs import replace

from gm_tool.core.event import Event, Telling
from gm_tool.core.language import _
from gm_tool.core.position import Position
from gm_tool.core.state import State
from gm_tool.games.pressure.contest import Contest, Side, Verdict
from gm_tool.games.pressure.rules import NAME
from gm_tool.games.pressure.state import Latest, Task, Tests
from gm_tool.games.pressure.wording import successes, tell_bonus, tell_extras, tell_verdict


def changed(state: State, **changes: Any) -> State:
    return state.with_part(replace(state.part(Tests), **changes))


def _with_progress(state: State, contest: Contest, gain: int) -> dict[str, Task]:
    tasks = state.part(Tests).tasks
    if (task := tasks.get(contest.task)) is None:
        return tasks
    last_need = contest.need if contest.need_given else task.last_need
    return {**tasks, task.name: replace(task, gained=task.gained + gain, last_need=last_need)}


def side_names(position: Position, contest: Contest) -> tuple[str, str]:
    active, passive = (side.label or position.name(side.who) for side in contest.sides)
    return active, passive


def tell_terms(side: Side) -> str:
    return " ".join([_("bonus {bonus}", bonus=tell_bonus(side)), *tell_extras(side)])


class Declared(Event, frozen=True, tag="pressure.declared"):
    contest: Contest
    is_replay: bool = False

    def apply(self, state: State) -> State:
        tasks = _with_progress(state, self.contest, 0)
        return changed(state, open=self.contest, open_is_virtual=state.virtual, is_replay=self.is_replay, tasks=tasks)

    def tell(self, position: Position) -> str:
        if self.is_replay:
            return ""
        active, passive = (f"{position.name(side.who)} ({tell_terms(side)})" for side in self.contest.sides)
        return _(
            "A test: {active} vs {passive}; need {need}.",
            active=active,
            passive=passive,
            need=self.contest.need,
        )


class LaidFaceDown(Event, frozen=True, tag="pressure.laid"):
    """One side's cards lie face down. `contest` is the open test with them."""

    side: int
    contest: Contest

    def apply(self, state: State) -> State:
        return changed(state, open=self.contest, is_replay=False)

    def tell(self, position: Position) -> str:
        return _("{name} lays face down.", name=position.name(self.contest.sides[self.side].who))


class Cancelled(Event, frozen=True, tag="pressure.cancelled"):
    def apply(self, state: State) -> State:
        return changed(state, open=None, is_replay=False)

    def tell(self, position: Position) -> str:
        return _("The open test is dropped.")


class Resolved(Event, frozen=True, tag="pressure.resolved"):
    contest: Contest
    verdict: Verdict
    is_correction: bool = False

    def apply(self, state: State) -> State:
        tests = state.part(Tests)
        corrected = tests.latest if self.is_correction else None
        gain = self.verdict.gained - (corrected.verdict.gained if corrected else 0)
        tasks = _with_progress(state, self.contest, gain)
        rules = corrected.rules if corrected else state.presets[state.chosen[NAME]].values
        return changed(state, open=None, is_replay=False, latest=Latest(self.contest, self.verdict, rules), tasks=tasks)

    def tell(self, position: Position) -> Telling:
        task = position.state.part(Tests).tasks.get(self.contest.task)
        told = tell_verdict(self.contest, self.verdict, side_names(position, self.contest), task)
        return replace(told, say=_("Corrected: {verdict}", verdict=told.say)) if self.is_correction else told


class TaskBegan(Event, frozen=True, tag="pressure.task-began"):
    name: str
    need: int

    def apply(self, state: State) -> State:
        return changed(state, tasks={**state.part(Tests).tasks, self.name: Task(self.name, self.need)})

    def tell(self, position: Position) -> str:
        return _(
            "A complex action begins: {task}. It needs {successes}.",
            task=self.name,
            successes=successes(self.need),
        )
