"""The typed slots of the templates. Each gives every way in which the words from some place on could fill it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.declension import are_words_of, plain_forms, words_of
from gm_tool.core.language.keywords import ADD, DROP, END, GM_WORD, HERO_WORD
from gm_tool.core.language.text import fold, quoted, typable
from gm_tool.core.language.words import Word
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import GM, State
from gm_tool.core.people.lookup import Fit, Found
from gm_tool.core.table.floor import table_called
from gm_tool.spoken import cards, costs, numbers
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.line import A_HAND, A_NAME, A_NUMBER, A_WORD, ROLE_PLAY, STOP, Line, Named
from gm_tool.spoken.matcher import Fill, Filler
from gm_tool.spoken.numbers import Amount, number_at, signed_amount
from gm_tool.spoken.order import Keyword
from gm_tool.spoken.stats import is_stat
from gm_tool.spoken.things import Text
from gm_tool.storage.presets.files import named_presets
from gm_tool.storage.presets.shipped import called_so

LONGEST_NAME, LONGEST_THING, LONGEST_TALK = 3, 8, 10
"""In words."""
SHORTEST_BEGINNING = 3
"""In letters, of an action."""
SAME_PEOPLE: tuple[Named, ...] = ()
"""The subject of a later clause that names none of its own."""

_BONUS = re.compile(r"\+|(^|\w)[-−]\d")
_TIMES = re.compile(r"(\d+)[xх×*]|[xх×*](\d+)")
_FORMULA = re.compile(r"\d*[dkдк]\d+([+-]\d+)?")
_JOINED_DICE = re.compile(r"([+−-]?\d+)(\D+)")

# People.


def by_name(state: State, who: PersonId) -> Named:
    """For someone who is meant without being named."""
    return Named(state, Word(state.people[who].name, True, 0, 0), Found((who,), Fit.SPELLED), is_marked=True)


def person(line: Line, start: int) -> Iterator[Fill]:
    for name in line.names_at(start):
        yield Fill(name.end, name.named, 0 if name.is_whole else costs.BEGINNING_OF_NAME)
    state, seat = line.state, line.words[start].number
    if seat and line.is_before_colon(start + 1) and 1 <= seat <= len(state.seats):
        yield Fill(start + 1, by_name(state, state.seats[seat - 1]))
    if state.hand and state.hand.has_banker and (end := line.end_of(start, "the_banker")):
        yield Fill(end, by_name(state, state.hand.dealer))


def people(line: Line, start: int) -> Iterator[Fill]:
    """With commas or `and` between them."""
    for first in person(line, start):
        yield first._replace(value=(first.value,))
        after = first.end + (first.end < line.length and line.keys[first.end] in (",", "&"))
        after = line.end_of(after, "AND") or after
        if first.end < after < line.length:
            after = line.end_of(after, "articles") or after
            for rest in people(line, after) if after < line.length else ():
                yield Fill(rest.end, (first.value, *rest.value), first.cost + rest.cost)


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


def bystanders(line: Line, start: int) -> Iterator[Fill]:
    """People who are named anywhere but at the head of their clause."""
    return (fill._replace(cost=fill.cost + costs.NAME_AFTER_VERB) for fill in people(line, start))


def nameless(line: Line, start: int) -> Iterator[Fill]:
    """A side of a test that is nobody's on the roster."""
    if line.speaker == GM and (end := line.end_of(start, "myself", "my", "the_gm", "GM")):
        yield Fill(end, Keyword(GM_WORD))
    elif end := line.end_of(start, "HERO"):
        yield Fill(end, Keyword(HERO_WORD))


def side_holder(line: Line, start: int) -> Iterator[Fill]:
    """`K 9 hearts` is not about someone called Kate."""
    yield from nameless(line, start)
    if line.is_name(start):
        yield from people(line, start)


