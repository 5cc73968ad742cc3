"""Finding the header of a table, and the columns of names under it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gm_tool.core.language.text import fold
from gm_tool.storage.casts.cells import are_serial_numbers, could_be_a_name, is_empty, is_error, is_number, is_text
from gm_tool.storage.casts.headings import NameHeading, Part, Rank, chips_heading, label, name_heading, words_of
from gm_tool.storage.casts.rows import Row

ROWS_BEFORE_HEADER = 50
SAMPLE_ROWS = ROWS_BEFORE_HEADER + 10
COLUMNS_BEFORE_NAMES = 200
SEPARATORS = ";\t,|"
PLAIN_WORDS_FOR_SURNAMES = {"prenom": "nom", "vorname": "name"}
"""Beside the French or German for a first name, their plain word for a name is the last."""


class Header(NamedTuple):
    row: Row
    """If the file has none, one is made up, with the number 0."""
    merit: tuple[int, ...]
    """To choose between rows, and between ways of splitting them."""

    @property
    def is_clear(self) -> bool:
        return bool(self.merit[0])


def find_header(sample: Sequence[Row]) -> Header | None:
    """The likeliest of the first rows that head a column of names. Titles and people mention such words too."""
    found = (_as_header(row, sample[place + 1 :], place) for place, row in enumerate(sample[:ROWS_BEFORE_HEADER]))
    return max(filter(None, found), key=lambda header: header.merit, default=None)


def _name_headings(row: Row) -> dict[int, NameHeading]:
    found = enumerate(map(name_heading, row.cells[:COLUMNS_BEFORE_NAMES]))
    headings = {column: heading for column, heading in found if heading}
    labels = {label(row.cell(column)): column for column in headings}
    for first, last in PLAIN_WORDS_FOR_SURNAMES.items():
        if first in labels and last in labels:
            headings[labels[last]] = headings[labels[last]]._replace(part=Part.LAST, may_be_first=False)
    return headings


def _as_header(row: Row, below: Sequence[Row], place: int) -> Header | None:
    headings = _name_headings(row)
    if not headings:
        return None
    filled = [cell for cell in row.cells[:COLUMNS_BEFORE_NAMES] if cell]
    has_numbers, is_wide = any(map(is_number, filled)), len(filled) > 1
    best = min(heading.rank for heading in headings.values())
    is_standard = any(heading.is_standard for heading in headings.values())
    if not is_standard and (
        (has_numbers and len(filled) < 3) or not (is_wide or _heads_a_list(row, below, place, best))
    ):
        return None
    # What comes again in its column is a value there, as `NPC` is under `Type`.
    is_value = all(
        any(other.cell(column) == row.cell(column) and other.cells != row.cells for other in below)
        for column in headings
    )
    has_chips = any(chips_heading(cell) is not None for cell in filled)
    if has_numbers or (is_value and best is not Rank.NAME and not has_chips):
        sureness = 0
    elif is_standard:
        sureness = 2
    else:
        sureness = int(best < Rank.MENTIONS_SOMEONE or has_chips)
    fits = is_wide and 2 * sum(other.width > 1 and len(other.cells) <= row.width for other in below) > len(below)
    return Header(row, (sureness > 0, fits, sureness, is_wide, sum(not is_number(cell) for cell in filled)))


def _heads_a_list(row: Row, below: Sequence[Row], place: int, rank: Rank) -> bool:
    """A lone cell such as `Our NPCs`, as against someone called `Player 2` or `The Man with No Name`."""
    cell = row.cells[-1]
    is_set_apart = cell.endswith((":", "?")) or (bool(below) and below[0].number > row.number + 1)
    is_plain = rank <= Rank.PLAYER or len(words_of(cell)) == 1
    is_list = 2 * sum(_is_single(other) for other in below) > len(below)
    if place > 0:
        return is_list and rank is Rank.CHARACTER_NAME
    return is_list and (is_plain or is_set_apart or rank is Rank.MENTIONS_CHARACTER_NAME)


def _is_single(row: Row) -> bool:
    """One cell, which no other separator would split."""
    return sum(map(bool, row.cells)) == 1 and set(SEPARATORS).isdisjoint(row.written[-1].strip())


def missing_header(sample: Sequence[Row]) -> Header | None:
    """For names alone, names with one number each, and a table with an empty corner."""
    if not sample:
        return None
    first, width = sample[0], max(row.width for row in sample)
    used = [column for column in range(min(width, COLUMNS_BEFORE_NAMES)) if any(row.cell(column) for row in sample)]
    if not used or not _holds_names(row.cell(used[0]) for row in sample):
        return None
    names = [*[""] * used[0], "name"]
    if len(used) == 1 and 2 * sum(map(_is_single, sample)) > len(sample):
        return Header(Row(0, names, width), (False,))
    if len(used) == 2 and is_number(first.cell(used[1])) and all(_is_stack(row.cell(used[1])) for row in sample):
        numbers = [cell for row in sample if is_number(cell := row.cell(used[1]))]
        heading = "" if are_serial_numbers(numbers) else "chips"
        return Header(Row(0, [*names, *[""] * (used[1] - used[0] - 1), heading], width), (False,))
    if len(used) > 1 and not first.cell(used[0]) and all(is_text(cell) for cell in first.cells if cell):
        return Header(first._replace(cells=names + first.cells[len(names) :]), (False,))
    return None


def _is_stack(cell: str) -> bool:
    return is_number(cell) or is_empty(cell)


def _holds_names(column: Iterable[str]) -> bool:
    """Not ids, links, or a few words over and over such as `yes` and `no`."""
    cells = [cell for cell in column if cell]
    names = {fold(cell) for cell in cells if could_be_a_name(cell)} - {"yes", "no", "true", "false", "x", "да", "нет"}
    return 2 * len(names) > len(cells)


def name_columns(header: Row, rows: Sequence[Row]) -> list[int]:
    """One column, or those of a first and a last name."""
    headings = _name_headings(header)
    choices = [_with_last_name(column, headings) for column in headings]
    choices.sort(key=lambda choice: (choice[0], -len(choice[1]), not headings[choice[1][0]].is_standard))
    sample = rows[:SAMPLE_ROWS]
    fitting = (columns for _rank, columns in choices if _holds_names(name_in(row, columns) for row in sample))
    return next(fitting, choices[0][1])


def _with_last_name(column: int, headings: dict[int, NameHeading]) -> tuple[Rank, list[int]]:
    own = headings[column]
    lasts = [other for other, heading in headings.items() if heading.part is Part.LAST and heading.owner == own.owner]
    # Beside `Surname`, a bare `Name` is the first name, unless another column says that it is.
    has_first = any(each.part is Part.FIRST and each.owner == own.owner for each in headings.values())
    if lasts and (own.part is Part.FIRST or (own.may_be_first and not has_first)):
        # First and last names that are not said to be a character's are usually the player's.
        rank = own.rank if own.owner else max(own.rank, Rank.QUALIFIED_NAME)
        return rank, [column, min(lasts, key=lambda other: abs(other - column))]
    if own.part in (Part.MIDDLE, Part.LAST):
        return max(own.rank, Rank.MENTIONS_NAME), [column]
    return own.rank, [column]


def name_in(row: Row, columns: Sequence[int]) -> str:
    cells = (row.cell(column) for column in columns)
    return " ".join(cell for cell in cells if cell.lower() not in ("", "-", "–", "—", "n/a") and not is_error(cell))


def with_names_first(rows: list[Row]) -> list[Row]:
    """For a turned table, whose corner may be empty or say `Stat`: its first column has the names all the same."""
    if not rows or _name_headings(rows[0].tidied()):
        return rows
    first = min(next(column for column, cell in enumerate(row.cells) if cell) for row in rows)
    return [rows[0]._replace(cells=[*[""] * first, "name", *rows[0].cells[first + 1 :]]), *rows[1:]]
