"""Reading a bonus such as `+2*strength+climb-2`."""

import re
from collections.abc import Iterable, Mapping
from math import prod
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.limits import check_amount
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed, choose, suggestion
from gm_tool.core.language.text import (
    MINUS_SIGNS,
    QUOTED,
    QUOTES,
    fold,
    matching,
    quoted,
    shorten,
    typable,
    whole_number,
)
from gm_tool.core.model.person import Person
from gm_tool.games.pressure.preset_words import meant, shown, spelled

_FACTOR = rf"(?:{'|'.join(f'{opening}[^{ends}]*.' for opening, ends in QUOTES.items())}|[^-+*\s{''.join(QUOTES)}]+)"
_TIMES = "[xх]"
_TERM = rf"\s*([+-])\s*(?:(\d+){_TIMES}\s+({_FACTOR})|({_FACTOR})(?:(?:\s*\*\s*|\s+{_TIMES}\s+)({_FACTOR}))?)"
_JOINED_PRODUCT = rf"(?i)(\d+){_TIMES}(.+)|(.+){_TIMES}(\d+)"


class Term(NamedTuple):
    sign: str
    factors: tuple[str, ...]


def starts_bonus(text: str) -> bool:
    return text[:1].translate(MINUS_SIGNS) in ("+", "-")


def ends_in_operator(text: str) -> bool:
    return text[-1:].translate(MINUS_SIGNS) in ("+", "-", "*", "×")


def stat_spans(text: str, stats: Iterable[str]) -> list[tuple[int, int]]:
    """Where the text names a stat of several words without quotes."""
    names = sorted((_folded_in_place(stat) for stat in stats if " " in stat), key=len, reverse=True)
    if not names:
        return []
    pattern = rf"{QUOTED}|(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)"
    return [found.span() for found in re.finditer(pattern, _folded_in_place(text)) if found[1]]


def _folded_in_place(text: str) -> str:
    """Letter for letter, so that places in it are places in the text."""
    return "".join((fold(letter) or letter)[0] for letter in text)


def with_stats_quoted(text: str, stats: Iterable[str]) -> str:
    for start, end in reversed(stat_spans(text, stats)):
        text = text[:start] + quoted(text[start:end]) + text[end:]
    return text


def terms_of(typed: str) -> list[Term]:
    """The first term may lack its sign, as it does in a preset."""
    text = typed.translate(MINUS_SIGNS).replace("×", "*")
    text = text if starts_bonus(text) or not text else f"+{text}"
    terms, start = [], 0
    while start < len(text):
        found = re.compile(_TERM).match(text, start)
        if not found:
            rest = text[start:].strip()
            raise (Incomplete if rest in ("+", "-", "*") else Malformed)(_no_part(rest))
        terms.append(Term(found[1], tuple(filter(None, found.groups()[1:]))))
        start = found.end()
    return terms


def _no_part(word: str) -> str:
    return _("{word} is no part of a bonus. Write terms such as `+12` or `+2*strength`.", word=shorten(word))


def tell_formula(formula: str) -> str:
    """A preset's bonus, in the user's language."""
    terms = (f"{term.sign} {'×'.join(shown(_unquoted(each)) for each in term.factors)}" for term in terms_of(formula))
    return " ".join(terms).removeprefix("+ ") or "0"


def reads_stats(formula: str, difficulties: Mapping[str, int]) -> bool:
    factors = (_unquoted(factor) for term in terms_of(formula) for factor in term.factors)
    return any(whole_number(factor) is None and not meant(factor, difficulties) for factor in factors)


def read_bonus(typed: str, character: Person | None, difficulties: Mapping[str, int]) -> tuple[int, str]:
    """The sum of the terms, which may be below 0, and its working if there is more to it than one number."""
    total, parts = 0, []
    for term in terms_of(with_stats_quoted(typed, character.stats if character else ())):
        factors = [_factor(each, character, difficulties) for text in term.factors for each in _split(text, character)]
        value = prod(value for value, _words in factors)
        total = check_amount(total - value if term.sign == "-" else total + value)
        parts.append(term.sign + "×".join(words for _value, words in factors))
    working = " ".join(parts).removeprefix("+")
    return total, "" if whole_number(working) is not None else working


def _split(text: str, character: Person | None) -> list[str]:
    """`2xagility` is a product, unless a stat is called so."""
    found = re.fullmatch(_JOINED_PRODUCT, text)
    if not found or (character and matching(text, character.stats)):
        return [text]
    return list(filter(None, found.groups()))


def _unquoted(text: str) -> str:
    return text[1:-1] if text[0] in QUOTES else text


def _factor(typed: str, character: Person | None, difficulties: Mapping[str, int]) -> tuple[int, str]:
    """A name in full wins over a beginning; then a stat wins over a difficulty."""
    if (number := whole_number(typed)) is not None:
        return check_amount(number), str(number)
    text, stats = _unquoted(typed), character.stats if character else {}
    begun = matching(text, stats)
    named = meant(text, difficulties, in_full=bool(begun))
    if len(named) == 1 and fold(text) not in map(fold, begun):
        return difficulties[named[0]], f"{shown(named[0])} {difficulties[named[0]]}"
    if typed[0].isdigit() and not begun:
        raise Malformed(_no_part(text))
    if character is None:
        raise Illegal(
            _("Whose {stat}? Start the side with a name from the roster, as in `Anna:`.", stat=shorten(text)),
            suggestion(text, difficulties, shown),
        )
    stat = (None if begun else spelled(text, stats)) or _chosen_stat(text, character, difficulties)
    return stats[stat], f"{stat} {stats[stat]}"


def _chosen_stat(text: str, character: Person, difficulties: Mapping[str, int]) -> str:
    stat = shorten(shown(text))
    unknown = _("{name} has no stat {stat}.", name=character.name, stat=stat)
    cure = _("Set it with `stat {name} {stat} N`.", name=typable(character.name), stat=typable(stat))
    if matching(text, character.stats):
        return choose(text, character.stats, unknown, cure)
    raise Illegal(unknown, suggestion(stat, [*character.stats, *map(shown, difficulties)]), cure)