def names(line: Line, start: int) -> Iterator[Fill]:
    """Those of newcomers, with commas or `and` between them."""
    for name in _free_words(line, start, LONGEST_NAME, lambda place: _may_be_in_a_name(line, place, start)):
        yield name._replace(value=(name.value,))
        after = name.end + (name.end < line.length and line.keys[name.end] in (",", "&"))
        after = line.end_of(after, "AND") or after
        if name.end < after < line.length:
            for rest in names(line, after):
                yield Fill(rest.end, (name.value, *rest.value), name.cost + rest.cost)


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


# The user's own words.


def _text(line: Line, start: int, end: int) -> Text:
    is_quoted = end == start + 1 and line.words[start].quoted
    return Text(line.text(start, end), is_quoted, (line.words[start].start, line.words[end - 1].end))


def _free_words(line: Line, start: int, most: int, may_hold: Callable[[int], bool]) -> Iterator[Fill]:
    """One quoted text, or each run of words from here that may be held."""
    if line.words[start].quoted:
        yield Fill(start + 1, _text(line, start, start + 1))
        return
    for place in range(start, min(line.length, start + most)):
        if line.words[place].quoted or line.keys[place] == STOP or not may_hold(place):
            return
        if not line.is_mark(place):
            yield Fill(place + 1, _text(line, start, place + 1), costs.FREE_WORD * (place + 1 - start))


def _is_hedge(line: Line, place: int) -> bool:
    return line.has(place, "not_meant") and not line.is_name(place)


def thing(line: Line, start: int) -> Iterator[Fill]:
    if line.has(start, "weighty") and not line.has(start, "numbers"):
        return iter(())
    return _free_words(line, start, LONGEST_THING, lambda place: not (line.is_mark(place) or _is_hedge(line, place)))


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


def text(line: Line, start: int) -> Iterator[Fill]:
    """A wish or a detail. It reaches to the end of its sentence. `a wish for the ride` only says why."""
    opening = range(max(0, start - (2 if line.has(start - 1, "articles") else 1)), start + 1)
    if line.is_mark(start) or line.has(start, "numbers") or any(line.has(place, "reason_opening") for place in opening):
        return
    for fill in _free_words(line, start, line.length, lambda place: not _is_hedge(line, place)):
        is_last = fill.end == line.length or line.keys[fill.end] == STOP
        if is_last or fill.value.is_quoted or line.has(fill.end, "WORTH", "valued"):
            yield fill._replace(cost=min(fill.cost, costs.SMALL_WORD - 1))


def title(line: Line, start: int) -> Iterator[Fill]:
    """The name of a scene, a task, a table or a kind of extra."""
    if any(map(line.words[start].means, (ADD, DROP, END))):
        return iter(())
    fills = _free_words(line, start, LONGEST_NAME, lambda place: _is_plain(line, place))
    return (fill for fill in fills if not line.has(fill.end - 1, "WITH", "needs", "called"))


def kind(line: Line, start: int) -> Iterator[Fill]:
    """What extras are called. It may be the name of earlier ones without their numbers."""
    return _free_words(line, start, 2, lambda place: _is_plain(line, place) and _is_no_stat(line, place))


def _is_no_stat(line: Line, place: int) -> bool:
    return not (line.has(place, "no_name", "appears", "DISMISS") or is_stat(line, place))


def label(line: Line, start: int) -> Iterator[Fill]:
    """What a condition is called."""
    if end := line.end_of(start, "usual_conditions"):
        yield Fill(end, _text(line, start, end))
    fills = _free_words(line, start, LONGEST_NAME + 1, lambda place: _is_plain(line, place))
    yield from (fill for fill in fills if not line.has(fill.end - 1, "small_words", "to_tests"))


def _is_plain(line: Line, place: int) -> bool:
    return line.is_idle(place) and not line.has(place, "doubts", "not_meant", "minus", "PUT")


