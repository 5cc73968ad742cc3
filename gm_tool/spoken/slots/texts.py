"""The user's own words: things, wishes, titles and talk."""

from collections.abc import Callable, Iterator

from gm_tool.core.language.declension import plain_forms, words_of
from gm_tool.core.language.keywords import ADD, DROP, END
from gm_tool.core.language.text import fold, quoted, typable
from gm_tool.spoken import costs
from gm_tool.spoken.line import A_WORD, STOP, Line
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.slots import numbers
from gm_tool.spoken.slots.kinds import slot
from gm_tool.spoken.slots.numbers import number_at
from gm_tool.spoken.stats import is_stat
from gm_tool.spoken.things import Text

LONGEST_NAME, LONGEST_THING, LONGEST_TALK = 3, 8, 10
"""In words."""


def text_between(line: Line, start: int, end: int) -> Text:
    is_quoted = end == start + 1 and line.words[start].quoted
    return Text(line.text(start, end), is_quoted, (line.words[start].start, line.words[end - 1].end))


def free_words(line: Line, start: int, most: int, may_hold: Callable[[int], bool]) -> Iterator[Fill]:
    """One quoted text, or each run of words from here that may be held."""
    if line.words[start].quoted:
        yield Fill(start + 1, text_between(line, start, start + 1))
        return
    for place in range(start, min(line.length, start + most)):
        if line.words[place].quoted or line.keys[place] == STOP or not may_hold(place):
            return
        if not line.is_mark(place):
            yield Fill(place + 1, text_between(line, start, place + 1), costs.FREE_WORD * (place + 1 - start))


def is_hedge(line: Line, place: int) -> bool:
    return line.has(place, "not_meant") and not line.is_name(place)


@slot(A_WORD)
def thing(line: Line, start: int) -> Iterator[Fill]:
    if line.has(start, "weighty") and not line.has(start, "numbers"):
        return iter(())
    return free_words(line, start, LONGEST_THING, lambda place: not (line.is_mark(place) or is_hedge(line, place)))


@slot()
def things(line: Line, start: int) -> Iterator[Fill]:
    """New ones, with commas between them. None is a bare number, or holds the next clause."""
    found = number_at(line, start)
    is_a_name = line.is_name(start) and (not line.words[start].text.islower() or line.keys[start].endswith("'s"))
    if is_a_name or line.has(start, "more", "one_card", "the_button") or line.has(start, "WISH", "in_chips"):
        return
    if found and (found.value.has_sign or found.end == line.length or line.has(found.end, *numbers.UNITS)):
        return
    for first in thing(line, start):
        if found and (first.end <= found.end or is_stat(line, found.end)):
            continue
        if any(line.has(place, "WORTH") and number_at(line, place + 1) for place in range(start, first.end)):
            return
        yield first._replace(value=(first.value,))
        if first.end + 1 < line.length and line.keys[first.end] == ",":
            after = line.end_of(first.end + 1, "AND") or first.end + 1
            after = line.end_of(after, "articles") or after
            if after < line.length and (line.is_idle(after) or line.words[after].quoted) and not line.phrases[after]:
                for rest in things(line, after):
                    yield Fill(rest.end, (first.value, *rest.value), first.cost + rest.cost)


@slot()
def text(line: Line, start: int) -> Iterator[Fill]:
    """A wish or a detail. It reaches to the end of its sentence. `a wish for the ride` only says why."""
    opening = range(max(0, start - (2 if line.has(start - 1, "articles") else 1)), start + 1)
    if line.is_mark(start) or line.has(start, "numbers") or any(line.has(place, "reason_opening") for place in opening):
        return
    for fill in free_words(line, start, line.length, lambda place: not is_hedge(line, place)):
        is_last = fill.end == line.length or line.keys[fill.end] == STOP
        if is_last or fill.value.is_quoted or line.has(fill.end, "WORTH", "valued", "as_a_wish"):
            yield fill._replace(cost=min(fill.cost, costs.SMALL_WORD - 1))


@slot(A_WORD)
def title(line: Line, start: int) -> Iterator[Fill]:
    """The name of a scene, a task, a table or a kind of extra."""
    if any(map(line.words[start].means, (ADD, DROP, END))):
        return iter(())
    fills = free_words(line, start, LONGEST_NAME, lambda place: _is_plain(line, place))
    return (fill for fill in fills if not line.has(fill.end - 1, "WITH", "needs", "called"))


