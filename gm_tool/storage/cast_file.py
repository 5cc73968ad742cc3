"""A cast list, as a spreadsheet saves it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gm_tool.core import limits
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, OverLimit, Refusal
from gm_tool.core.text import CONTROLS, MINUS_SIGNS, fold, shorten, tidy, whole_number
from gm_tool.storage.csv_rows import Row, Rows, at_row
from gm_tool.storage.files import read_text

SEPARATORS = ";\t,|"
ROWS_BEFORE_HEADER = 50
COLUMNS_BEFORE_NAMES = 200
MOST_CELLS = 1_000_000
MOST_PROBLEMS = 10
# No name or number is this long, so the rest of a cell is never looked at.
KEPT_OF_A_CELL = 200


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(fold, listed.split(", ")))


# These belong to the file's format, not to the user's language. A character's name outranks their player's.
NAME_HEADINGS = (
    _words("character name, имя персонажа, imię postaci, nazwa postaci"),
    _words("name, names, full name, имя, имена, фио, imię, imiona, imię i nazwisko, nazwa"),
    _words("character, персонаж, postać"),
    _words("player, player name, игрок, имя игрока, gracz, imię gracza"),
)
CHIPS_HEADINGS = _words("chips, фишки, żetony")
SUM_LABELS = _words("total, totals, sum, grand total, итого, итог, всего, razem, suma, łącznie, ogółem")
_EMPTY = _words("-, --, n/a, na, null, none, н/д, b/d")
# Dates and most telephone numbers are not like this, so their columns count as text.
_LOOKS_NUMERIC = re.compile(r"[-+(]? ?(\d+([ '.,]\d{3})*([.,]\d+)?|[.,]\d+)(e[-+]?\d+)?[-)]?", re.IGNORECASE)
_RULING = re.compile(r"[-–—=_`~:+ ]*")
_SCIENTIFIC = re.compile(r"([-+]?\d)[.,](\d+)e\+?(\d{1,2})", re.IGNORECASE)
_GROUPED = re.compile(r"([-+]?\d{1,3}(?:([ '.,])\d{3})(?:\2\d{3})*)((?!\2)[.,]0+)?")


class Member(NamedTuple):
    row: int
    name: str
    chips: int | None
    stats: dict[str, int]


class Cast(NamedTuple):
    members: list[Member]
    stats: list[str]
    skipped: list[str]
    """Columns that hold text, or have no heading."""
    sum_row: int | None
    """The last row, if it adds up the others and so is nobody."""


def read_cast(path: Path) -> Cast:
    text = read_text(path, limits.IMPORT_BYTES)
    separator, header = _find_header(text, path)
    rows = _rows_below(header, Rows(text, separator, path), path)
    names = _name_columns(header.cells)[0]
    sum_row = rows.pop().number if len(rows) > 1 and _label(rows[-1].cell(names)) in SUM_LABELS else None
    if not rows:
        problem = _("There is nobody below this header. Add a row for each person.")
        raise FileProblem(at_row(path, header.number, problem))
    _check_size(path, rows[-1], len(rows))
    return _Table(path, header, rows).cast(sum_row)


def _rows_below(header: Row, source: Rows, path: Path) -> list[Row]:
    """The limits are checked before any cell is looked into."""
    rows, widest = [], len(header.cells)
    for seen, row in enumerate(source):
        # Repeated headers are nobody, but there is an end to them too.
        _check_size(path, row, seen // 2)
        if row.number > header.number and row.cells != header.cells and not "".join(row.cells).isspace():
            rows.append(row)
            widest = max(widest, len(row.cells))
            if len(rows) * widest > MOST_CELLS:
                problem = _("A cast has at most {limit} cells. Remove the columns that are no stats.", limit=MOST_CELLS)
                raise OverLimit(at_row(path, row.number, problem))
            _check_size(path, row, len(rows) - 1)  # The last may be a row of sums.
    return [
        row for row in map(_tidied, rows) if row.cells != header.cells and not all(map(_RULING.fullmatch, row.cells))
    ]


def _check_size(path: Path, place: Row, people: int) -> None:
    try:
        limits.check_roster_size(people)
    except OverLimit as refusal:
        raise OverLimit(at_row(path, place.number, str(refusal))) from None


def _cell(text: str) -> str:
    if text.isascii() and text.isalnum():
        return text[:KEPT_OF_A_CELL]
    # Spreadsheets write ="007" to keep a cell as text.
    return tidy((text[2:-1] if text.startswith('="') and text.endswith('"') else text).strip()[:KEPT_OF_A_CELL])


def _tidied(row: Row) -> Row:
    return row._replace(cells=list(map(_cell, row.cells)))


def _label(cell: str) -> str:
    return fold(cell.strip(":*#' ").replace("_", " "))


def _name_columns(cells: Sequence[str]) -> list[int]:
    labels = [_label(_cell(cell)) for cell in cells[:COLUMNS_BEFORE_NAMES]]
    found = ([column for column, label in enumerate(labels) if label in headings] for headings in NAME_HEADINGS)
    return next(filter(None, found), [])


def _find_header(text: str, path: Path) -> tuple[str, Row]:
    """Of the first rows that head a column of names, the one with the most words, less its numbers."""
    headers, failures = [], []
    for separator in SEPARATORS:
        try:
            for row in islice(Rows(text, separator, path, strict=False), ROWS_BEFORE_HEADER):
                if _name_columns(row.cells):
                    headers.append((separator, row))
        except Refusal as refusal:
            failures.append(refusal)
    if not headers:
        if len(failures) == len(SEPARATORS):
            raise failures[0]
        raise FileProblem(_("{file} has no column of names. Head one `name`, `имя` or `imię`.", file=path))
    separator, row = max(headers, key=lambda header: _wordiness(header[1]))
    return separator, _tidied(row)


def _wordiness(row: Row) -> tuple[bool, int]:
    filled = [cell for cell in map(_cell, row.cells[:COLUMNS_BEFORE_NAMES]) if cell]
    return len(filled) > 1, sum(not _looks_numeric(cell) for cell in filled)


def _as_digits(cell: str) -> str:
    return cell.translate(MINUS_SIGNS).replace("’", "'").removeprefix("'")


@lru_cache(maxsize=4096)
def _looks_numeric(cell: str) -> bool:
    return bool(_LOOKS_NUMERIC.fullmatch(_as_digits(cell)))


@lru_cache(maxsize=4096)
def _number(cell: str) -> int | None:
    """None where it is no whole number, or reads two ways, as `1,500` does."""
    text = _as_digits(cell)
    if grouped := _GROUPED.fullmatch(text):
        digits, mark, fraction = grouped.groups()
        return whole_number(digits.replace(mark, "")) if mark in " '" or fraction or digits.count(mark) > 1 else None
    if scientific := _SCIENTIFIC.fullmatch(text):
        # 1.5E+03 may have been rounded from 1,520. 1.500E+03 has all its digits.
        first, decimals, places = scientific[1], scientific[2], int(scientific[3])
        is_exact = len(decimals) >= places and not decimals[places:].strip("0")
        return whole_number(first + decimals[:places]) if is_exact else None
    return whole_number(re.sub(r"[.,]0+$", "", text))


@lru_cache(maxsize=4096)
def _is_empty(cell: str) -> bool:
    return not cell or cell.translate(MINUS_SIGNS).lower() in _EMPTY


class _Table:
    def __init__(self, path: Path, header: Row, rows: list[Row]) -> None:
        self.path, self.header, self.rows = path, header, rows
        self.problems: list[str] = []

    def cast(self, sum_row: int | None) -> Cast:
        names, *more_names = _name_columns(self.header.cells)
        for column in more_names:
            self._complain(self.header, column, _("Two columns have this heading. Rename one."))
        columns, skipped = self._number_columns(names)
        chips = next((column for column in columns if _label(self.header.cell(column)) in CHIPS_HEADINGS), None)
        members = [self._member(row, names, chips, columns) for row in self.rows]
        if self.problems:
            raise FileProblem("\n".join(self.problems))
        return Cast(members, [self.header.cell(column) for column in columns if column != chips], skipped, sum_row)

    def _placed(self, row: Row, column: int, problem: str) -> str:
        heading = shorten(self.header.cell(column))
        return _(
            "{file}, row {row}, column {column}: {problem}",
            file=self.path,
            row=row.number,
            column=f"{column + 1} ({heading})" if heading else column + 1,
            problem=problem,
        )

    def _complain(self, row: Row, column: int, problem: str) -> None:
        self.problems.append(self._placed(row, column, problem))
        if len(self.problems) == MOST_PROBLEMS:
            raise FileProblem("\n".join(self.problems))

    def _number_columns(self, names: int) -> tuple[list[int], list[str]]:
        columns: dict[str, int] = {}
        skipped = []
        for column in range(min(self.header.width, max(len(row.cells) for row in self.rows))):
            heading = self.header.cell(column)
            filled = [cell for row in self.rows if not _is_empty(cell := row.cell(column))]
            is_chips = _label(heading) in CHIPS_HEADINGS
            key = "chips" if is_chips else fold(heading)
            if column == names or not filled:
                continue
            if not re.search(r"\w", heading) or (2 * sum(map(_looks_numeric, filled)) < len(filled) and not is_chips):
                skipped.append(shorten(heading) or str(column + 1))
            elif key in columns:
                self._complain(self.header, column, _("Two columns have this heading. Rename one."))
            elif len(heading) > limits.NAME or CONTROLS.search(heading):
                self._complain(
                    self.header, column, _("A key is a word of at most {limit} characters.", limit=limits.NAME)
                )
            else:
                columns[key] = column
        return list(columns.values()), skipped

    def _member(self, row: Row, names: int, chips: int | None, columns: list[int]) -> Member:
        name = row.cell(names)
        if not name:
            self._complain(row, names, _("The name is missing. Fill it in, or clear the row."))
        elif CONTROLS.search(name):
            self._complain(row, names, _("Remove the control character."))
        elif fold(name) == fold(self.header.cell(names)):
            self._complain(row, names, _("This looks like a second header. Keep one table in the file."))
        if any(row.cells[self.header.width :]):
            self._complain(row, self.header.width, _("This row has more cells than the header. Check its separators."))
        numbers = {column: self._read(row, column) for column in columns if not _is_empty(row.cell(column))}
        stack = None if chips is None else numbers.pop(chips, None)
        if chips is not None and (stack or 0) < 0:
            self._complain(row, chips, _("{number} is too low: the least is {least}.", number=stack, least=0))
        return Member(row.number, name, stack, {self.header.cells[column]: value for column, value in numbers.items()})

    def _read(self, row: Row, column: int) -> int:
        cell = row.cell(column)
        number = _number(cell)
        if number is None:
            problem = _("{word} is not plainly a whole number. Write digits alone, as in 1500.", word=shorten(cell))
            self._complain(row, column, problem)
        elif abs(number) > limits.AMOUNT:
            raise OverLimit(
                self._placed(row, column, _("That number is past the limit of {limit}.", limit=limits.AMOUNT))
            )
        return number or 0
