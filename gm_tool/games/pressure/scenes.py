"""The commands of a scene: who is in it, in what order, and whose turn it is."""

from collections import Counter
from collections.abc import Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, AFTER, ALL, AND, DISMISS, DROP, END, EXTRAS, SCENE, WITH
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Illegal, Incomplete, Refusal, two_readings
from gm_tool.core.language.text import first_of, quoted, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.scene import Scene
from gm_tool.core.model.state import State
from gm_tool.core.people.lookup import is_whole_words
from gm_tool.core.people.names import begins_a_name, find_person, is_a_name, read_person
from gm_tool.games.pressure.modifiers import is_out
from gm_tool.games.pressure.parser.sides import as_name, names_in
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.scene_events import (
    MOST_NAMED,
    ConditionEnded,
    SceneBegan,
    SceneEnded,
    SceneJoined,
    SceneLeft,
    SceneOrdered,
    TurnCounted,
    TurnPassed,
    tell_scene,
    timed_by_this_scene,
)
from gm_tool.games.pressure.state import check_none_elsewhere, table_of_scene

MOST_TRIES = 8
"""Of the places where `with` may part a scene's name from its people."""


def direct_scene(draft: Draft, words: Words) -> None:
    is_ending = len(words.left) == 1 and words.at(END)
    is_changing = words.at(ADD, DROP) and not _is_new_scene(draft.state, words)
    if words and not (is_ending or is_changing):
        name, people = _name_and_people(draft.state, words)
        _begin(draft, name, people)
        return
    with draft.at(table_of_scene(draft.state)):
        scene = _running(draft)
        if is_ending:
            draft.emit(SceneEnded(scene.name, scene.round))
            _offer_to_dismiss(draft, scene)
        elif words.accept(ADD):
            _add(draft, scene, words)
        elif words.accept(DROP):
            drop_from_scene(draft, _people(draft.state, words))
        else:
            draft.answer(tell_scene(draft))


def pass_turn(draft: Draft, words: Words) -> None:
    words.finish()
    scene = _running(draft)
    if scene.order and not _able(draft, scene.order):
        raise Illegal(_("Everyone in the scene is out. Bring someone in with `scene add`, or write `scene end`."))
    _finish_turn(draft, scene)
    _turn_after(draft, scene)


def set_initiative(draft: Draft, words: Words) -> None:
    numbers, here = _read_initiative(draft.state, words), draft.state.focus
    with draft.at(table_of_scene(draft.state)):
        # Another table's scene is meant only if it has someone who is named.
        is_another_tables = draft.state.focus != here
        if (scene := draft.state.scene) and not (is_another_tables and numbers.keys().isdisjoint(scene.order)):
            _reorder(draft, scene, numbers)
            return
    _begin(draft, _("Encounter"), _ranked(numbers), numbers)


def _ranked(numbers: dict[PersonId, int]) -> list[PersonId]:
    return sorted(numbers, key=lambda who: -numbers[who])


def _reorder(draft: Draft, scene: Scene, numbers: dict[PersonId, int]) -> None:
    """Those who are not named keep their order, and the others find their places among them by number."""
    known, order = {**scene.initiative, **numbers}, [who for who in scene.order if who not in numbers]
    for who in _ranked(numbers):
        slower = (place for place, other in enumerate(order) if other in known and known[other] < numbers[who])
        after_all = max((place + 1 for place, other in enumerate(order) if other in known), default=0)
        order.insert(next(slower, after_all), who)
    turn = scene.turn if scene.is_mid_round and scene.turn is not None else _first_able(draft, order)
    draft.emit(SceneOrdered(tuple(order), turn, known))


def _read_initiative(state: State, words: Words) -> dict[PersonId, int]:
    words.expect(_("a name"))
    people, numbers = [], []
    while words:
        people.append(read_person(state, words, spare=1))
        words.accept(":")
        numbers.append(words.number(_("a number")))
        words.accept(",", AND)
    _check_once_each(state, people)
    return dict(zip(people, numbers, strict=True))


def _running(draft: Draft) -> Scene:
    if draft.state.scene is None:
        check_none_elsewhere(draft.state, lambda there: there.scene, _("No scene is running at this table."))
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
    _check_once_each(state, people)
    return people


def _check_once_each(state: State, people: Sequence[PersonId]) -> None:
    for who, times in Counter(people).items():
        if times > 1:
            raise Illegal(_("{name} is named twice. Each has one turn in a round.", name=state.people[who].name))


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
    if problem and not problem.readings and words.index(",") is None:
        # In `Fight with orcs` they may be no people at all.
        problem.offering(f"{local(SCENE)} {quoted(words.rest())}")
    if problem:
        raise problem
    return _name_alone(state, words), []


def _name_alone(state: State, words: Words) -> str:
    """It must not swallow what may be the scene's people, or a slip for `scene end`."""
    unquoted = [word for word in words.left if not word.quoted]
    if any(word.is_punctuation or _names_someone(state, word) for word in unquoted):
        raise Incomplete(_("Missing: {what}.", what=_("`with` and the names, in the order of their turns")))
    name = check_name_length(words.text(_("the scene's name")))
    if (running := state.tables[table_of_scene(state)].scene) and unquoted and name[0].islower():
        said = _("The scene {scene} is still running.", scene=running.name)
        raise two_readings(f"{local(SCENE)} {local(END)}", f"{local(SCENE)} {quoted(name)}", cause=said)
    return name


