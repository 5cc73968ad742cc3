"""What happens in a pressure test."""

from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.model.table import MAIN_DESK
from gm_tool.games.pressure.contest import Change, Contest, Verdict
from gm_tool.games.pressure.modifiers import new_stats, with_changes, without_unused
from gm_tool.games.pressure.rules import NAME
from gm_tool.games.pressure.state import Judged, Latest, Task, Tasks, Tests, tasks_of
from gm_tool.games.pressure.text import successes, tell_declared, tell_judged, tell_task


def changed(state: State, **changes: Any) -> State:
    return state.with_part(replace(state.part(Tests), **changes))


def with_task(state: State, task: Task) -> State:
    return state.with_part(Tasks({**tasks_of(state), task.name: task}))


def _with_progress(state: State, contest: Contest, gain: int) -> State:
    if (task := tasks_of(state).get(contest.task)) is None:
        return state
    last_need = contest.need if contest.need_given else task.last_need
    return with_task(state, replace(task, gained=max(0, task.gained + gain), last_need=last_need))


def _in_mid_round(state: State) -> State:
    scene = state.scene
    return state.with_table(scene=replace(scene, is_mid_round=True)) if scene and not scene.is_mid_round else state


class Declared(Event, frozen=True, tag="pressure.declared"):
    contest: Contest
    is_replay: bool = False
    is_virtual: bool | None = None
    """Unless it is given, the cards are as at the table. A replay may begin from a player's lay at another."""
    desk: str = MAIN_DESK

    def apply(self, state: State) -> State:
        state = _with_progress(state, self.contest, 0).with_table(test_desk=self.desk)
        is_virtual = state.virtual if self.is_virtual is None else self.is_virtual
        state = changed(_in_mid_round(state), declared=state.part(Tests).declared + 1)
        if not self.is_replay:
            state = changed(state, last_declared=self.contest)
        return changed(state, open=self.contest, open_is_virtual=is_virtual, is_replay=self.is_replay)

    def tell(self, position: Position) -> str:
        return tell_declared(position, self.contest, self.is_replay)


class LaidFaceDown(Event, frozen=True, tag="pressure.laid"):
    """`contest` is the open test with these cards, and `side` is their owner's place in it."""

    side: int
    contest: Contest

    def apply(self, state: State) -> State:
        return changed(state, open=self.contest, is_replay=False)

    def tell(self, position: Position) -> str:
        return _("{name} lays face down.", name=position.name(self.contest.holders[self.side]))


class Cancelled(Event, frozen=True, tag="pressure.cancelled"):
    def apply(self, state: State) -> State:
        return changed(state, open=None, is_replay=False)

    def tell(self, position: Position) -> str:
        return _("The open test is dropped.")


class Resolved(Event, frozen=True, tag="pressure.resolved"):
    """One pair's verdict. A test of many against one has as many of these as it has `pairs`."""

    contest: Contest
    verdict: Verdict
    is_correction: bool = False
    changes: tuple[Change, ...] = ()
    withdrawn: tuple[Change, ...] = ()
    """Those of the verdict that this one corrects."""
    place: int = 0
    pairs: int = 1

    def apply(self, state: State) -> State:
        latest, gain = state.part(Tests).latest, self.verdict.gained
        if latest is None or not (self.is_correction or self.place):
            latest, state = Latest((), state.preset_in(NAME).values), _in_mid_round(state)
            if state.part(Tests).open is None:
                state = changed(state, last_declared=None)
        if self.is_correction:
            gain -= latest.pairs[self.place].verdict.gained
        judged = Judged(self.contest, self.verdict, self.changes)
        pairs = (*latest.pairs[: self.place], judged, *latest.pairs[self.place + 1 :])
        made = tuple(dict.fromkeys(latest.new_stats + new_stats(state, self.changes)))
        state = with_changes(with_changes(state, self.withdrawn, -1), self.changes)
        state = without_unused(state, made, (change for pair in pairs for change in pair.changes))
        state = _with_progress(state, self.contest, gain)
        return changed(state, open=None, is_replay=False, latest=Latest(pairs, latest.rules, made))

    def tell(self, position: Position) -> Narration:
        return tell_judged(position, self.place, self.pairs, self.withdrawn if self.is_correction else None)


class TaskBegan(Event, frozen=True, tag="pressure.task-began"):
    name: str
    need: int

    def apply(self, state: State) -> State:
        return with_task(state, Task(self.name, self.need, table=state.focus))

    def tell(self, position: Position) -> str:
        return _(
            "A complex action begins: {task}. It needs {successes}.",
            task=self.name,
            successes=successes(self.need),
        )


class TaskMoved(Event, frozen=True, tag="pressure.task-moved"):
    name: str
    amount: int

    def apply(self, state: State) -> State:
        task = tasks_of(state)[self.name]
        return with_task(state, replace(task, gained=max(0, task.gained + self.amount)))

    def tell(self, position: Position) -> str:
        return tell_task(tasks_of(position.state)[self.name])


class TaskEnded(Event, frozen=True, tag="pressure.task-ended"):
    name: str
    gained: int
    need: int

    def apply(self, state: State) -> State:
        return state.with_part(Tasks({name: task for name, task in tasks_of(state).items() if name != self.name}))

    def tell(self, position: Position) -> str:
        return _("{task}: closed at {gained} of {need}.", task=self.name, gained=self.gained, need=self.need)
