"""Things that are named without quotes."""

from collections.abc import Collection
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import plain_forms, with_plain_ending, words_of
from gm_tool.core.language.refusal import Ambiguous, some_of
from gm_tool.core.language.text import quoted, shorten
from gm_tool.core.people.names import same_text
from gm_tool.spoken.lexicon import lexicon

SHORTEST_PART = 3
"""In letters, of a word that may stand for a thing with a longer name."""


class Text(NamedTuple):
    """Words of the user's own: a thing, a wish or a new name."""

    text: str
    is_quoted: bool
    span: tuple[int, int]
    """In the typed line."""

    def __str__(self) -> str:
        return quoted(self.text)


def _is_said_of(typed: tuple[str, ...], text: str) -> bool:
    """Both may be declined, since a thing is recorded as it was typed."""
    words = words_of(text)
    return all(any(plain_forms(each) & plain_forms(word) for word in words) for each in typed)


def known_thing(said: Text, known: Collection[str]) -> Text | None:
    """The one that is named in full, or declined, or by whole words of it. Never by a beginning."""
    if found := same_text(said.text, known):
        return said._replace(text=found)
    typed = words_of(said.text)
    if said.is_quoted or max(map(len, typed), default=0) < SHORTEST_PART:
        return None
    fitting = [each for each in dict.fromkeys(known) if _is_said_of(typed, each)]
    fitting = [each for each in fitting if len(words_of(each)) == len(typed)] or fitting
    if len(fitting) > 1:
        choices = list(map(quoted, fitting))
        message = _("{typed} could be {names}. Type more of it.", typed=shorten(said.text), names=some_of(choices))
        raise Ambiguous(message).offering(*choices, span=said.span)
    return said._replace(text=fitting[0]) if fitting else None


def new_thing(said: Text) -> Text:
    """`серебряную чашу` is recorded as `серебряная чаша`. What follows the noun keeps its case."""
    if said.is_quoted:
        return said
    typed = said.text.split(" ")
    plain = [with_plain_ending(word, lexicon().endings("object_adjectives")) for word in typed]
    noun = next((place for place, word in enumerate(typed[:-1]) if word == plain[place]), len(typed) - 1)
    plain[noun] = with_plain_ending(typed[noun], lexicon().endings("object_nouns"))
    agreeing = noun + 1 if plain[noun] == typed[noun] else noun + 2  # `maskę gazową`
    return said._replace(text=" ".join([*plain[:agreeing], *typed[agreeing:]]))
