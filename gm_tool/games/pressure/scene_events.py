"""What happens to a scene, and to the characters in it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, and_list
from gm_tool.core.language.text import first_of
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Person
from gm_tool.core.model.position import Position
from gm_tool.core.model.scene import Condition, Scene
from gm_tool.core.model.state import State
from gm_tool.core.people.events import tell_stats
from gm_tool.core.people.stats import tell_change
from gm_tool.games.pressure.contest import Change
from gm_tool.games.pressure.modifiers import with_changes

MOST_NAMED = 20


def _scene(state: State) -> Scene:
    assert state.scene is not None
    return state.scene


def timed_by_this_scene(state: State) -> Iterator[tuple[PersonId, Person]]:
    """Everyone but those who are only in another table's scene, whose rounds count for them."""
    elsewhere = {who for table in state.tables.values() if table.scene for who in table.scene.order}
    elsewhere -= set(_scene(state).order)
    return ((who, person) for who, person in state.people.items() if who not in elsewhere)


def _with_turn_begun(state: State) -> State:
    """It is the first that counts for conditions which were set before it."""
    who = _scene(state).turn
    if who is None or not any(each.turns for each in state.people[who].conditions):
        return state
    counting = (replace(each, is_counting=each.turns is not None) for each in state.people[who].conditions)
    return state.with_person(who, conditions=tuple(counting))


def tell_turn(position: Position) -> str:
    scene = _scene(position.state)
    if not scene.order:
        return _("Round {round}: nobody is in the scene yet.", round=scene.round)
    if scene.turn is None:
        return _("Round {round}: nobody is left to act.", round=scene.round)
    return _("Round {round}: {name} is up.", round=scene.round, name=position.name(scene.turn))


def tell_scene(position: Position) -> str:
    scene = _scene(position.state)
    if not scene.order:
        return f"{_('Scene: {scene}', scene=scene.name)}. {tell_turn(position)}"
    names = first_of(list(map(position.name, scene.order)), MOST_NAMED)
    return f"{_('Scene: {scene}. In turn: {names}.', scene=scene.name, names=names)} {tell_turn(position)}"


class ExtrasJoined(Event, frozen=True, tag="pressure.extras-joined"):
    names: tuple[str, ...]
    stats: dict[str, int]
    first_id: PersonId

    def apply(self, state: State) -> State:
        extras = (
            Person(name, 0, seated=False, stats=self.stats, full_stats=self.stats, is_extra=True) for name in self.names
        )
        return state.with_people(dict(enumerate(extras, self.first_id)))

    def tell(self, position: Position) -> str:
        names = and_list(self.names) if len(self.names) <= MOST_NAMED else first_of(self.names, MOST_NAMED)
        described = f"{names} ({tell_stats(self.stats)})" if self.stats else names
        return _("New in the story: {names}.", names=described)


class Dismissed(Event, frozen=True, tag="pressure.dismissed"):
    """They have left every scene, and hold no cards."""

    people: tuple[PersonId, ...]

    def apply(self, state: State) -> State:
        tables = {number: table.without_seats(self.people) for number, table in state.tables.items()}
        state = state.with_people(
            {who: replace(state.people[who], seated=False, table=None, request=None) for who in self.people}
        )
        return replace(state, tables=tables, people=state.people.without(self.people))

    def tell(self, position: Position) -> str:
        return _("Off the roster: {names}.", names=first_of(list(map(position.name, self.people)), MOST_NAMED))


class Restored(Event, frozen=True, tag="pressure.restored"):
    who: PersonId
    changes: dict[str, int]

    def apply(self, state: State) -> State:
        return with_changes(state, (Change(self.who, stat, amount) for stat, amount in self.changes.items()))

    def tell(self, position: Position) -> str:
        name, stats = position.name(self.who), position.state.people[self.who].stats
        told = [tell_change(stat, stats[stat] - amount, stats[stat]) for stat, amount in self.changes.items()]
        return f"{name}: {', '.join(told) or _('nothing to restore')}."