def talk(line: Line, start: int) -> Iterator[Fill]:
    """Words that could change nothing. They may open with a listed reason, such as `lost a bet`."""
    end, last = start, min(line.length, start + LONGEST_TALK)
    while end < last:
        reason = line.end_of(end, "reasons")
        if not reason and (not line.is_idle(end) or is_owned(line, end)):
            return
        end = reason or end + 1
        yield Fill(end, _text(line, start, end), costs.TALK + end - start, True, line.doubts_in(start, end))


def is_owned(line: Line, place: int) -> bool:
    forms = plain_forms(line.keys[place])
    owned = (item for person in line.state.people for item in person.items)
    return len(line.keys[place]) > 2 and any(not forms.isdisjoint(words_of(item)[-1:]) for item in owned)


def errand(line: Line, start: int) -> Iterator[Fill]:
    """Where someone goes, or what for. It says why they leave, so it is no mere talk."""
    return (fill._replace(cost=costs.FREE_WORD * 2, is_talk=False) for fill in talk(line, start))


def stranger(line: Line, start: int) -> Iterator[Fill]:
    """Someone who is not on the roster, such as `the sheriff`."""
    return (fill for fill in talk(line, start) if fill.end - start <= LONGEST_NAME)


def story(line: Line, start: int) -> Iterator[Fill]:
    """In a scene, whatever is told before the turn moves on, so long as it counts nothing and is no action."""
    for place in range(start, line.length if line.state.scene and not line.state.hand else start):
        if line.is_mark(place) or number_at(line, place) or any(action(line, place)) or _is_hedge(line, place):
            return
        yield Fill(place + 1, None, costs.TALK + place - start, is_talk=True)


def deed(line: Line, start: int) -> Iterator[Fill]:
    """What a test is about, as in `climbs the wall`. It may name the other side, and holds no card and no stat."""
    opponent = None
    for place in range(start, min(line.length, start + LONGEST_TALK)):
        if line.is_name(place) and place > start:
            opponent = opponent or line.names_at(place)[0].named
        elif (
            not line.is_idle(place)
            or _is_hedge(line, place)
            or any(trait(line, place))
            or line.has(
                place, "ranks", "many_ranks", "VS", "against", "bonus", "no_cards", "AUTO", "NONE", "TEST", "tests"
            )
            or (place == start and cards.are_playing_cards((line.words[place].text,)))
        ):
            return
        # Only a comma shows that it is no slip in a card, unless a stat follows.
        after = place + 1
        if after < line.length and (line.is_mark(after) or line.has(after, "WITH") or any(trait(line, after))):
            yield Fill(after, (_text(line, start, after), opponent), costs.FREE_WORD * 2)


def _as_typed(line: Line, start: int, end: int) -> str:
    return " ".join(quoted(word.text) if word.quoted else word.text for word in line.words[start:end])


def rest(line: Line, start: int) -> Iterator[Fill]:
    yield Fill(line.length, line.source[line.words[start].start : line.typed_end])


def verbatim(line: Line, start: int) -> Iterator[Fill]:
    """Words for a plain command to make sense of, or to refuse by name."""
    if not any(_is_hedge(line, place) for place in range(start, line.length)):
        yield Fill(line.length, _as_typed(line, start, line.length), costs.AS_WRITTEN)


def command(line: Line, start: int) -> Iterator[Fill]:
    if not line.words[start].quoted and (found := line.commands.find(line.words[start].text)):
        yield Fill(start + 1, found)


# Stats, tests and actions.


def stat(line: Line, start: int) -> Iterator[Fill]:
    """Any word may be a new one."""
    word = line.words[start]
    if word.quoted or is_stat(line, start):
        yield Fill(start + 1, word)
    elif start == 0:
        return  # It is more likely a command or a name.
    elif word.text[0].isalpha() and not line.has(start, "no_stat", "no_name", "weighty") and not line.is_name(start):
        is_spelling = not (word.text.islower() and word.text.isalpha())
        if not (is_spelling and cards.are_playing_cards((word.text,))):
            yield Fill(start + 1, word, costs.FREE_WORD)


