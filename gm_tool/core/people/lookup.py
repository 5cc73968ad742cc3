"""Whom some words may name."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from gm_tool.core.language.declension import are_words_of, plain_forms, words_of
from gm_tool.core.language.text import fold, matching
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State

LONGEST_NAME = 6
"""In words."""


class Fit(IntEnum):
    """The ways to find a name. The first that finds anyone decides."""

    SPELLED = 0
    """In full, or by its beginning."""
    BY_WORDS = 1
    DECLINED = 2


class Found(NamedTuple):
    people: tuple[PersonId, ...]
    fit: Fit


def look_up(state: State, typed: str) -> Found | None:
    people = state.people
    if (who := people.by_name.get(typed.casefold())) is not None:
        return Found((who,), Fit.SPELLED)
    ids = {person.name: who for who, person in people.items()}
    if names := matching(typed, ids):
        return Found(tuple(ids[name] for name in names), Fit.SPELLED)
    return _by_words(typed, ids)


def _by_words(typed: str, ids: dict[str, PersonId]) -> Found | None:
    words = words_of(typed)
    for fit in (Fit.BY_WORDS, Fit.DECLINED):
        if names := [name for name in ids if are_words_of(words, name, declined=fit is Fit.DECLINED)]:
            # `Лану` is all of Лана's name, and only a part of Лана Младшая's.
            whole = [name for name in names if len(words_of(name)) == len(words)]
            return Found(tuple(ids[name] for name in whole or names), fit)
    return None


def is_declined(typed: str, name: str) -> bool:
    """Even where it is a beginning too, as `Kasi` is of Kasia."""
    words = words_of(typed)
    return are_words_of(words, name, declined=True) and not are_words_of(words, name)


def is_whole_words(typed: str, name: str) -> bool:
    """Rather than a beginning that stops in the middle of a word."""
    return fold(typed) == fold(name) or are_words_of(words_of(typed), name, declined=True)


def _is_run_of(typed: str, name: str) -> bool:
    """Only capitalised words may come in another order: in `give Jack red ring` the ring is red, not Red Jack."""
    if not is_whole_words(typed, name):
        return False
    own = words_of(name)
    places = [next((n for n, each in enumerate(own) if each in plain_forms(word)), 0) for word in words_of(typed)]
    return places == sorted(places) or typed.istitle() or fold(typed) == fold(name)


def name_runs(state: State, words: Words) -> Iterator[tuple[int, Word]]:
    """The leading words that may be one name, and how many they are: the most first, and last the first word alone."""
    plain = 0
    for word in words.left[:LONGEST_NAME]:
        if word.quoted or word.is_punctuation:
            break
        plain += 1
    if plain > 1 and not words.at_number():
        long_names = [name for name in state.people.by_name if " " in name or "-" in name]
        for count in range(plain, 1, -1):
            run = words.joined(count)
            if any(_is_run_of(run.text, name) for name in long_names):
                yield count, run
    if words and words.left[0].text and not words.left[0].is_punctuation:
        yield 1, words.left[0]
