"""People on the roster, and newcomers."""

from collections.abc import Iterator

from gm_tool.core.language.keywords import GM_WORD, HERO_WORD
from gm_tool.core.language.words import Word
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import GM, State
from gm_tool.core.people.lookup import Fit, Found
from gm_tool.spoken import costs
from gm_tool.spoken.line import A_NAME, A_WORD, Line, Named
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.order import Keyword
from gm_tool.spoken.slots.kinds import slot
from gm_tool.spoken.slots.texts import LONGEST_NAME, free_words
from gm_tool.spoken.things import Text

SAME_PEOPLE: tuple[Named, ...] = ()
"""The subject of a later clause that names none of its own."""


def by_name(state: State, who: PersonId) -> Named:
    """For someone who is meant without being named."""
    return Named(state, Word(state.people[who].name, True, 0, 0), Found((who,), Fit.SPELLED), is_marked=True)


@slot(A_NAME)
def person(line: Line, start: int) -> Iterator[Fill]:
    for name in line.names_at(start):
        yield Fill(name.end, name.named, 0 if name.is_whole else costs.BEGINNING_OF_NAME)
    state, seat = line.state, line.words[start].number
    if seat and line.is_before_colon(start + 1) and 1 <= seat <= len(state.seats):
        yield Fill(start + 1, by_name(state, state.seats[seat - 1]))
    if state.hand and state.hand.has_banker and (end := line.end_of(start, "the_banker")):
        yield Fill(end, by_name(state, state.hand.dealer))


def _band(line: Line, start: int) -> Iterator[Fill]:
    """`all the guards`. Those of `two more guards` are new, and `the guards give up` is only the story."""
    word = line.end_of(start, "ALL", "both", "everyone") or start
    word = line.end_of(word, "articles") or word
    if word == line.length or line.is_name(word) or not (band := line.band_at(word)):
        return
    is_counted = word > 0 and (line.has(word - 1, "numbers", "more") or line.keys[word - 1].isdigit())
    if not is_counted and not line.has(word + 1, "weighty"):
        yield Fill(word + 1, tuple(by_name(line.state, who) for who in band))


@slot(A_NAME)
def people(line: Line, start: int) -> Iterator[Fill]:
    """With commas or `and` between them."""
    yield from _band(line, start)
    for first in person(line, start):
        yield first._replace(value=(first.value,))
        after = first.end + (first.end < line.length and line.keys[first.end] in (",", "&"))
        after = line.end_of(after, "AND") or after
        if first.end < after < line.length:
            after = line.end_of(after, "articles") or after
            for rest in people(line, after) if after < line.length else ():
                yield Fill(rest.end, (first.value, *rest.value), first.cost + rest.cost)


@slot(A_NAME)
def subjects(line: Line, start: int) -> Iterator[Fill]:
    yield from people(line, start)
    for first in person(line, start):  # `Борис с Мартой`
        if (end := line.end_of(first.end, "together_with")) and line.is_name(end):
            second = line.names_at(end)[0]
            yield Fill(second.end, (first.value, second.named._replace(is_marked=True)), costs.FREE_WORD)
    if line.speaker != GM and (end := line.end_of(start, "myself")):
        yield Fill(end, (by_name(line.state, line.speaker),))
    if start and line.has(start, "third_person") and (end := line.end_of(start, "third_person")):
        yield Fill(end, SAME_PEOPLE, costs.FILLER)
    elif start and (line.has(start - 1, "joint") or line.keys[start - 1] == ","):
        yield Fill(start, SAME_PEOPLE, costs.FILLER)


@slot(A_NAME)
def bystanders(line: Line, start: int) -> Iterator[Fill]:
    """People who are named anywhere but at the head of their clause."""
    return (fill._replace(cost=fill.cost + costs.NAME_AFTER_VERB) for fill in people(line, start))


@slot()
def nameless(line: Line, start: int) -> Iterator[Fill]:
    """A side of a test that is nobody's on the roster."""
    if line.speaker == GM and (end := line.end_of(start, "myself", "my", "the_gm", "GM")):
        yield Fill(end, Keyword(GM_WORD))
    elif end := line.end_of(start, "HERO"):
        yield Fill(end, Keyword(HERO_WORD))


@slot()
def side_holder(line: Line, start: int) -> Iterator[Fill]:
    """`K 9 hearts` is not about someone called Kate."""
    yield from nameless(line, start)
    if line.is_name(start):
        yield from people(line, start)


@slot(A_WORD)
def names(line: Line, start: int) -> Iterator[Fill]:
    """Those of newcomers, with commas or `and` between them."""
    for name in free_words(line, start, LONGEST_NAME, lambda place: _may_be_in_a_name(line, place, start)):
        yield name._replace(value=(name.value,))
        after = name.end + (name.end < line.length and line.keys[name.end] in (",", "&"))
        after = line.end_of(after, "AND") or after
        if name.end < after < line.length:
            for rest in names(line, after):
                yield Fill(rest.end, (name.value, *rest.value), name.cost + rest.cost)


@slot()
def newcomer_is(line: Line, start: int) -> Iterator[Fill]:
    """The Virgil of `Virgil's in`."""
    word = line.words[start]
    if line.keys[start].endswith("'s") and not (word.quoted or line.phrases[start] or line.is_name(start)):
        yield Fill(start + 1, (Text(word.text[: -len("'s")], False, word.span),), costs.FREE_WORD)


def _may_be_in_a_name(line: Line, place: int, start: int) -> bool:
    text = line.words[place].text
    if not text[0].isalpha() or line.has(place, "AND", "everyone", "ALL", "myself", "other_pronouns"):
        return False
    is_marked_out = text.istitle() and len(text) > 2 and (place > 0 or not line.has(place, "no_person", "asking"))
    if line.keys[place].endswith("'s"):
        return False
    return is_marked_out or not line.has(place, "no_name", "not_meant", "weighty")
