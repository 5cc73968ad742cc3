"""`extra` and `condition`."""

import re

from gm_tool.core.draft import Draft
from gm_tool.core.language import _
from gm_tool.core.limits import check_name_length, check_roster_size
from gm_tool.core.people.names import read_person
from gm_tool.core.people.roster import check_newcomers
from gm_tool.core.people.stats import read_stats
from gm_tool.core.refusal import Illegal, Incomplete, Malformed, OverLimit, choose
from gm_tool.core.scene import Condition
from gm_tool.core.text import fold, quoted, shorten
from gm_tool.core.words import Words
from gm_tool.games.pressure.keywords import DURING, FOR, OFF, ROUNDS
from gm_tool.games.pressure.scene_events import ConditionEnded, ConditionSet, ExtrasJoined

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