@slot(A_WORD)
def kind(line: Line, start: int) -> Iterator[Fill]:
    """What extras are called. It may be the name of earlier ones without their numbers."""
    return free_words(line, start, 2, lambda place: _is_plain(line, place) and _is_no_stat(line, place))


def _is_no_stat(line: Line, place: int) -> bool:
    return not (line.has(place, "no_name", "appears", "DISMISS") or is_stat(line, place))


@slot()
def label(line: Line, start: int) -> Iterator[Fill]:
    """What a condition is called."""
    if end := line.end_of(start, "usual_conditions"):
        yield Fill(end, text_between(line, start, end))
    fills = free_words(line, start, LONGEST_NAME + 1, lambda place: _is_plain(line, place))
    yield from (fill for fill in fills if not line.has(fill.end - 1, "small_words", "to_tests"))


def _is_plain(line: Line, place: int) -> bool:
    return line.is_idle(place) and not line.has(place, "doubts", "not_meant", "minus", "PUT")


@slot(A_WORD)
def talk(line: Line, start: int) -> Iterator[Fill]:
    """Words that could change nothing. They may open with a listed reason, such as `lost a bet`."""
    end, last = start, min(line.length, start + LONGEST_TALK)
    while end < last:
        reason = line.end_of(end, "reasons")
        if not reason and (not line.is_idle(end) or is_owned(line, end)):
            return
        end = reason or end + 1
        yield Fill(end, text_between(line, start, end), costs.TALK + end - start, True, line.doubts_in(start, end))


def is_owned(line: Line, place: int) -> bool:
    forms = plain_forms(line.keys[place])
    owned = (item for person in line.state.people for item in person.items)
    return len(line.keys[place]) > 2 and any(not forms.isdisjoint(words_of(item)[-1:]) for item in owned)


@slot()
def errand(line: Line, start: int) -> Iterator[Fill]:
    """Where someone goes, or what for. It says why they leave, so it is no mere talk."""
    return (fill._replace(cost=costs.FREE_WORD * 2, is_talk=False) for fill in talk(line, start))


@slot()
def stranger(line: Line, start: int) -> Iterator[Fill]:
    """Someone who is not on the roster, such as `the sheriff`."""
    return (fill for fill in talk(line, start) if fill.end - start <= LONGEST_NAME)


def as_typed(line: Line, start: int, end: int) -> str:
    return " ".join(quoted(word.text) if word.quoted else word.text for word in line.words[start:end])


@slot()
def rest(line: Line, start: int) -> Iterator[Fill]:
    yield Fill(line.length, line.source[line.words[start].start : line.typed_end])


@slot()
def verbatim(line: Line, start: int) -> Iterator[Fill]:
    """Words for a plain command to make sense of, or to refuse by name."""
    if not any(is_hedge(line, place) for place in range(start, line.length)):
        yield Fill(line.length, as_typed(line, start, line.length), costs.AS_WRITTEN)


@slot()
def word(line: Line, start: int) -> Iterator[Fill]:
    if line.words[start].text.isalpha():
        yield Fill(start + 1, line.words[start].text)


@slot()
def command(line: Line, start: int) -> Iterator[Fill]:
    if not line.words[start].quoted and (found := line.commands.find(line.words[start].text)):
        yield Fill(start + 1, found)


@slot()
def detail_key(line: Line, start: int) -> Iterator[Fill]:
    forms = plain_forms(line.keys[start])
    keys = {key for person in line.state.people for key in person.details}
    return (Fill(start + 1, typable(key)) for key in keys if fold(key) in forms)


@slot()
def corrected_move(line: Line, start: int) -> Iterator[Fill]:
    """The `Boris bet 5` of `Boris bet 5, not 15`."""
    if line.is_name(start) and start + 1 < line.length:
        end = next((place for place in range(start, line.length) if line.has(place, "not_but")), line.length)
        if not any(is_hedge(line, place) for place in range(line.length)):
            yield Fill(line.length, (line.span(start, end - line.is_mark(end - 1)).rest(), end < line.length))
