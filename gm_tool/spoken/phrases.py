"""Finding the phrasebook's phrases, numbers and amounts among typed words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gm_tool.core.language.keywords import AND, WISH
from gm_tool.core.language.limits import AMOUNT, check_amount
from gm_tool.core.language.text import fold, quoted
from gm_tool.core.language.vocabulary import folded_spellings
from gm_tool.core.language.words import PUNCTUATION, Word, Words
from gm_tool.spoken import phrasebook as say

UNITS = (say.IN_CHIPS, say.IN_WISHES, say.IN_CARDS)
_CAPITAL_RANKS = frozenset("AWАКВ")
"""Alone these are cards, and never the small words that they also spell. A move's own letter may be a capital."""


_ENTRIES = frozenset(
    (*say.NUMBERS, *(entry for name, entry in vars(say).items() if name.isupper() and isinstance(entry, str)))
)


def begins(typed: str, entry: str) -> bool:
    """Whether it is the first word of one of the entry's phrases."""
    phrases, start = folded_spellings(entry), f"\n{fold(typed)}"
    return f"{start}\n" in phrases or f"{start} " in phrases


@lru_cache(maxsize=256)
def _begun_by(typed: str) -> frozenset[str]:
    """A line is read at every key, and each reading asks about its words thousands of times."""
    return frozenset(entry for entry in _ENTRIES if begins(typed, entry))


def lengths(words: Sequence[Word], entry: str) -> list[int]:
    """Of the entry's phrases with which the words start."""
    if not words:
        return []
    if entry in PUNCTUATION:
        return [1] if words[0].text == entry and not words[0].quoted else []
    phrases, begun, found = folded_spellings(entry), "\n", []
    for count, word in enumerate(words, 1):
        begun += fold(word.text)
        if word.quoted or begun not in phrases:
            break
        is_card = count == 1 and word.text in _CAPITAL_RANKS and len(entry) > 1
        if f"{begun}\n" in phrases and not is_card:
            found.append(count)
        begun += " "
    return found


def length(words: Sequence[Word], *entries: str) -> int:
    if not words:
        return 0
    begun, longest = _begun_by(words[0].text), 0
    for entry in entries:
        if entry in begun or entry not in _ENTRIES:
            longest = max([longest, *lengths(words, entry)])
    return longest


def take(words: Words, *entries: str) -> bool:
    count = length(words.left, *entries)
    del words.left[:count]
    return count > 0


def skip(words: Words, *entries: str) -> None:
    """Take all such phrases off the front, and the punctuation among them."""
    while take(words, *entries) or words.accept(",", ":", "-", "—", "–"):
        pass


def remove(words: Words, *entries: str) -> bool:
    """Take such phrases out wherever they stand. True if there were any."""
    kept, is_found = [], False
    while words:
        if take(words, *entries):
            is_found = True
        else:
            kept.append(words.left.pop(0))
    words.left = kept
    return is_found


def is_only(words: Words, *entries: str) -> bool:
    """Whether nothing is left but such phrases, and words that add nothing."""
    rest = words.copy()
    skip(rest, say.ASIDES, say.ARTICLES, say.SMALL_WORDS, *entries)
    return not rest


def tails(words: Words) -> Iterator[Words]:
    return (Words(words.line, words.left[place:]) for place in range(len(words.left)))


def spell(words: Iterable[Word]) -> str:
    return " ".join(quoted(word.text) if word.quoted else word.text for word in words)


class Amount(NamedTuple):
    number: int
    has_sign: bool = False
    unit: str | None = None

    def __str__(self) -> str:
        return f"{self.number:+}" if self.has_sign else str(self.number)


def _take_in_words(words: Words, below: int) -> int | None:
    """`a hundred and twenty five`"""
    rest, entries = words.copy(), say.NUMBERS.keys() & _begun_by(words.left[0].text) if words else ()
    fitting = [(length(rest.left, entry), number) for entry in entries if (number := say.NUMBERS[entry]) < below]
    count, number = max(fitting, default=(0, 0))
    if not rest.cut(count):
        return None
    words.left = list(rest.left)
    if number >= 100:
        take(rest, AND)
    if number >= 20 and (lesser := _take_in_words(rest, 100 if number >= 100 else 10)):
        words.left = rest.left
        return number + lesser
    return number


def _hyphenated(word: Word) -> int | None:
    """`twenty-five`"""
    parts = Words.of(word.text.replace("-", " "))
    number = _take_in_words(parts, 100) if len(parts.left) == 2 else None
    return None if parts else number


def take_number(words: Words) -> Amount | None:
    """`5`, `-5`, `five` or `minus five`"""
    rest = words.copy()
    sign = -1 if take(rest, say.MINUS, "-", "−") else 1 if take(rest, say.PLUS, "+") else 0
    if not rest or rest.at_quoted():
        return None
    word = rest.left[0]
    has_sign = word.number is not None and not word.text.isdigit()
    number = _hyphenated(word) if word.number is None and "-" in word.text else word.number
    if number is None:
        number = _take_in_words(rest, AMOUNT)
    else:
        rest.cut(1)
    if number is None or (sign and has_sign):
        return None
    words.left = rest.left
    return Amount(check_amount(number * (sign or 1)), has_sign or bool(sign))


def take_amount(words: Words) -> Amount | None:
    """A number with its unit, if it has one. `a wish` is one wish."""
    rest = words.copy()
    amount = take_number(rest)
    if amount is None:
        take(rest, say.ARTICLES)
        if not length(rest.left, WISH, say.ONE_CARD):
            return None
    counted = rest.copy()
    skip(counted, say.MORE, say.ARTICLES, say.SMALL_WORDS, say.THEIR_OWN)
    unit = next((each for each in UNITS if take(counted, each)), None)
    words.left = counted.left if unit else rest.left
    return (amount or Amount(1))._replace(unit=unit)
