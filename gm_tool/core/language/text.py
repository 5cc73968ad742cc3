"""Users' text: making it safe to show, and easy to match."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

# Terminal controls, the marks that reverse the direction of text, and halves of surrogate pairs.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
QUOTES = {'"': '"', "“": "”", "«": "»", "„": "”“"}
QUOTED = "|".join(f"{opening}[^{ends}]*[{ends}]" for opening, ends in QUOTES.items())
"""A pattern for text in quotes."""
MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‑‒", "-"))
APOSTROPHES = "'’ʼ‘`´′"
ONE_APOSTROPHE = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
# These letters carry their stroke in the letter itself, so Unicode does not take it off.
STROKED = str.maketrans("łøđ", "lod")


def printable(text: str) -> str:
    return CONTROLS.sub("\ufffd", text)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def fold_once(text: str) -> str:
    """The text without letter case and accents, and with one kind of apostrophe."""
    letters = unicodedata.normalize("NFD", text.casefold().translate(STROKED).translate(ONE_APOSTROPHE))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


fold = lru_cache(maxsize=16384)(fold_once)


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` may mean: those it spells in full, else those it begins."""
    folded = fold(typed)
    begun = [name for name in names if folded and fold(name).startswith(folded)]
    if marks := set(typed) & set(APOSTROPHES):
        # An old save may hold twins who differ by nothing else.
        begun = [name for name in begun if marks <= set(name)] or begun
    spelled = [name for name in begun if fold(name) == folded]
    return [name for name in spelled if name.casefold() == typed.casefold()] or spelled or begun


def nearest(typed: str, names: Iterable[str]) -> str | None:

    by_fold = {fold(name): name for name in names}
    close = get_close_matches(fold(typed)[:80], by_fold, n=1)
    return by_fold[close[0]] if close else None


def is_slip_for(typed: str, word: str) -> bool:
    """Whether one letter is wrong, missing or extra, or two have changed places."""
    first, second = sorted((fold(typed), fold(word)), key=len)
    place = next((n for n, letter in enumerate(first) if letter != second[n]), len(first))
    first, second = first[place:], second[place:]
    return first == second[1:] or first[1:] == second[1:] or first == second[1::-1] + second[2:]


def quoted(text: str) -> str:
    opening = next((mark for mark, ends in QUOTES.items() if not set(ends) & set(text)), '"')
    return f"{opening}{text}{QUOTES[opening][0]}"


def typable(text: str) -> str:
    """The text as it must be typed to count as one word."""
    return text if re.fullmatch(r"[^\W\d][\w'’.]*", text) else quoted(text)


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def first_of(names: Sequence[str], most: int) -> str:
    listed = ", ".join(names[:most])
    return f"{listed} (+{len(names) - most})" if len(names) > most else listed


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def whole_number(text: str) -> int | None:
    """Read `5`, `+5`, `−5` or `010`. A number too long for any limit is cut to one that is still too high."""
    found = re.fullmatch(r"([+-]?)([0-9]+)", text.translate(MINUS_SIGNS))
    return int(found[1] + (found[2].lstrip("0")[:18] or "0")) if found else None
