"""Reading people and things from a command."""

import re
from collections.abc import Collection

from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.language import _
from gm_tool.core.limits import check_name_length
from gm_tool.core.refusal import Illegal, Malformed, OverLimit, choose
from gm_tool.core.state import GM, HERO, State
from gm_tool.core.text import MINUS_SIGNS, fold, matching, quoted, shorten, typable
from gm_tool.core.vocabulary import ALL, GM_WORD, HERO_WORD, NONE, TABLE_WORD, WISH, means
from gm_tool.core.words import Word, Words

RESERVED = (GM_WORD, ALL, TABLE_WORD, NONE)
LONGEST_THING = 200
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


def is_a_name(state: State, typed: str) -> bool:
    return any(fold(person.name) == fold(typed) for person in state.people)


def begins_a_name(state: State, typed: str) -> bool:
    return bool(matching(typed, (person.name for person in state.people)))


def find_person(state: State, word: Word) -> PersonId:
    if word.number is not None:
        seats = state.seats
        if not 1 <= word.number <= len(seats):
            raise Illegal(_("There is no seat {seat}. Seats in use: {count}.", seat=word.number, count=len(seats)))
        return seats[word.number - 1]
    check_name_length(word.text)
    if fold(word.text) in RESERVED:
        raise Illegal(_("{word} is not a name. Name a player, or give their seat number.", word=word.text))
    ids = {person.name: who for who, person in state.people.items()}
    unknown = _("Nobody is called {name}.", name=word.text)
    return ids[choose(word.text, ids, unknown, _("A newcomer joins with `add {name}`.", name=typable(word.text)))]


def find_holder(state: State, word: Word) -> PersonId:
    """Anyone who may hold cards: a person, the GM, or the hero with no name."""
    if not is_a_name(state, word.text):
        if word.means(GM_WORD) or (" " in word.text and means(word.text.replace(" ", "-"), GM_WORD)):
            return GM
        if word.means(HERO_WORD):
            return HERO
    return find_person(state, word)


def read_person(state: State, words: Words) -> PersonId:
    return find_person(state, words.take(_("a name")))


def read_people(state: State, words: Words) -> list[PersonId]:
    people = [read_person(state, words)]
    while words.accept(","):
        people.append(read_person(state, words))
    if words:
        raise Malformed(_("Put commas between names, and quotes round a name with spaces."))
    return list(dict.fromkeys(people))


def read_pair(state: State, words: Words) -> tuple[PersonId, PersonId]:
    first, second = read_person(state, words), read_person(state, words)
    if first == second:
        raise Illegal(_("{name} is named twice. Name two different people.", name=state.people[first].name))
    return first, second


def check_new_name(name: str, taken: Collection[str]) -> None:
    """`taken` holds the other names, case-folded."""
    check_name_length(name)
    if fold(name) in RESERVED or _NUMBER.fullmatch(name.translate(MINUS_SIGNS)) or not fold(name):
        raise Illegal(_("{name} cannot be a name: numbers, gm, all, table and none mean other things.", name=name))
    if name.casefold() in taken:
        raise Illegal(_("{name} is on the roster already. Choose another name, or seat them with `in`.", name=name))


def at_thing(words: Words) -> bool:
    return words.at_quoted() or words.at(WISH) is not None


def read_thing(words: Words) -> Thing:
    is_wish = words.accept(WISH) is not None
    words.expect(_("a thing, in quotes"))
    if not words.at_quoted():
        raise Malformed(_("A thing goes in quotes: {thing}.", thing=quoted(shorten(words.rest()))))
    text = words.take(_("a thing, in quotes")).text
    if len(text) > LONGEST_THING:
        raise OverLimit(_("A thing's description has at most {limit} characters.", limit=LONGEST_THING))
    return Thing(text, is_wish)


def same_text(typed: str, texts: Collection[str]) -> str | None:
    """The item or wish that `typed` spells. A mere beginning is not enough: a ring is no ringmail."""
    if typed in texts:
        return typed
    return next((text for text in texts if fold(text) == fold(typed)), None)
