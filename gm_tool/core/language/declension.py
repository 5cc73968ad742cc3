"""Declined words. A cast's names are invented, so each catalog has a table of endings in place of a dictionary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cache, lru_cache
from string import digits

from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import keyword, spellings

# Translators: how names decline. Each entry is an ending, which may be empty, then what it becomes, all joined by "-".
ENDINGS = keyword("-'s, s-s'")
SHORTEST_NAME = 2


@cache
def _undoings() -> dict[str, set[str]]:
    """For each declined ending, those that it may have replaced."""
    table = defaultdict(set)
    for entry in spellings(ENDINGS):
        plain, *declined = fold(entry).split("-")
        for ending in declined:
            table[ending].add(plain)
    return dict(table)


@lru_cache(maxsize=1024)
def plain_forms(word: str) -> frozenset[str]:
    """The folded word itself, and all that it may be a declined form of."""
    if (stem := word.rstrip(digits)) not in ("", word):  # A numbered extra declines before its number.
        return frozenset(form + word[len(stem) :] for form in plain_forms(stem))
    forms = (word[:cut] + plain for cut in range(1, len(word) + 1) for plain in _undoings().get(word[cut:], ()))
    return frozenset({word, *(form for form in forms if len(form) >= SHORTEST_NAME)})


def is_declined_form(word: str, known: Set[str]) -> bool:
    """Whether the folded word is one of these, or a form of one."""
    return not plain_forms(word).isdisjoint(known)


def with_plain_ending(word: str, endings: Iterable[str]) -> str:
    """For a new word, whose plain form has to be chosen: by the longest that fits of the `declined-plain` pairs."""
    pairs = [entry.split("-") for entry in endings]
    fitting = [pair for pair in pairs if word.lower().endswith(pair[0]) and len(word) - len(pair[0]) >= SHORTEST_NAME]
    declined, plain = max(fitting, key=lambda pair: len(pair[0]), default=("", ""))
    return word[: len(word) - len(declined)] + plain


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    """Folded, and without the marks round them."""
    return tuple(filter(None, (word.strip('.,()"«»“”„') for word in re.split(r"[\s-]+", fold(text)))))


def are_words_of(typed: Sequence[str], text: str, declined: bool = False) -> bool:
    """Whether each of these folded words is a different word of the text, in any order."""
    left = list(words_of(text))
    for word in typed:
        forms = plain_forms(word) if declined else (word,)
        if (found := next((each for each in left if each in forms), None)) is None:
            return False
        left.remove(found)
    return bool(typed)