def _times(line: Line, start: int) -> tuple[int, int] | None:
    if end := line.end_of(start, "twice"):
        return end, 2
    if start < line.length and (found := _TIMES.fullmatch(line.keys[start])):
        return start + 1, int(found[1] or found[2])
    return None


def trait(line: Line, start: int) -> Iterator[Fill]:
    """`strength`, `twice her agility` or `strength x2`, as a term of a bonus."""
    place, times = _times(line, start) or (start, 1)
    if place == start and line.words[start].number is None and (found := number_at(line, start)):
        place, times = found.end, found.value.number
    if place > start:
        place = line.end_of(place, "articles", "a_trait") or place
    for name in line.stat_names:
        end = place + len(words_of(name))
        if end <= line.length and are_words_of(words_of(line.text(place, end)), name, declined=True):
            end, times = (_times(line, end) if times == 1 else None) or (end, times)
            yield Fill(end, f"+{times}*{typable(name)}" if times != 1 else f"+{typable(name)}")


def points(line: Line, start: int) -> Iterator[Fill]:
    return (fill._replace(value=signed_amount(fill.value.number)) for fill in numbers.number(line, start))


def bare_bonus(line: Line, start: int) -> Iterator[Fill]:
    """People say `against 15`. After a written `vs` or a colon, it needs its sign, unless a name opens the line."""
    is_written = line.source[: line.words[start].start].lower().endswith((" vs ", ": ")) and not line.is_name(0)
    has_traits = any(any(trait(line, place)) for place in range(start))
    if has_traits or not (is_written or cards.are_playing_cards((line.words[start].text,))):
        yield from (fill._replace(cost=costs.FILLER) for fill in points(line, start))


def written_bonus(line: Line, start: int) -> Iterator[Fill]:
    """`+12`, `+2*strength`, `K94h+12`, or with spaces round its signs."""
    first, plus, _others = line.words[start].text.partition("+")
    if plus and any(fold(name) in plain_forms(fold(first)) for name in line.stat_names):
        yield Fill(start + 1, f"+{line.words[start].text}")  # `agility+stealth`
        return
    if line.words[start].quoted or not (_BONUS.search(line.keys[start]) or line.keys[start] in ("*", "×")):
        if (found := number_at(line, start)) and found.value.has_sign:
            yield found
        return
    end = start + 1
    while end < line.length and (line.keys[end - 1][-1] in "+-*×" or line.keys[end][0] in "*×"):
        end += 1
    if end == start + 2 and line.keys[start] == "+" and any(trait(line, start + 1)):
        return
    yield Fill(end, _as_typed(line, start, end))


def test_clause(line: Line, start: int) -> Iterator[Fill]:
    """One of a plain test's own words, with what it takes."""
    if line.has(start, "test_clause"):
        for end in range(start + 1, min(line.length, start + LONGEST_THING) + 1):
            if line.has(end - 1, "VS", "against", "not_meant") or line.keys[end - 1] == STOP:
                return
            if not line.is_mark(end - 1) and (end > start + 1 or not line.has(start, "WITH", "NEED")):
                is_helpers = line.has(start, "WITH") and line.is_name(start + 1) and line.is_name(end - 1)
                if is_helpers or not line.has(start, "WITH"):
                    yield Fill(end, _as_typed(line, start, end), costs.FREE_WORD * (end - start))


def free_clause(line: Line, start: int) -> Iterator[Fill]:
    if line.has(start, "free_clause") and start + 1 < line.length:
        yield Fill(line.length, _as_typed(line, start, line.length), costs.FREE_WORD)


def written_test(line: Line, start: int) -> Iterator[Fill]:
    """A plain test without its command: it has a `vs`, or begins with cards and a bonus."""
    if line.commands.find(line.words[start].text) and not cards.are_playing_cards((line.words[start].text,)):
        return
    typed = _as_typed(line, start, line.length)
    first = tuple(re.split("[-+−]", typed)[0].split())
    has_bonus = any(_BONUS.search(key) for key in line.keys[start:])
    is_one_of_two = typed[0] == "+" and sum(key[0] == "+" for key in line.keys[start:]) > 1
    has_versus = any(line.has(place, "VS") for place in range(start + 1, line.length))
    if (has_versus and has_bonus) or is_one_of_two or (has_bonus and cards.are_playing_cards(first)):
        yield Fill(line.length, typed, costs.AS_WRITTEN)


