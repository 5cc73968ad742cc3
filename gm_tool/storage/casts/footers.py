"""Telling the rows of people from totals, footers and the like."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.core.language import limits
from gm_tool.core.language.text import fold
from gm_tool.storage.casts.cells import DATE, LINK, is_number, number_in
from gm_tool.storage.casts.header import name_in
from gm_tool.storage.casts.headings import FILLERS, vocabulary, words_of
from gm_tool.storage.casts.rows import Row

# `Max`, `Min` and `Count` are left out: they are people as often.
_TOTALS = vocabulary(
    "total totals subtotal sum average averages avg mean median maximum minimum итог итоги сумма среднее средний "
    "средняя среднем медиана максимум минимум suma średnia średnio mediana maksimum celkem összesen summe gesamt "
    "moyenne promedio"
)
_ALWAYS_TOTALS = vocabulary("итого всего разом усього всього razem łącznie ogółem")
_GROUPS = vocabulary(
    "players characters npcs pcs guests people игроки игроков персонажи персонажей гости gracze graczy postacie goście"
)
_WITH_TOTALS = (
    FILLERS
    | _GROUPS
    | vocabulary(
        "grand sub overall party team table cast chips value stats общий общая значение арифметическое фишек "
        "całkowita żetonów"
    )
)
_FOOTERS = vocabulary(
    "updated exported generated printed created edited modified prepared copyright обновлено обновлён выгружено "
    "создано сформировано составил составлено экспортировано zaktualizowano aktualizacja wygenerowano wyeksportowano "
    "sporządził"
)
_PARTICLES = vocabulary("the of van von der den de la le du del di da al ibn bin z ze из фон дер де ван ибн")
_PLAIN_FIGURE = re.compile(r"-?[0-9]+(?:[.,]([0-9]+))?")
_FOOTER_SHAPE = re.compile(
    r"^(page|стр\w*|strona)\.? \d+ ?(of|из|z|/) ?\d+|^\(?\d+ (rows?|records?|строк\w*|запис\w+|wiersz\w*)\b"
    r"|^([*#]+ |©|//)|^end of (list|report|file)"
    r"|^(notes?|source|version|примечани[ея]|источник|версия|uwag[ai]|źródło|wersja)(:|$| \d)",
    re.IGNORECASE,
)


class Sorted(NamedTuple):
    people: list[Row]
    nameless: list[Row]
    notes: list[Row]
    """Footers, and captions such as `NPCs`."""
    totals: list[Row]
    """The row of totals or averages, and all that follow it."""


def sort_rows(header: Row, rows: list[Row], names: Sequence[int]) -> Sorted:
    found = Sorted([], [], [], [])
    with_totals = _WITH_TOTALS.union(*map(words_of, header.cells))
    for place, row in enumerate(rows):
        name = name_in(row, names)
        if _is_totals(row, name, with_totals, found.people):
            if found.people:
                found.totals.extend(rows[place:])
                break
            found.notes.append(row)  # Totals may be kept at the top, where they stay in sight.
        elif not name:
            found.nameless.append(row)
        elif _is_caption(row, name):
            found.notes.append(row)
        else:
            found.people.append(row)
    found.notes.extend(_take_footer(found.people, names))
    return found


def _is_totals(row: Row, name: str, with_totals: frozenset[str], above: Sequence[Row]) -> bool:
    # The label may stand in the first column, with nothing or a count under the names.
    caption = name if name and not is_number(name) else next(filter(None, row.cells), "")
    words = [word for word in words_of(caption.partition("(")[0]) if not word.isdigit()]
    if words == ["count"]:
        return len(above) > 1 and {number_in(cell) for cell in row.cells if is_number(cell)} == {len(above)}
    if words and words[0] in _ALWAYS_TOTALS:
        return True
    if _TOTALS.isdisjoint(words):
        return False
    # `Average Joe` is someone, unless his figures are what his name says.
    return all(word in _TOTALS or word in with_totals for word in words) or _sums_up(row, above)


def _sums_up(row: Row, above: Sequence[Row]) -> bool:
    """Whether every figure of the row is the sum, or the rounded mean, of those above it."""
    fits = []
    for column, cell in enumerate(row.cells):
        numbers = [number for other in above if (number := number_in(other.cell(column))) is not None]
        if len(set(numbers)) > 1 and (plain := _PLAIN_FIGURE.fullmatch(cell)):
            figure, half_a_digit = float(cell.replace(",", ".")), 10 ** -len(plain[1] or "") / 2
            fits.append(figure == sum(numbers) or abs(figure - sum(numbers) / len(numbers)) <= half_a_digit)
    return bool(fits) and all(fits)


def _is_caption(row: Row, name: str) -> bool:
    words = words_of(name)
    return len(words) == 1 and words[0] in _GROUPS and sum(map(bool, row.cells)) == 1


def _take_footer(people: list[Row], names: Sequence[int]) -> list[Row]:
    """A last row with a name and no numbers may well be someone, so it must also read like a note."""
    last_numbered = max((place for place, row in enumerate(people) if any(map(is_number, row.cells))), default=None)
    end = len(people)
    while end > 1:
        row = people[end - 1]
        is_bare = last_numbered is None or end - 1 > last_numbered
        is_apart = last_numbered is not None and row.number - people[last_numbered].number > end - 1 - last_numbered
        name = name_in(row, names)
        is_stamp = _is_stamp(name) and (is_bare or re.search(r"[\d:]", name))
        if not (is_stamp or (is_bare and _reads_as_a_note(name, last_numbered is not None, is_apart))):
            break
        end -= 1
    footer, people[end:] = people[end:], []
    return footer


def _is_stamp(text: str) -> bool:
    return bool(_FOOTERS.intersection(words_of(text)[:2]) or _FOOTER_SHAPE.search(text))


def _reads_as_a_note(text: str, others_have_numbers: bool, is_apart: bool) -> bool:
    words = text.split()
    date = DATE.search(text)
    if LINK.search(text) or (date and date[0][0].isdigit()) or (len(text) > limits.NAME and len(words) > 5):
        return True
    lower_case = sum(word.islower() and fold(word) not in _PARTICLES for word in words)
    is_sentence = lower_case > 1 and words[-1].islower() and text.endswith((".", "!", "?"))
    if not others_have_numbers:
        return is_sentence
    return is_sentence or ": " in text or text.endswith(":") or lower_case > (1 if is_apart else 3)
