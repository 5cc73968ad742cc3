"""Dice, and the totals that are played for with them."""

import re
from collections.abc import Iterator

from gm_tool.spoken import costs
from gm_tool.spoken.line import A_NUMBER, Line
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.slots import numbers
from gm_tool.spoken.slots.kinds import slot
from gm_tool.spoken.slots.numbers import Amount, number_at
from gm_tool.spoken.slots.texts import (
    as_typed,
)

_FORMULA = re.compile(r"\d*[dkдк]\d+([+-]\d+)?")
_JOINED_DICE = re.compile(r"([+−-]?\d+)(\D+)")


@slot(A_NUMBER)
def numbered_die(line: Line, start: int) -> Iterator[Fill]:
    """A number, perhaps with a suit in the same word."""
    if found := number_at(line, start):
        yield found._replace(value=(found.value,))
    elif joined := _JOINED_DICE.fullmatch(line.words[start].text):
        yield Fill(start + 1, joined.groups())


@slot()
def die(line: Line, start: int) -> Iterator[Fill]:
    yield from numbered_die(line, start)
    word = line.words[start]
    if (
        not line.has(start, "numbers")
        and word.text.isalpha()
        and line.is_idle(start)
        and not line.has(start, "filler", "doubts", "not_meant")
    ):
        yield Fill(start + 1, (word.text,), costs.FREE_WORD if line.phrases[start] else 0)


@slot()
def formula(line: Line, start: int) -> Iterator[Fill]:
    """Plain dice: `2d6+1`, `two d six plus one`, `a twenty-sided die`."""
    counted = number_at(line, start)
    for place, count in [(start, ""), *([(counted.end, str(counted.value))] if counted else [])]:
        for end, dice in _dice(line, place):
            if count and not dice[0].isalpha():
                continue
            end = line.end_of(end, "dice_word") or end
            adding = line.end_of(line.end_of(end, "AND") or end, "ADD", "adds")
            added = number_at(line, adding or end)
            if added and (adding or added.value.has_sign):
                yield Fill(added.end, f"{count}{dice}{added.value.number:+}", -costs.FILLER)
            yield Fill(end, f"{count}{dice}", -costs.FILLER)


def _dice(line: Line, start: int) -> Iterator[tuple[int, str]]:
    if start < line.length and _FORMULA.fullmatch(line.keys[start].replace(" ", "")):
        yield start + 1, line.keys[start].replace(" ", "")
    if (end := line.end_of(start, "die_letter")) and (sides := number_at(line, end)):
        yield sides.end, f"d{abs(sides.value.number)}"
    yield from ((end, f"d{sides}") for end, sides in line.values_at(start, "dice"))


@slot()
def written_total(line: Line, start: int) -> Iterator[Fill]:
    """`=5`, or with the cards of the suit `=5 2`."""
    if line.keys[start].startswith("="):
        for end in range(start + 1, min(line.length, start + 3) + 1):
            if end == start + 1 or line.words[end - 1].number is not None:
                yield Fill(end, as_typed(line, start, end))


@slot()
def spelled_count(line: Line, start: int) -> Iterator[Fill]:
    """A count, and whether it is said in words."""
    is_in_words = line.words[start].number is None
    return (fill._replace(value=(fill.value, is_in_words)) for fill in numbers.count(line, start))


@slot()
def none_at_all(line: Line, start: int) -> Iterator[Fill]:
    if end := line.end_of(start, "not_one"):
        yield Fill(end, Amount(0))