def action(line: Line, start: int) -> Iterator[Fill]:
    """One of the rules' actions, or a verb that says the same as a usual one."""
    actions = line.actions
    for end, name in line.values_at(start, "deeds"):
        if name in actions.values():
            yield Fill(end, name)
        elif not line.state.hand and end < line.length and line.is_name(end):
            yield Fill(end, name, costs.TALK)  # The refusal tells how to define it.
    for end in range(start + 1, min(line.length, start + LONGEST_NAME + 1) + 1) if actions else ():
        typed = fold(line.text(start, end))
        for form in (typed, typed.removesuffix("s"), typed.removesuffix("es")):
            if form in actions:
                yield Fill(end, actions[form])
    begun = {name for form, name in actions.items() if form.startswith(line.keys[start])}
    if start and len(begun) == 1 and len(line.keys[start]) >= SHORTEST_BEGINNING:
        yield Fill(start + 1, begun.pop(), costs.BEGINNING_OF_NAME)


def task(line: Line, start: int) -> Iterator[Fill]:
    known = [name for game in side_games(line.state) for name in game.task_names(line.position)]
    for end in range(start + 1, min(line.length, start + LONGEST_NAME) + 1) if known else ():
        fitting = [name for name in known if are_words_of(words_of(line.text(start, end)), name, declined=True)]
        if len(fitting) == 1:
            yield Fill(end, typable(fitting[0]))


def detail_key(line: Line, start: int) -> Iterator[Fill]:
    forms = plain_forms(line.keys[start])
    keys = {key for person in line.state.people for key in person.details}
    return (Fill(start + 1, typable(key)) for key in keys if fold(key) in forms)


# Dice, tables and games.


def numbered_die(line: Line, start: int) -> Iterator[Fill]:
    """A number, perhaps with a suit in the same word."""
    if found := number_at(line, start):
        yield found._replace(value=(found.value,))
    elif joined := _JOINED_DICE.fullmatch(line.words[start].text):
        yield Fill(start + 1, joined.groups())


def die(line: Line, start: int) -> Iterator[Fill]:
    yield from numbered_die(line, start)
    word = line.words[start]
    if (
        not line.has(start, "numbers")
        and word.text.isalpha()
        and line.is_idle(start)
        and not line.has(start, "filler", "doubts", "not_meant")
    ):
        yield Fill(start + 1, (word.text,), costs.FREE_WORD if line.phrases[start] else 0)


def formula(line: Line, start: int) -> Iterator[Fill]:
    """Plain dice: `2d6+1`, `two d six plus one`, `a twenty-sided die`."""
    counted = number_at(line, start)
    for place, count in [(start, ""), *([(counted.end, str(counted.value))] if counted else [])]:
        for end, dice in _dice(line, place):
            if count and not dice[0].isalpha():
                continue
            end = line.end_of(end, "dice_word") or end
            adding = line.end_of(line.end_of(end, "AND") or end, "ADD", "adds")
            added = number_at(line, adding or end)
            if added and (adding or added.value.has_sign):
                yield Fill(added.end, f"{count}{dice}{added.value.number:+}", -costs.FILLER)
            yield Fill(end, f"{count}{dice}", -costs.FILLER)


def _dice(line: Line, start: int) -> Iterator[tuple[int, str]]:
    if start < line.length and _FORMULA.fullmatch(line.keys[start].replace(" ", "")):
        yield start + 1, line.keys[start].replace(" ", "")
    if (end := line.end_of(start, "die_letter")) and (sides := number_at(line, end)):
        yield sides.end, f"d{abs(sides.value.number)}"
    yield from ((end, f"d{sides}") for end, sides in line.values_at(start, "dice"))


