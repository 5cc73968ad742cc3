"""Commands for the characters of a story: extras who come and go, conditions, and healing."""

import re

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import (
    ADD,
    DURING,
    EXTRAS,
    FOR,
    OFF,
    ROUNDS,
    SCENE,
    TURNS,
)
from gm_tool.core.language.limits import check_name_length, check_roster_size
from gm_tool.core.language.refusal import (
    Illegal,
    Incomplete,
    Malformed,
    OverLimit,
    choose,
)
from gm_tool.core.language.text import fold, matching, nearest, quoted, shorten, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.scene import Condition
from gm_tool.core.model.state import State
from gm_tool.core.people.belongings import read_person_or_all
from gm_tool.core.people.names import is_a_name, read_people, read_person
from gm_tool.core.people.roster import check_newcomers
from gm_tool.core.people.stats import read_stats
from gm_tool.games.pressure.deck import give_up_hands
from gm_tool.games.pressure.preset_words import STATS, meant, spelled
from gm_tool.games.pressure.scene_events import (
    MOST_NAMED,
    ConditionEnded,
    ConditionSet,
    Dismissed,
    ExtrasJoined,
    Restored,
)
from gm_tool.games.pressure.scenes import drop_from_scene, extras_at_hand
from gm_tool.games.pressure.state import Tests, rules_in_force

MOST_CONDITIONS = 50
_COUNT = re.compile(r"[xх×]([0-9]{1,9})|([0-9]{1,9})[xх×]", re.IGNORECASE)


def add_extras(draft: Draft, words: Words) -> None:
    state, name = draft.state, words.take(_("a name")).text
    if len(words.left) > 1 and not (_COUNT.fullmatch(words.left[0].text) or _at_stats(state, words)):
        whole = quoted(f"{name} {words.left[0].text}")
        raise Malformed(_("A name with spaces goes in quotes: {name}.", name=shorten(whole)))
    names, inherited = [name], dict[str, int]()
    if words and not words.at_quoted() and (found := _COUNT.fullmatch(words.left[0].text)):
        words.cut(1)
        names, inherited = _wave(state, name, int(found[1] or found[2]))
    stats = {**inherited, **read_stats(words, state.stat_names)}
    check_newcomers(state, names)
    draft.emit(ExtrasJoined(tuple(names), stats, state.people.next_id))
    if state.scene and len(names) <= MOST_NAMED:
        draft.offers.append(f"{local(SCENE)} {local(ADD)} {', '.join(map(typable, names))}")


def _at_stats(state: State, words: Words) -> bool:
    count = next((n for n, word in enumerate(words.left) if word.number is not None), 0)
    if count > 1:
        return fold(words.joined(count).text) in map(fold, state.stat_names)
    return words.left[1].number is not None


def _wave(state: State, kind: str, count: int) -> tuple[list[str], dict[str, int]]:
    """The names, and the stats to start from. A second wave is numbered on from the first, and is like it."""
    if count < 1:
        raise Illegal(_("{number} is too low: the least is {least}.", number=count, least=1))
    check_roster_size(len(state.people) + count)
    pattern = re.compile(rf"({re.escape(kind)})([0-9]{{1,9}})", re.IGNORECASE)
    earlier = {who: found for who, person in state.people.everyone.items() if (found := pattern.fullmatch(person.name))}
    if earlier.keys().isdisjoint(state.people.by_id) or min(int(found[2]) for found in earlier.values()) > count:
        return [f"{kind}{number}" for number in range(1, count + 1)], {}
    # Those of an earlier evening have been dismissed, and so have lower ids than any who are still here.
    first = min(earlier.keys() & state.people.by_id.keys())
    last = max((who for who in earlier if who >= first), key=lambda who: int(earlier[who][2]))
    kind, start, model = earlier[last][1], int(earlier[last][2]) + 1, state.people[last]
    return [f"{kind}{number}" for number in range(start, start + count)], model.full_stats if model.is_extra else {}


def dismiss(draft: Draft, words: Words) -> None:
    state = draft.state
    if len(words.left) == 1 and words.at(EXTRAS) and not is_a_name(state, words.left[0].text):
        if not (people := extras_at_hand(state)):
            raise Illegal(_("There are no extras here."))
    else:
        people = read_people(state, words)
    for who in people:
        _check_free_to_go(state, who)
    for number, table in state.tables.items():
        with draft.at(number):
            give_up_hands(draft, people)
            if table.scene and (in_scene := [who for who in people if who in table.scene.order]):
                drop_from_scene(draft, in_scene)
    draft.emit(Dismissed(tuple(people)))


