"""Reading people and things from a command."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import words_of
from gm_tool.core.language.keywords import ALL, AND, GM_WORD, HERO_WORD, NONE, TABLE_WORD, WISH
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Ambiguous, Illegal, Malformed, OverLimit, some_of, suggestion
from gm_tool.core.language.text import MINUS_SIGNS, ONE_APOSTROPHE, fold, matching, nearest, quoted, shorten, typable
from gm_tool.core.language.vocabulary import means
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.state import GM, HERO, State
from gm_tool.core.people.lookup import Fit, Found, look_up, name_runs

RESERVED = (GM_WORD, ALL, TABLE_WORD, NONE)
LONGEST_THING = 200
_NUMBER = r"[-+]?\d+([.,]\d+)?"
_LOST_LETTERS = r"(?<![^\s-])\?{2,}(?![^\s\d-])|\?[^\W\d_]"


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
    if (found := look_up(state, word.text)) is None:
        raise nobody_called(state, word)
    return the_one(state, word, found)


def the_one(state: State, word: Word, found: Found) -> PersonId:
    if len(found.people) > 1:
        names = [state.people[who].name for who in found.people]
        said = _("{typed} could be {names}. Type more of it.", typed=shorten(word.text), names=some_of(names))
        raise Ambiguous(said).offering(*map(typable, names), span=word.span)
    return found.people[0]


def nearest_name(state: State, typed: str) -> str | None:
    """A slip in any one word of a name counts too."""
    names = [person.name for person in state.people]
    by_word = {word: name for name in names for word in words_of(name)} | {name: name for name in names}
    near = nearest(typed, by_word)
    return near and by_word[near]


def nobody_called(state: State, word: Word) -> Illegal:
    unknown = _("Nobody is called {name}.", name=word.text)
    cure = _("A newcomer joins with `add {name}`.", name=typable(word.text))
    if likely := nearest_name(state, word.text):
        return Illegal(unknown, _("Did you mean {name}?", name=likely), cure).offering(typable(likely), span=word.span)
    return Illegal(unknown, suggestion(word.text, [person.name for person in state.people]), cure)


def find_holder(state: State, word: Word) -> PersonId:
    """Anyone who may hold cards: a person, the GM, or the hero with no name."""
    if not is_a_name(state, word.text):
        if word.means(GM_WORD) or (" " in word.text and means(word.text.replace(" ", "-"), GM_WORD)):
            return GM
        if word.means(HERO_WORD):
            return HERO
    return find_person(state, word)


def take_name(state: State, words: Words, spare: int = 0) -> Word:
    """The most words that make one name, short of the last `spare` ones."""
    for count, name in name_runs(state, Words(words.line, words.left[: len(words.left) - spare])):
        words.cut(count)
        return name
    return words.take(_("a name"))


def read_person(state: State, words: Words, spare: int = 0) -> PersonId:
    return find_person(state, take_name(state, words, spare))


def read_people(state: State, words: Words) -> list[PersonId]:
    people = [_read_listed(state, words)]
    while words.accept(",", AND):
        if len(words.left) > 1 and not words.left[1].is_punctuation:
            words.accept(AND)
        people.append(_read_listed(state, words))
    if words:
        refusal = Malformed(_("Put commas between names."))
        place = words.left[0].start - 1
        raise refusal.offering(", ", span=(place, place + 1)) if look_up(state, words.left[0].text) else refusal
    return list(dict.fromkeys(people))


def _read_listed(state: State, words: Words) -> PersonId:
    """Where nothing else can follow, a name's last word may be a beginning too."""
    count = len(words.copy().until(",").left)
    if count > 1 and begins_a_name(state, (name := words.joined(count)).text):
        words.cut(count)
        return find_person(state, name)
    return read_person(state, words)


class _Pair(NamedTuple):
    length: int
    first: Word
    second: Word


def read_pair(state: State, words: Words) -> tuple[PersonId, PersonId]:
    """The one who owes or pays, and the other."""
    names = _take_pair(state, words)
    first, second = (find_person(state, name) for name in names)
    one, other = (typable(state.people[who].name) for who in (first, second))
    if first == second:
        raise Illegal(_("{name} is named twice. Name two different people.", name=state.people[first].name))
    if _fit(state, names[0]) is Fit.DECLINED:
        span = names[0].start, names[1].end
        raise Ambiguous(declined_payer(names[0].text)).offering(f"{other} {one}", f"{one} {other}", span=span)
    return first, second


def declined_payer(typed: str) -> str:
    return _("{name} is declined, so it is unclear who owes or pays. Name that one first, undeclined.", name=typed)


def _fit(state: State, name: Word) -> Fit | None:
    if name.number is not None:
        return Fit.SPELLED
    found = look_up(state, name.text)
    return found.fit if found else None


def _take_pair(state: State, words: Words) -> tuple[Word, Word]:
    pairs = [
        _Pair(count + more, first, second)
        for count, first in name_runs(state, words)
        for more, second in name_runs(state, Words(words.line, words.left[count:]))
        if _fit(state, second) is not None
    ]
    if not pairs:
        return take_name(state, words), take_name(state, words)
    best = [pairs[-1]] if len(pairs) == 1 or _is_a_word_each(state, pairs[-1], words) else _longest(state, pairs)
    if len(best) > 1:
        readings = [f"{typable(pair.first.text)} {typable(pair.second.text)}" for pair in best]
        span = best[0].first.start, best[0].second.end
        said = _("Where does the first name end? Write {readings}.", readings=some_of([f"`{r}`" for r in readings]))
        raise Ambiguous(said).offering(*readings, span=span)
    words.cut(best[0].length)
    return best[0].first, best[0].second


def _is_a_word_each(state: State, pair: _Pair, words: Words) -> bool:
    """With Anna and Maria on the roster, `pay Anna Maria 5` is about them, whoever else is called Anna Maria."""
    rest = Words(words.line, words.left[pair.length :])
    is_complete = not rest or at_thing(rest) or (rest.at_number() and len(rest.left) == 1)
    return pair.length == 2 and is_complete and _fit(state, pair.first) is _fit(state, pair.second) is Fit.SPELLED


def _longest(state: State, pairs: list[_Pair]) -> list[_Pair]:
    def merit(pair: _Pair) -> tuple[int, int]:
        return pair.length, sum(is_a_name(state, name.text) for name in (pair.first, pair.second))

    best = max(map(merit, pairs))
    return [pair for pair in pairs if merit(pair) == best]


def twin_of(name: str, taken: Collection[str]) -> str | None:
    """The one of these case-folded names that is the same name, whatever its apostrophes."""
    if (key := name.casefold()) in taken:
        return key
    key = key.translate(ONE_APOSTROPHE)
    others: Iterable[str] = taken if "'" in key else ()
    return next((other for other in others if other.translate(ONE_APOSTROPHE) == key), None)


def check_new_name(name: str, taken: Collection[str]) -> None:
    """`taken` holds the other names, case-folded."""
    check_name_length(name)
    if re.search(_LOST_LETTERS, name):
        raise Illegal(
            _("{name} has lost its letters: a pipe or a program turned them into question marks.", name=name),
            _("Save the text in a file as UTF-8, and give gm-tool that file."),
        )
    if fold(name) in RESERVED or re.fullmatch(_NUMBER, name.translate(MINUS_SIGNS)) or not fold(name):
        raise Illegal(_("{name} cannot be a name: numbers, gm, all, table and none mean other things.", name=name))
    if twin_of(name, taken):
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