def written_total(line: Line, start: int) -> Iterator[Fill]:
    """`=5`, or with the cards of the suit `=5 2`."""
    if line.keys[start].startswith("="):
        for end in range(start + 1, min(line.length, start + 3) + 1):
            if end == start + 1 or line.words[end - 1].number is not None:
                yield Fill(end, _as_typed(line, start, end))


def spelled_count(line: Line, start: int) -> Iterator[Fill]:
    """A count, and whether it is said in words."""
    is_in_words = line.words[start].number is None
    return (fill._replace(value=(fill.value, is_in_words)) for fill in numbers.count(line, start))


def word(line: Line, start: int) -> Iterator[Fill]:
    if line.words[start].text.isalpha():
        yield Fill(start + 1, line.words[start].text)


class Place(NamedTuple):
    name: str
    is_called_a_table: bool

    def __str__(self) -> str:
        return typable(self.name)


def table(line: Line, start: int) -> Iterator[Fill]:
    """`the bar`, `table 2` or `the second table`. Without the word `table`, a number is an amount."""
    tables = list(line.state.tables.values())
    for place, number in line.values_at(start, "ordinals"):
        if int(number) <= len(tables) and (end := line.end_of(place, "a_table")):
            yield Fill(end, Place(tables[int(number) - 1].name, True))
    named = line.end_of(start, "a_table") or start
    if named > start and (found := number_at(line, named)) and table_called(line.state, str(found.value)) is not None:
        yield Fill(found.end, Place(str(found.value), True))
    named = (named > start and line.end_of(named, "at_place")) or named
    for end in range(named + 1, min(line.length, named + LONGEST_NAME) + 1) if len(tables) > 1 else ():
        typed = words_of(line.text(named, end))
        fitting = [each for each in tables if are_words_of(typed, each.name, declined=True)]
        if len(fitting) == 1 and len(typed) == end - named and not typed[0].isdigit() and not line.is_name(named):
            after = line.end_of(end, "a_table")
            yield Fill(after or end, Place(fitting[0].name, named > start or after is not None))


def table_name(line: Line, start: int) -> Iterator[Fill]:
    if found := number_at(line, start):
        yield Fill(found.end, Text(str(found.value), True, line.words[start].span), costs.FREE_WORD)
    yield from (fill for fill in title(line, start) if fill.end - start <= 2)


@lru_cache(maxsize=1)
def _own_presets(_line: str) -> dict[str, str]:
    """The folders are listed once for a line, however many ways of reading it are tried."""
    return {fold(name): name for name in named_presets()}


@lru_cache(maxsize=4096)
def _shipped_preset(words: tuple[str, ...]) -> str | None:
    spellings = (words, *product(*(sorted(plain_forms(each)) for each in words)))
    return next(filter(None, (called_so(" ".join(forms)) for forms in spellings)), None)


def preset(line: Line, start: int) -> Iterator[Fill]:
    """A number names one only as the last word, since `21 chips` does not."""
    if line.is_name(start) and not _shipped_preset((line.keys[start],)):
        return
    if line.words[start].number is not None and (start == 0 or start + 1 < line.length):
        return
    if line.length == 1 and line.starts_with_command:
        return
    own = {fold(name): name for name in line.state.presets}
    if not line.phrases[start]:
        own |= _own_presets(line.source)
    for end in range(start + 1, min(line.length, start + LONGEST_NAME) + 1):
        if line.is_mark(end - 1):
            return
        words = tuple(fold(word.text) for word in line.words[start:end])
        forms = plain_forms(" ".join(words))
        if name := next((own[form] for form in sorted(forms) if form in own), None) or _shipped_preset(words):
            yield Fill(end, name)


def deck(line: Line, start: int) -> Iterator[Fill]:
    """`36`, or `36-card`."""
    if (size := line.keys[start].split()[0]).isdigit():
        yield Fill(start + 1, size, costs.FILLER)


