"""Numbers and amounts as they are said: `-5`, `a hundred and five`, `$5`, `two wishes`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gm_tool.core.language.limits import AMOUNT, check_amount
from gm_tool.core.language.text import whole_number
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.line import A_NUMBER, Line
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.slots.kinds import slot

CHIPS, WISHES, CARDS = UNITS = ("in_chips", "in_wishes", "in_cards")
"""Each is named as its list of words is."""
_MONEY = re.compile(r"([+-]?)[$€£](\d+)|([+-]?\d+)(?:[$€£₽]|zl|р|ф|кр)")


class Amount(NamedTuple):
    number: int
    has_sign: bool = False
    unit: str | None = None

    def __str__(self) -> str:
        check_amount(self.number)
        return f"{self.number:+}" if self.has_sign else str(self.number)


def signed_amount(number: int) -> Amount:
    return Amount(number, has_sign=True)


def _in_words(line: Line, start: int, below: int) -> Iterator[tuple[int, int]]:
    for end, value in (*line.values_at(start, "numbers"), *line.values_at(start, "sums")):
        if (number := int(value)) >= below:
            continue
        if number >= 20:
            after = (line.end_of(end, "AND") if number >= 100 else None) or end
            for later, lesser in _in_words(line, after, 10 ** (len(value) - 1)):
                yield later, number + lesser
        yield end, number


def _unsigned(line: Line, start: int) -> tuple[int, int] | None:
    """The longest, since `twenty five` is never twenty and then five."""
    if start == line.length:
        return None
    key = line.keys[start]
    if key.isascii() and key.isdigit():
        return start + 1, whole_number(key) or 0
    if " " in key:
        tens, units = (lexicon().value("numbers", part) for part in key.split(" ", 1))
        if tens and units and int(tens) >= 20 and int(units) < 10:
            return start + 1, int(tens) + int(units)
    return max(_in_words(line, start, AMOUNT), default=None)


def number_at(line: Line, start: int) -> Fill | None:
    if start == line.length:
        return None
    key = line.keys[start]
    if key.isalpha() and not line.has(start, "numbers", "sums", "minus", "plus"):
        return None
    if (written := line.words[start].number) is not None:
        return Fill(start + 1, Amount(written, has_sign=not key.isdigit()))
    sign = -1 if key in ("-", "−") or line.has(start, "minus") else 1 if key == "+" or line.has(start, "plus") else 0
    found = _unsigned(line, start + abs(sign))
    return found and Fill(found[0], Amount(found[1] * (sign or 1), has_sign=bool(sign)))


@slot(A_NUMBER)
def number(line: Line, start: int) -> Iterator[Fill]:
    if found := number_at(line, start):
        yield found


@slot(A_NUMBER)
def count(line: Line, start: int) -> Iterator[Fill]:
    return (fill for fill in number(line, start) if not fill.value.has_sign)


@slot(A_NUMBER)
def signed(line: Line, start: int) -> Iterator[Fill]:
    return (fill for fill in number(line, start) if fill.value.has_sign)


@slot()
def ordinal(line: Line, start: int) -> Iterator[Fill]:
    return (Fill(end, Amount(int(value))) for end, value in line.values_at(start, "ordinals"))


@slot(A_NUMBER)
def amount(line: Line, start: int) -> Iterator[Fill]:
    """A number with its unit, if it has one. A lone `wish` or `card` is one of them."""
    if money := _MONEY.fullmatch(line.keys[start]):
        figure = money[3] or money[1] + money[2]
        yield Fill(start + 1, Amount(whole_number(figure) or 0, not figure.isdigit(), CHIPS))
    elif found := number_at(line, start):
        yield from _with_unit(line, found)
    elif end := line.end_of(start, "one_wish"):
        yield Fill(end, Amount(1, unit=WISHES))
    elif end := line.end_of(start, "one_card"):
        yield Fill(end, Amount(1, unit=CARDS))
    elif end := line.end_of(start, "both"):
        yield Fill(end, Amount(2, unit=CARDS))


def _with_unit(line: Line, found: Fill) -> Iterator[Fill]:
    """A unit is never left behind. Small words may come before it, as in `one of her wishes`."""
    place: int | None = found.end
    while place is not None:
        for unit in UNITS:
            if end := line.end_of(place, unit) or (unit == CHIPS and line.end_of(place, "money")):
                yield Fill(end, found.value._replace(unit=unit))
                if place == found.end:
                    return
        place = line.end_of(place, "more", "articles", "small_words", "their_own")
    yield found