def _names_someone(state: State, word: Word) -> bool:
    return any(is_whole_words(word.text, person.name) for person in state.people)


def _able(draft: Draft, people: Sequence[PersonId]) -> list[PersonId]:
    rules = draft.rules(PressureRules, NAME)
    return [who for who in people if not is_out(draft.state.people[who], rules)]


def _first_able(draft: Draft, people: Sequence[PersonId]) -> PersonId | None:
    return next(iter(_able(draft, people)), None)


def _begin(draft: Draft, name: str, people: list[PersonId], initiative: dict[PersonId, int] | None = None) -> None:
    if old := draft.state.scene:
        draft.emit(SceneEnded(old.name, old.round))
    scene = Scene(name, tuple(people), _first_able(draft, people), initiative=initiative or {})
    draft.emit(SceneBegan(scene, turns_screen=draft.state.hand is None))


def _offer_to_dismiss(draft: Draft, scene: Scene) -> None:
    extras = extras_at_hand(draft.state)
    if own := [who for who in extras if who in scene.order]:
        whom = local(EXTRAS) if own == extras else ", ".join(typable(draft.name(who)) for who in own)
        line = f"{local(DISMISS)} {whom}"
        draft.answer(Narration(aside=_("To take its extras off the roster: `{line}`.", line=line)))
        draft.offers.append(line)


def extras_at_hand(state: State) -> list[PersonId]:
    """All but those who are in another table's scene."""
    own = table_of_scene(state)
    scenes = (table.scene for number, table in state.tables.items() if number != own)
    elsewhere = {who for scene in scenes if scene for who in scene.order}
    return [who for who, person in state.people.items() if person.is_extra and who not in elsewhere]


def _add(draft: Draft, scene: Scene, words: Words) -> None:
    place = words.index(AFTER)
    if place and not begins_a_name(draft.state, words.copy().rest()):
        people = _people(draft.state, words.cut(place))
        words.accept(AFTER)
        words.expect(_("a name"))
        _put_after(draft, scene, people, find_person(draft.state, as_name(words)))
        return
    people = _people(draft.state, words)
    new = tuple(who for who in people if who not in scene.order)
    if not new:
        raise Illegal(_("{name} is in the scene already.", name=draft.name(people[0])))
    draft.emit(SceneJoined(new))
    if scene.turn is None and (able := _able(draft, new)):
        draft.emit(TurnPassed(able[0]))


def _put_after(draft: Draft, scene: Scene, people: list[PersonId], leader: PersonId) -> None:
    _check_once_each(draft.state, [*people, leader])
    _check_in_scene(draft, scene, [leader])
    order = [who for who in scene.order if who not in people]
    place = order.index(leader) + 1
    order[place:place] = people
    initiative = {who: number for who, number in scene.initiative.items() if who not in people}
    draft.emit(SceneOrdered(tuple(order), _first_able(draft, order) if scene.turn is None else scene.turn, initiative))


def _check_in_scene(draft: Draft, scene: Scene, people: Sequence[PersonId]) -> None:
    for who in people:
        if who not in scene.order:
            cure = (
                _("In it: {names}.", names=first_of(list(map(draft.name, scene.order)), MOST_NAMED))
                if scene.order
                else ""
            )
            raise Illegal(_("{name} is not in the scene.", name=draft.name(who)), cure)


def drop_from_scene(draft: Draft, people: Sequence[PersonId]) -> None:
    scene = _running(draft)
    _check_in_scene(draft, scene, people)
    draft.emit(SceneLeft(tuple(people)))
    if scene.turn in people:
        _finish_turn(draft, scene)
        _turn_after(draft, scene)


def _finish_turn(draft: Draft, scene: Scene) -> None:
    if (who := scene.turn) is None:
        return
    counting = [each for each in draft.state.people[who].conditions if each.is_counting]
    for condition in counting:
        if condition.turns == 1:
            draft.emit(ConditionEnded(who, condition.name))
    if any(condition.turns != 1 for condition in counting):
        draft.emit(TurnCounted(who))


def _turn_after(draft: Draft, scene: Scene) -> None:
    """`scene` is as it was before anyone was dropped. One with nobody in it still counts rounds."""
    able = _able(draft, _running(draft).order)
    start = 0 if scene.turn is None else scene.order.index(scene.turn) + 1
    to_come = set(scene.order[start:])
    later = [who for who in able if who in to_come]
    if later or (scene.order and not able):
        draft.emit(TurnPassed(next(iter(later), None)))
        return
    for who, person in timed_by_this_scene(draft.state):
        for condition in person.conditions:
            if condition.rounds == 1:
                draft.emit(ConditionEnded(who, condition.name))
    draft.emit(TurnPassed(next(iter(able), None), begins_round=True))
