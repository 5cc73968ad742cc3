"""Tables, games and their terms."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gm_tool.core.language.declension import are_words_of, plain_forms, words_of
from gm_tool.core.language.text import fold, typable
from gm_tool.core.table.floor import table_called
from gm_tool.spoken import costs
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.line import A_NUMBER, A_WORD, Line
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.slots import numbers
from gm_tool.spoken.slots.kinds import slot
from gm_tool.spoken.slots.numbers import Amount, number_at
from gm_tool.spoken.slots.texts import (
    LONGEST_NAME,
    title,
)
from gm_tool.spoken.things import Text
from gm_tool.storage.presets.files import named_presets
from gm_tool.storage.presets.shipped import called_so


class Place(NamedTuple):
    name: str
    is_called_a_table: bool

    def __str__(self) -> str:
        return typable(self.name)


@slot(A_WORD)
def table(line: Line, start: int) -> Iterator[Fill]:
    """`the bar`, `table 2` or `the second table`. Without the word `table`, a number is an amount."""
    tables = list(line.state.tables.values())
    for place, number in line.values_at(start, "ordinals"):
        if int(number) <= len(tables) and (end := line.end_of(place, "a_table")):
            yield Fill(end, Place(tables[int(number) - 1].name, True))
    named = line.end_of(start, "a_table") or start
    if named > start and (found := number_at(line, named)) and table_called(line.state, str(found.value)) is not None:
        yield Fill(found.end, Place(str(found.value), True))
    named = (named > start and line.end_of(named, "at_place")) or named
    for end in range(named + 1, min(line.length, named + LONGEST_NAME) + 1) if len(tables) > 1 else ():
        typed = words_of(line.text(named, end))
        fitting = [each for each in tables if are_words_of(typed, each.name, declined=True)]
        if len(fitting) == 1 and len(typed) == end - named and not typed[0].isdigit() and not line.is_name(named):
            after = line.end_of(end, "a_table")
            yield Fill(after or end, Place(fitting[0].name, named > start or after is not None))


@slot()
def table_name(line: Line, start: int) -> Iterator[Fill]:
    if found := number_at(line, start):
        yield Fill(found.end, Text(str(found.value), True, line.words[start].span), costs.FREE_WORD)
    yield from (fill for fill in title(line, start) if fill.end - start <= 2)


@lru_cache(maxsize=1)
def _own_presets(_line: str) -> dict[str, str]:
    """The folders are listed once for a line, however many ways of reading it are tried."""
    return {fold(name): name for name in named_presets()}


@lru_cache(maxsize=4096)
def _shipped_preset(words: tuple[str, ...]) -> str | None:
    spellings = (words, *product(*(sorted(plain_forms(each)) for each in words)))
    return next(filter(None, (called_so(" ".join(forms)) for forms in spellings)), None)


@slot(A_WORD)
def preset(line: Line, start: int) -> Iterator[Fill]:
    """A number names one only as the last word, since `21 chips` does not."""
    if line.is_name(start) and not _shipped_preset((line.keys[start],)):
        return
    if line.words[start].number is not None and (start == 0 or start + 1 < line.length):
        return
    if line.length == 1 and line.starts_with_command:
        return
    own = {fold(name): name for name in line.state.presets}
    if not line.phrases[start]:
        own |= _own_presets(line.source)
    for end in range(start + 1, min(line.length, start + LONGEST_NAME) + 1):
        if line.is_mark(end - 1):
            return
        words = tuple(fold(word.text) for word in line.words[start:end])
        forms = plain_forms(" ".join(words))
        if name := next((own[form] for form in sorted(forms) if form in own), None) or _shipped_preset(words):
            yield Fill(end, name)


@slot()
def deck(line: Line, start: int) -> Iterator[Fill]:
    """`36`, or `36-card`."""
    if (size := line.keys[start].split()[0]).isdigit():
        yield Fill(start + 1, size, costs.FILLER)


@slot(A_NUMBER)
def blinds(line: Line, start: int) -> Iterator[Fill]:
    """`5 and 10`, `5/10`"""
    if re.fullmatch(r"\d{1,9}([/-]\d{1,9})+", line.keys[start]):
        yield Fill(start + 1, list(map(int, re.split("[/-]", line.keys[start]))))
    amounts: list[int] = []
    while found := next(numbers.count(line, start), None) if start < line.length else None:
        amounts = [*amounts, found.value.number]
        yield Fill(found.end, amounts)
        start = found.end + (found.end < line.length and line.keys[found.end] in (",", "/"))
        start = line.end_of(start, "AND", "at_place") or start


@slot()
def length(line: Line, start: int) -> Iterator[Fill]:
    """`5 hands`, or `five-hand`."""
    for fill in numbers.count(line, start):
        if end := line.end_of(fill.end, "hands_word"):
            yield fill._replace(end=end)
    number, _space, noun = line.keys[start].partition(" ")
    if lexicon().is_listed(noun, "hands_word") and (value := lexicon().value("numbers", number) or number).isdigit():
        yield Fill(start + 1, Amount(int(value[:9])))


@slot()
def a_favour(line: Line, start: int) -> Iterator[Fill]:
    if end := line.end_of(start, "a_promise"):
        yield Fill(end, Amount(1, unit=numbers.WISHES))
