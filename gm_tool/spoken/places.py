"""Spoken lines that name a table: `back to the first table`, `Julia sits down at the terrace`."""

from gm_tool.core.language.declension import are_words_of, words_of
from gm_tool.core.language.keywords import TABLE_WORD
from gm_tool.core.language.text import typable
from gm_tool.core.language.words import Words
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.floor import table_called
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.card_moves import board
from gm_tool.spoken.phrases import is_only, remove, skip, spell, take, take_number
from gm_tool.spoken.sentence import Sentence, plain, take_person
from gm_tool.spoken.verbs import is_listed_verb

LONGEST_NAME = 3
"""In words."""


def names_table(sentence: Sentence) -> str | None:
    """`open a second table called bar`, `back to the first table`"""
    rest, state = sentence.rest, sentence.state
    is_first = bool(remove(rest.copy(), say.FIRST))
    before = len(rest.left)
    may_be_new = remove(rest.copy().until(say.A_TABLE), say.BEFORE_TABLE, say.ANEW, *say.ORDINALS)
    skip(rest, say.BEFORE_TABLE, say.ASIDES, say.ARTICLES, say.ANEW, *say.ORDINALS, say.SMALL_WORDS, say.TO_PERSON)
    if sentence.subjects or len(rest.left) == before or not take(rest, say.A_TABLE):
        return None
    is_called = remove(rest, say.CALLED)
    skip(rest)
    while len(rest.left) > 1 and take(rest, say.AT_PLACE, say.ARTICLES):
        pass
    if not rest:
        return plain(TABLE_WORD, typable(state.tables[min(state.tables)].name)) if is_first else None
    if rest.left[-1].means(say.ANEW) and len(rest.left) > 1:
        rest.left.pop()
    if (
        (amount := take_number(number := rest.copy()))
        and not number
        and table_called(state, rest.copy().rest()) is None
    ):
        return plain(TABLE_WORD, amount)
    if table_called(state, rest.copy().rest()) is None:
        is_name = len(rest.left) == 1 or (len(rest.left) == 2 and rest.left[1].text.isalpha() and is_called)
        if not (is_name and may_be_new):
            return None
    return plain(TABLE_WORD, spell(rest.left))


def _take_table(state: State, words: Words) -> TableId | None:
    """`the bar`, `table 2` or `the second table`. Without the word `table`, a number is an amount."""
    take(words, say.ARTICLES)
    place = next((number for entry, number in say.ORDINALS.items() if take(words, entry)), None)
    is_said = take(words, say.A_TABLE)
    if place is not None:
        return list(state.tables)[place - 1] if is_said and place <= len(state.tables) else None
    if amount := take_number(words):
        return table_called(state, str(amount)) if is_said else None
    for count in range(min(LONGEST_NAME, len(words.left)), 0, -1):
        typed = words_of(words.joined(count).text)
        found = [number for number, table in state.tables.items() if are_words_of(typed, table.name, declined=True)]
        if len(found) == 1 and len(typed) == count:
            words.cut(count)
            take(words, say.A_TABLE)
            return found[0]
    return None


def take_place(sentence: Sentence) -> TableId | None:
    """Take `at the terrace` out, wherever it stands. With no `at`, it comes first or is called a table."""
    state, words = sentence.state, sentence.rest.left
    for start in range(len(words) if len(state.tables) > 1 else 0):
        tail = Words(sentence.rest.line, words[start:])
        if take(tail, say.FROM_PLACE) and _take_table(state, tail) is not None:
            words[start:] = tail.left
            return take_place(sentence)
        tail = Words(sentence.rest.line, words[start:])
        is_marked = take(tail, say.AT_PLACE) or start == 0 or tail.index(say.A_TABLE) is not None
        if is_marked and not take_person(state, tail.copy(), False) and (table := _take_table(state, tail)) is not None:
            words[start:] = tail.left
            return table
    return None


def turns_to(words: Words) -> bool:
    """Whether what is left of `go over to the bar` only says to look there."""
    return is_only(words, say.BEFORE_TABLE, say.TO_PERSON, say.ANEW)


def other_than_a_new_table(position: Position, name: Words) -> str | None:
    """What else may be meant by `table` and a name that no table has."""
    return _as_board(position, name) or _as_known_table(position.state, name)


def _as_board(position: Position, name: Words) -> str | None:
    """In Russian and Polish, shared cards lie on `the table`. A number or a letter alone is still a table's name."""
    if position.state.hand is None or position.state.virtual:
        return None
    if len(name.left) == 1 and (name.at_number() or len(name.left[0].text) == 1):
        return None
    return board(Sentence(position, name.copy()))


def _as_known_table(state: State, name: Words) -> str | None:
    """`table two`, or `table bar, deal`"""
    rest = name.copy()
    if (amount := take_number(rest)) and not rest and table_called(state, str(amount)) is not None:
        return plain(TABLE_WORD, amount)
    for count in range(min(len(name.left) - 1, LONGEST_NAME), 0, -1):
        rest = name.copy()
        known = rest.cut(count).rest()
        is_parted = rest.accept(",", ":") is not None
        is_more_said = is_parted or is_listed_verb(rest) or take_person(state, rest.copy(), beginnings=False)
        if rest and is_more_said and table_called(state, known) is not None:
            return f"{plain(TABLE_WORD, typable(known))}; {spell(rest.left)}"
    return None