class ConditionSet(Event, frozen=True, tag="pressure.condition-set"):
    """It takes the place of one of the same name."""

    who: PersonId
    condition: Condition

    def apply(self, state: State) -> State:
        by_name = {each.name: each for each in (*state.people[self.who].conditions, self.condition)}
        return state.with_person(self.who, conditions=tuple(by_name.values()))

    def tell(self, position: Position) -> str:
        return f"{position.name(self.who)}: {self.condition.sentence}."


class ConditionEnded(Event, frozen=True, tag="pressure.condition-ended"):
    who: PersonId
    name: str

    def apply(self, state: State) -> State:
        kept = tuple(each for each in state.people[self.who].conditions if each.name != self.name)
        return state.with_person(self.who, conditions=kept)

    def tell(self, position: Position) -> str:
        return _("{name}: {condition} is over.", name=position.name(self.who), condition=self.name)


class SceneBegan(Event, frozen=True, tag="pressure.scene-began"):
    scene: Scene
    turns_screen: bool = False

    def apply(self, state: State) -> State:
        return _with_turn_begun(state.with_table(scene=self.scene, shows_tests=state.shows_tests or self.turns_screen))

    def tell(self, position: Position) -> str:
        return tell_scene(position)


class SceneJoined(Event, frozen=True, tag="pressure.scene-joined"):
    people: tuple[PersonId, ...]

    def apply(self, state: State) -> State:
        return state.with_table(scene=replace(_scene(state), order=_scene(state).order + self.people))

    def tell(self, position: Position) -> str:
        return _("Into the scene: {names}.", names=position.names(self.people))


class SceneOrdered(Event, frozen=True, tag="pressure.scene-ordered"):
    """The order may have newcomers."""

    order: tuple[PersonId, ...]
    turn: PersonId | None
    initiative: dict[PersonId, int]

    def apply(self, state: State) -> State:
        old = _scene(state)
        state = state.with_table(scene=replace(old, order=self.order, turn=self.turn, initiative=self.initiative))
        return state if self.turn == old.turn else _with_turn_begun(state)

    def tell(self, position: Position) -> str:
        return tell_scene(position)


class SceneLeft(Event, frozen=True, tag="pressure.scene-left"):
    """If one of them was up, a `TurnPassed` follows."""

    people: tuple[PersonId, ...]

    def apply(self, state: State) -> State:
        scene = _scene(state)
        order = tuple(who for who in scene.order if who not in self.people)
        initiative = {who: number for who, number in scene.initiative.items() if who in order}
        turn = scene.turn if scene.turn in order else None
        return state.with_table(scene=replace(scene, order=order, turn=turn, initiative=initiative))

    def tell(self, position: Position) -> str:
        return _("Out of the scene: {names}.", names=position.names(self.people))


class TurnCounted(Event, frozen=True, tag="pressure.turn-counted"):
    """Someone with conditions that last for turns has finished one."""

    who: PersonId

    def apply(self, state: State) -> State:
        conditions = tuple(each.a_turn_later() for each in state.people[self.who].conditions)
        return state.with_person(self.who, conditions=conditions)


class TurnPassed(Event, frozen=True, tag="pressure.turn-passed"):
    who: PersonId | None
    begins_round: bool = False

    def apply(self, state: State) -> State:
        old = _scene(state)
        is_mid_round = not self.begins_round and (old.is_mid_round or old.turn is not None)
        scene = replace(old, turn=self.who, is_mid_round=is_mid_round)
        state = _with_turn_begun(state.with_table(scene=scene))
        if not self.begins_round:
            return state
        timed = {
            who: replace(person, conditions=tuple(each.a_round_later() for each in person.conditions))
            for who, person in timed_by_this_scene(state)
            if any(each.rounds for each in person.conditions)
        }
        return state.with_people(timed).with_table(scene=replace(scene, round=scene.round + 1))

    def tell(self, position: Position) -> str:
        return tell_turn(position)


class SceneEnded(Event, frozen=True, tag="pressure.scene-ended"):
    name: str
    rounds: int

    def apply(self, state: State) -> State:
        return state.with_table(scene=None)

    def tell(self, position: Position) -> str:
        return _n(
            "The scene ends after {count} round: {scene}.",
            "The scene ends after {count} rounds: {scene}.",
            self.rounds,
            scene=self.name,
        )