def _check_free_to_go(state: State, who: PersonId) -> None:
    name = state.people[who].name
    for number, table in state.tables.items():
        if table.hand and who in (*table.hand.players, table.hand.dealer):
            raise Illegal(_("{name} is in a hand. Dismiss them once it is over.", name=name))
        if table.match and who in table.match.scores:
            raise Illegal(_("{name} is in a match. Dismiss them once it is over.", name=name))
        if who in table.next_antes or any(each.owner == who for each in state.unawarded):
            raise Illegal(_("{name} has staked a thing. Dismiss them once it has been won or given back.", name=name))
        test = state.at(number).part(Tests).open
        if test and any(side.who == who or name in side.helpers for side in test.everyone):
            raise Illegal(_("{name} is in an open test. Play it out, or drop it with `cancel`.", name=name))
    if any(who in (debt.debtor, debt.creditor) for debt in state.debts):
        raise Illegal(_("{name} is party to a debt. End it first, with `settle`, `forgive` or `assign`.", name=name))


def restore(draft: Draft, words: Words) -> None:
    people, rules = read_person_or_all(draft.state, words), rules_in_force(draft)
    if any(word.number is not None or word.is_punctuation for word in words.left):
        words.finish()
    named = [_stat_meant(draft.state, words.rest())] if words else rules.counters
    for who in people:
        person = draft.state.people[who]
        # With no counters in the rules, a stat that was never set may be experience, which no rest takes away.
        stats = [spelled(name, person.stats) for name in named or person.full_stats.keys() & person.adjusted]
        lost = {stat: person.full_stats.get(stat, 0) - value for stat, value in person.stats.items()}
        draft.emit(Restored(who, {stat: amount for stat, amount in lost.items() if amount and stat in stats}))


def _stat_meant(state: State, typed: str) -> str:
    """One that nobody has is no mistake, unless it is close to one that somebody has."""
    known = state.stat_names
    if not matching(typed, known):
        if translated := meant(typed, STATS, in_full=True):
            return translated[0]
        if not nearest(typed, known):
            return typed
    return choose(typed, known, _("Nobody has the stat {stat}.", stat=shorten(typed)))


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
    rounds, turns = _take_duration(words)
    last = words.left[-1].number
    typed = _condition_name(words if last is None else words.cut(len(words.left) - 1), has_points=last is not None)
    name = next((each for each in known if fold(each) == fold(typed)), typed)
    if name not in known and len(known) >= MOST_CONDITIONS:
        raise OverLimit(_("A character has at most {limit} conditions.", limit=MOST_CONDITIONS))
    points = 0 if last is None else words.number(_("a number"))
    draft.emit(ConditionSet(who, Condition(name, points, rounds, turns)))


def _condition_name(words: Words, has_points: bool) -> str:
    """With no points after it, it must not swallow points or a duration that were not understood."""
    if not words or (not has_points and words.at(OFF)):
        raise Incomplete(_("Missing: {what}.", what=_("the condition")))
    for place, word in enumerate(() if has_points else words.left):
        if word.number is not None or word.means(ROUNDS) or word.means(TURNS):
            Words(words.line, words.left[place:]).finish()
    if not has_points and any(map(words.left[-1].means, (FOR, DURING))):
        raise Incomplete(_("Missing: {what}.", what=_("a number")))
    return check_name_length(words.text(_("the text")))


def _take_duration(words: Words) -> tuple[int | None, int | None]:
    """Take `for 2`, `for 2 rounds` or `for 2 turns` off the end. It gives the rounds and the turns."""
    in_turns = words.left[-1].means(TURNS)
    end = len(words.left) - 1 if in_turns or words.left[-1].means(ROUNDS) else len(words.left)
    match words.left[:end]:
        case [first, *more, lasting, count] if count.number is not None and any(map(lasting.means, (FOR, DURING))):
            words.left = [first, *more]
            number = Words(words.line, [count]).amount(_("a number"))
            return (None, number) if in_turns else (number, None)
    return None, None
