"""Things that are named without quotes."""

from collections.abc import Collection

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import plain_forms, undeclined, words_of
from gm_tool.core.language.keywords import WISH
from gm_tool.core.language.refusal import Ambiguous, some_of
from gm_tool.core.language.text import quoted, shorten
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.people.names import same_text
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import length, skip, take

SHORTEST_PART = 3
"""In letters, of a word that may stand for a thing with a longer name."""


def _is_said_of(typed: tuple[str, ...], text: str) -> bool:
    """Both may be declined, since a thing is recorded as it was typed."""
    words = words_of(text)
    return all(any(plain_forms(each) & plain_forms(word) for word in words) for each in typed)


def thing_text(words: Words) -> str:
    """All that is left, without an article."""
    words = words.copy()
    if len(words.left) > 1:
        take(words, say.ARTICLES)
    return words.rest()


def new_thing(words: Words) -> str:
    """`серебряную чашу` is recorded as `серебряная чаша`. What follows the noun keeps its case."""
    if words.left[-1].quoted:
        return thing_text(words)
    typed = thing_text(words).split(" ")
    plain = [undeclined(word, say.OBJECT_ADJECTIVES) for word in typed]
    noun = next((place for place, word in enumerate(typed[:-1]) if word == plain[place]), len(typed) - 1)
    plain[noun] = undeclined(typed[noun], say.OBJECT_NOUNS)
    agreeing = noun + 1 if plain[noun] == typed[noun] else noun + 2  # `maskę gazową`
    return " ".join([*plain[:agreeing], *typed[agreeing:]])


def promised(words: Words) -> str | None:
    """`a promise to sing` is a wish with its words."""
    rest = words.copy()
    skip(rest, say.ARTICLES)
    is_promise = take(rest, say.A_PROMISE)
    if not (is_promise or take(rest, say.IN_WISHES)):
        return None
    if length(rest.left, say.ON_BEHALF, say.FROM_PERSON, say.BECAUSE):
        return None
    before = len(rest.left)
    skip(rest, say.BEFORE_PROMISE)
    is_described = is_promise or len(rest.left) < before or len(rest.left) > 1
    return f"{local(WISH)} {quoted(rest.rest())}" if rest and is_described else None


def known_thing(words: Words, known: Collection[str]) -> str | None:
    """The one that is named in full, or declined, or by whole words of it. Never by a beginning."""
    if not words:
        return None
    text = thing_text(words)
    if found := same_text(words.copy().rest(), known) or same_text(text, known):
        return found
    typed = words_of(text)
    if words.left[-1].quoted or max(map(len, typed), default=0) < SHORTEST_PART:
        return None
    fitting = [each for each in dict.fromkeys(known) if _is_said_of(typed, each)]
    fitting = [each for each in fitting if len(words_of(each)) == len(typed)] or fitting
    if len(fitting) > 1:
        choices = list(map(quoted, fitting))
        said = _("{typed} could be {names}. Type more of it.", typed=shorten(text), names=some_of(choices))
        raise Ambiguous(said).offering(*choices, span=words.joined(len(words.left)).span)
    return next(iter(fitting), None)
