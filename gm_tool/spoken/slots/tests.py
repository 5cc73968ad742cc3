"""Stats, bonuses, actions and tasks."""

import re
from collections.abc import Iterator

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.declension import are_words_of, plain_forms, words_of
from gm_tool.core.language.text import fold, typable
from gm_tool.spoken import costs
from gm_tool.spoken.line import A_NUMBER, A_WORD, ROLE_PLAY, STOP, Line
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.slots import cards, numbers
from gm_tool.spoken.slots.kinds import slot
from gm_tool.spoken.slots.numbers import number_at, signed_amount
from gm_tool.spoken.slots.texts import (
    LONGEST_NAME,
    LONGEST_TALK,
    LONGEST_THING,
    as_typed,
    is_hedge,
    text_between,
)
from gm_tool.spoken.stats import is_stat

SHORTEST_BEGINNING = 3
"""In letters, of an action."""
_BONUS = re.compile(r"\+|(^|\w)[-−]\d")
_TIMES = re.compile(r"(\d+)[xх×*]|[xх×*](\d+)")


@slot()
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


@slot()
def trait(line: Line, start: int) -> Iterator[Fill]:
    """`strength`, `twice her agility` or `strength x2`, as a term of a bonus."""
    place, times = _times(line, start) or (start, 1)
    if place == start and line.words[start].number is None and (found := number_at(line, start)):
        place, times = found.end, found.value.number
    if place > start:
        place = line.end_of(place, "articles", "a_trait") or place
    for name in line.stat_names:
        end = place + len(words_of(name))
        typed = words_of(line.text(place, end)) if end <= line.length else ()
        if len(typed) == end - place and are_words_of(typed, name, declined=True):
            end, times = (_times(line, end) if times == 1 else None) or (end, times)
            yield Fill(end, f"+{times}*{typable(name)}" if times != 1 else f"+{typable(name)}")


@slot(A_NUMBER)
def points(line: Line, start: int) -> Iterator[Fill]:
    return (fill._replace(value=signed_amount(fill.value.number)) for fill in numbers.number(line, start))


@slot()
def bare_bonus(line: Line, start: int) -> Iterator[Fill]:
    """People say `against 15`. After a written `vs` or a colon, it needs its sign, unless a name opens the line."""
    is_written = line.source[: line.words[start].start].lower().endswith((" vs ", ": ")) and not line.is_name(0)
    has_traits = any(any(trait(line, place)) for place in range(start))
    if has_traits or not (is_written or cards.are_playing_cards((line.words[start].text,))):
        yield from (fill._replace(cost=costs.FILLER) for fill in points(line, start))


@slot()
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
    yield Fill(end, as_typed(line, start, end))


@slot()
def test_clause(line: Line, start: int) -> Iterator[Fill]:
    """One of a plain test's own words, with what it takes."""
    if line.has(start, "test_clause"):
        for end in range(start + 1, min(line.length, start + LONGEST_THING) + 1):
            if line.has(end - 1, "VS", "against", "not_meant") or line.keys[end - 1] == STOP:
                return
            if not line.is_mark(end - 1) and (end > start + 1 or not line.has(start, "WITH", "NEED")):
                is_helpers = line.has(start, "WITH") and line.is_name(start + 1) and line.is_name(end - 1)
                if is_helpers or not line.has(start, "WITH"):
                    yield Fill(end, as_typed(line, start, end), costs.FREE_WORD * (end - start))


@slot()
def free_clause(line: Line, start: int) -> Iterator[Fill]:
    if line.has(start, "free_clause") and start + 1 < line.length:
        yield Fill(line.length, as_typed(line, start, line.length), costs.FREE_WORD)


@slot(A_WORD)
def written_test(line: Line, start: int) -> Iterator[Fill]:
    """A plain test without its command: it has a `vs`, or begins with cards and a bonus."""
    if line.commands.find(line.words[start].text) and not cards.are_playing_cards((line.words[start].text,)):
        return
    typed = as_typed(line, start, line.length)
    first = tuple(re.split("[-+−]", typed)[0].split())
    has_bonus = any(_BONUS.search(key) for key in line.keys[start:])
    is_one_of_two = typed[0] == "+" and sum(key[0] == "+" for key in line.keys[start:]) > 1
    has_versus = any(line.has(place, "VS") for place in range(start + 1, line.length))
    if (has_versus and has_bonus) or is_one_of_two or (has_bonus and cards.are_playing_cards(first)):
        yield Fill(line.length, typed, costs.AS_WRITTEN)


@slot()
def deed(line: Line, start: int) -> Iterator[Fill]:
    """What a test is about, as in `climbs the wall`. It may name the other side, and holds no card and no stat."""
    opponent = None
    for place in range(start, min(line.length, start + LONGEST_TALK)):
        if line.is_name(place) and place > start:
            opponent = opponent or line.names_at(place)[0].named
        elif (
            not line.is_idle(place)
            or is_hedge(line, place)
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
            yield Fill(after, (text_between(line, start, after), opponent), costs.FREE_WORD * 2)


@slot()
def story(line: Line, start: int) -> Iterator[Fill]:
    """In a scene, whatever is told before the turn moves on, so long as it counts nothing and is no action."""
    for place in range(start, line.length if line.state.scene and not line.state.hand else start):
        if line.is_mark(place) or number_at(line, place) or any(action(line, place)) or is_hedge(line, place):
            return
        yield Fill(place + 1, None, costs.TALK + place - start, is_talk=True)


@slot(A_WORD)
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


@slot(ROLE_PLAY)
def task(line: Line, start: int) -> Iterator[Fill]:
    known = [name for game in side_games(line.state) for name in game.task_names(line.position)]
    for end in range(start + 1, min(line.length, start + LONGEST_NAME) + 1) if known else ():
        fitting = [name for name in known if are_words_of(words_of(line.text(start, end)), name, declined=True)]
        if len(fitting) == 1:
            yield Fill(end, typable(fitting[0]))
