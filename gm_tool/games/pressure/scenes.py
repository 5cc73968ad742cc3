"""`scene` and `next`: rounds and turns."""

from collections import Counter
from collections.abc import Sequence

from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.limits import check_name_length
from gm_tool.core.people.names import find_person, is_a_name
from gm_tool.core.refusal import Illegal, Incomplete, Refusal
from gm_tool.core.scene import Scene
from gm_tool.core.state import State
from gm_tool.core.text import first_of
from gm_tool.core.vocabulary import ALL
from gm_tool.core.words import Words
from gm_tool.games.pressure.keywords import ADD, DROP, END, WITH
from gm_tool.games.pressure.modifiers import is_out
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.scene_events import (
    MOST_NAMED,
    ConditionEnded,
    SceneBegan,
    SceneEnded,
    SceneJoined,
    SceneLeft,
    TurnPassed,
    tell_scene,
)
from gm_tool.games.pressure.sides import names_in

MOST_TRIES = 8
"""Of the places where `with` may part a scene's name from its people."""


def direct_scene(draft: Draft, words: Words) -> None:
    if not words:
        _running(draft)
        draft.answer(tell_scene(draft))
    elif len(words.left) == 1 and words.accept(END):
        scene = _running(draft)
        draft.emit(SceneEnded(scene.name, scene.round))
    elif words.at(ADD, DROP) and not _is_new_scene(draft.state, words):
        change = _add if words.accept(ADD, DROP) == ADD else _drop
        change(draft, _running(draft), _people(draft.state, words))
    else:
        _begin(draft, *_name_and_people(draft.state, words))


def pass_turn(draft: Draft, words: Words) -> None:
    words.finish()
    scene = _running(draft)
    if not _able(draft, scene.order):
        raise Illegal(_("Everyone in the scene is out. Bring someone in with `scene add`, or write `scene end`."))
    _turn_after(draft, scene)


def _running(draft: Draft) -> Scene:
    if draft.state.scene is None:
        raise Illegal(_("No scene is running. Start one, as in `scene Ambush with Anna, Orc`."))
    return draft.state.scene


def _is_new_scene(state: State, words: Words) -> bool:
    """As `scene Drop zone with Anna` is."""
    rest = Words(words.line, words.left[1:])
    return rest.index(WITH) is not None and not any(is_a_name(state, name.rest()) for name in rest.split(","))


def _people(state: State, words: Words) -> list[PersonId]:
    words.expect(_("a name"))
    if len(words.left) == 1 and words.at(ALL) and state.people and not is_a_name(state, words.left[0].text):
        return list(state.people.by_id)
    people = [find_person(state, name) for name in names_in(state, words)]
    for who, times in Counter(people).items():
        if times > 1:
            raise Illegal(_("{name} is named twice. Each has one turn in a round.", name=state.people[who].name))
    return people


def _name_and_people(state: State, words: Words) -> tuple[str, list[PersonId]]:
    """The name may have a `with` of its own: `scene Tea with the queen with Anna, Boris`."""
    problem: Refusal | None = None
    places = [place for place, word in enumerate(words.left) if word.means(WITH)]
    for place in reversed(places[-MOST_TRIES:]):
        rest = words.copy()
        name = rest.cut(place)
        rest.accept(WITH)
        try:
            return check_name_length(name.text(_("the scene's name"))), _people(state, rest)
        except Refusal as refusal:
            problem = problem or refusal
    raise problem or Incomplete(_("Missing: {what}.", what=_("`with` and the names, in the order of their turns")))


def _able(draft: Draft, people: Sequence[PersonId]) -> list[PersonId]:
    rules = draft.rules(PressureRules, NAME)
    return [who for who in people if not is_out(draft.state.people[who], rules)]


def _begin(draft: Draft, name: str, people: list[PersonId]) -> None:
    if old := draft.state.scene:
        draft.emit(SceneEnded(old.name, old.round))
    scene = Scene(name, tuple(people), next(iter(_able(draft, people)), None))
    draft.emit(SceneBegan(scene, turns_screen=draft.state.hand is None))


def _add(draft: Draft, scene: Scene, people: list[PersonId]) -> None:
    new = tuple(who for who in people if who not in scene.order)
    if not new:
        raise Illegal(_("{name} is in the scene already.", name=draft.name(people[0])))
    draft.emit(SceneJoined(new))
    if scene.turn is None and (able := _able(draft, new)):
        draft.emit(TurnPassed(able[0]))


def _drop(draft: Draft, scene: Scene, people: list[PersonId]) -> None:
    for who in people:
        if who not in scene.order:
            cure = (
                _("In it: {names}.", names=first_of(list(map(draft.name, scene.order)), MOST_NAMED))
                if scene.order
                else ""
            )
            raise Illegal(_("{name} is not in the scene.", name=draft.name(who)), cure)
    draft.emit(SceneLeft(tuple(people)))
    if scene.turn in people:
        _turn_after(draft, scene)


def _turn_after(draft: Draft, scene: Scene) -> None:
    """`scene` is as it was before anyone was dropped."""
    able = _able(draft, _running(draft).order)
    start = 0 if scene.turn is None else scene.order.index(scene.turn) + 1
    to_come = set(scene.order[start:])
    later = [who for who in able if who in to_come]
    if later or not able:
        draft.emit(TurnPassed(next(iter(later), None)))
        return
    for who, person in draft.state.people.items():
        for condition in person.conditions:
            if condition.rounds == 1:
                draft.emit(ConditionEnded(who, condition.name))
    draft.emit(TurnPassed(able[0], begins_round=True))
