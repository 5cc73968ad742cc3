"""The commands of a scene: its rounds and turns, its extras, and conditions."""

import re
from collections import Counter
from collections.abc import Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import ADD, ALL, DROP, DURING, END, FOR, OFF, ROUNDS, WITH
from gm_tool.core.language.limits import check_name_length, check_roster_size
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed, OverLimit, Refusal, choose
from gm_tool.core.language.text import first_of, fold, quoted, shorten
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.scene import Condition, Scene
from gm_tool.core.model.state import State
from gm_tool.core.people.names import find_person, is_a_name, read_person
from gm_tool.core.people.roster import check_newcomers
from gm_tool.core.people.stats import read_stats
from gm_tool.games.pressure.modifiers import is_out
from gm_tool.games.pressure.parser.sides import names_in
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.scene_events import (
    MOST_NAMED,
    ConditionEnded,
    ConditionSet,
    ExtrasJoined,
    SceneBegan,
    SceneEnded,
    SceneJoined,
    SceneLeft,
    TurnPassed,
    tell_scene,
    timed_by_this_scene,
)
from gm_tool.games.pressure.state import table_of_scene

MOST_TRIES = 8
"""Of the places where `with` may part a scene's name from its people."""


def direct_scene(draft: Draft, words: Words) -> None:
    is_ending = len(words.left) == 1 and words.at(END)
    is_changing = words.at(ADD, DROP) and not _is_new_scene(draft.state, words)
    if words and not (is_ending or is_changing):
        _begin(draft, *_name_and_people(draft.state, words))
        return
    with draft.at(table_of_scene(draft.state)):
        scene = _running(draft)
        if is_ending:
            draft.emit(SceneEnded(scene.name, scene.round))
        elif is_changing:
            change = _add if words.accept(ADD, DROP) == ADD else _drop
            change(draft, scene, _people(draft.state, words))
        else:
            draft.answer(tell_scene(draft))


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
    for who, person in timed_by_this_scene(draft.state):
        for condition in person.conditions:
            if condition.rounds == 1:
                draft.emit(ConditionEnded(who, condition.name))
    draft.emit(TurnPassed(able[0], begins_round=True))


MOST_CONDITIONS = 50
_COUNT = re.compile(r"[xх×]([0-9]{1,9})|([0-9]{1,9})[xх×]", re.IGNORECASE)


def add_extras(draft: Draft, words: Words) -> None:
    names = [words.take(_("a name")).text]
    if len(words.left) > 1 and not (words.left[1].number is not None or _COUNT.fullmatch(words.left[0].text)):
        whole = quoted(f"{names[0]} {words.left[0].text}")
        raise Malformed(_("A name with spaces goes in quotes: {name}.", name=shorten(whole)))
    if words and not words.at_quoted() and (found := _COUNT.fullmatch(words.left[0].text)):
        words.cut(1)
        count = int(found[1] or found[2])
        if count < 1:
            raise Illegal(_("{number} is too low: the least is {least}.", number=count, least=1))
        check_roster_size(len(draft.state.people) + count)
        names = [f"{names[0]}{number}" for number in range(1, count + 1)]
    stats = read_stats(words, draft.state.stat_names)
    check_newcomers(draft.state, names)
    draft.emit(ExtrasJoined(tuple(names), stats, draft.state.people.next_id))


def set_condition(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words)
    known = {condition.name: condition for condition in draft.state.people[who].conditions}
    if not words:
        told = "; ".join(condition.sentence for condition in known.values())
        draft.answer(f"{draft.name(who)}: {told or _('no conditions')}.")
        return
    if len(words.left) > 1 and words.left[-1].means(OFF):
        typed = words.cut(len(words.left) - 1).rest()
        unknown = _("{name} has no condition {condition}.", name=draft.name(who), condition=shorten(typed))
        draft.emit(ConditionEnded(who, choose(typed, known, unknown)))
        return
    rounds = _take_rounds(words)
    if len(words.left) < 2 or words.left[-1].number is None:
        raise Incomplete(_("Missing: {what}.", what=_("the condition, and its points or `off`")))
    typed = check_name_length(words.cut(len(words.left) - 1).text(_("the text")))
    name = next((each for each in known if fold(each) == fold(typed)), typed)
    if name not in known and len(known) >= MOST_CONDITIONS:
        raise OverLimit(_("A character has at most {limit} conditions.", limit=MOST_CONDITIONS))
    draft.emit(ConditionSet(who, Condition(name, words.number(_("a number")), rounds)))


def _take_rounds(words: Words) -> int | None:
    """Take `for 2` or `for 2 rounds` off the end."""
    end = len(words.left) - 1 if words.left[-1].means(ROUNDS) else len(words.left)
    match words.left[:end]:
        case [*before, points, lasting, count] if (
            points.number is not None and count.number is not None and any(map(lasting.means, (FOR, DURING)))
        ):
            words.left = [*before, points]
            return Words(words.line, [count]).amount(_("a number"))
    return None