def blinds(line: Line, start: int) -> Iterator[Fill]:
    """`5 and 10`, `5/10`"""
    if re.fullmatch(r"\d{1,9}([/-]\d{1,9})+", line.keys[start]):
        yield Fill(start + 1, list(map(int, re.split("[/-]", line.keys[start]))))
    amounts: list[int] = []
    while found := next(numbers.count(line, start), None) if start < line.length else None:
        amounts = [*amounts, found.value.number]
        yield Fill(found.end, amounts)
        start = found.end + (found.end < line.length and line.keys[found.end] in (",", "/"))
        start = line.end_of(start, "AND", "at_place") or start


def corrected_move(line: Line, start: int) -> Iterator[Fill]:
    """The `Boris bet 5` of `Boris bet 5, not 15`."""
    if line.is_name(start) and start + 1 < line.length:
        end = next((place for place in range(start, line.length) if line.has(place, "not_but")), line.length)
        if not any(_is_hedge(line, place) for place in range(line.length)):
            yield Fill(line.length, (line.span(start, end - line.is_mark(end - 1)).rest(), end < line.length))


def _valued(name: str, make: Callable[[str], object] = Keyword) -> Filler:
    """For a list whose phrases each stand for something."""

    def filler(line: Line, start: int) -> Iterable[Fill]:
        return (Fill(end, make(value)) for end, value in line.values_at(start, name))

    return filler


def _keyword(name: str) -> Filler:
    def filler(line: Line, start: int) -> Iterator[Fill]:
        if line.words[start].means(name):
            yield Fill(start + 1, Keyword(name))

    return filler


def length(line: Line, start: int) -> Iterator[Fill]:
    """`5 hands`, or `five-hand`."""
    for fill in numbers.count(line, start):
        if end := line.end_of(fill.end, "hands_word"):
            yield fill._replace(end=end)
    number, _space, noun = line.keys[start].partition(" ")
    if lexicon().is_listed(noun, "hands_word") and (value := lexicon().value("numbers", number) or number).isdigit():
        yield Fill(start + 1, Amount(int(value[:9])))


def a_favour(line: Line, start: int) -> Iterator[Fill]:
    if end := line.end_of(start, "a_promise"):
        yield Fill(end, Amount(1, unit=numbers.WISHES))


def none_at_all(line: Line, start: int) -> Iterator[Fill]:
    if end := line.end_of(start, "not_one"):
        yield Fill(end, Amount(0))


SIGNS_OF_SLOTS = {
    **dict.fromkeys(("person", "people", "subjects", "bystanders"), A_NAME),
    **dict.fromkeys(("number", "count", "signed", "amount", "points", "numbered_die", "blinds"), A_NUMBER),
    **dict.fromkeys(("names", "title", "kind", "thing", "talk", "preset", "table", "action", "written_test"), A_WORD),
    "cards": A_HAND,
    "task": ROLE_PLAY,
}
SLOTS: dict[str, Filler] = {
    filler.__name__: filler
    for filler in (
        *(person, people, subjects, bystanders, nameless, side_holder, names, newcomer_is),
        *(
            numbers.number,
            numbers.count,
            numbers.signed,
            numbers.ordinal,
            numbers.amount,
            none_at_all,
            a_favour,
            length,
            spelled_count,
        ),
        *(cards.cards, cards.laid, numbered_die, die, formula, written_total),
        *(thing, things, text, title, kind, label, talk, errand, stranger, story, deed, rest, verbatim, word, command),
        *(stat, trait, points, bare_bonus, written_bonus, test_clause, free_clause, written_test, action, task),
        *(detail_key, table, table_name, preset, deck, blinds, corrected_move),
    )
} | {
    "auto": _keyword("auto"),
    "size": _valued("sizes"),
    "stakes": _valued("stakes", str),
    "listing": _valued("listings", str),
    "sheet": _valued("sheets"),
    "kind_of_cards": _valued("kinds_of_cards"),
}
