"""A cast list, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gm_tool.core import limits
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, OverLimit
from gm_tool.core.text import CONTROLS, MINUS_SIGNS, fold, shorten, tidy, whole_number
from gm_tool.core.vocabulary import keyword, means
from gm_tool.storage.files import read_text

SEPARATORS = ";\t,|"
NAME_HEADINGS = (keyword("name"), keyword("character"), keyword("player"))
CHIPS_HEADING = keyword("chips")
ROWS_BEFORE_HEADER = 50
MOST_PROBLEMS = 10
_EMPTY = ("", "-", "n/a", "na", "#n/a", "null")
_LOOKS_NUMERIC = re.compile(r"[-+]?[\d\s.,']*\d[\d\s.,']*")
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


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def at_row(path: Path, row: int, problem: str) -> str:
    return _("{file}, row {row}: {problem}", file=path, row=row, problem=problem)


def read_cast(path: Path) -> Cast:
    text = read_text(path, limits.IMPORT_BYTES)
    separator, header = _find_header(text, path)
    rows: list[_Row] = []
    for row in _rows(text, separator, path):
        if row.number > header.number and row.cells != header.cells:
            rows.append(row)
            limits.check_roster_size(len(rows))
    if not rows:
        raise FileProblem(
            at_row(path, header.number, _("There is nobody below this header. Add a row for each person."))
        )
    return _Table(path, header, rows).cast()


def _rows(text: str, separator: str, path: Path, strict: bool = True) -> Iterator[_Row]:
    """The rows that hold anything, numbered as a spreadsheet numbers them."""
    # Spaces after a closing quote are harmless, but would make a strict reader give up.
    source = io.StringIO(re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE))
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict), 1
        ):
            if any(cells) and any(tidied := list(map(_cell, cells))):
                yield _Row(number, tidied)
    except csv.Error:
        if strict:
            raise FileProblem(
                at_row(path, number + 1, _("A quotation mark is out of place, or is not closed."))
            ) from None


def _cell(text: str) -> str:
    # Spreadsheets write ="007" to keep a cell as text.
    return tidy(text[2:-1] if text.startswith('="') and text.endswith('"') else text) if text else ""


def _name_columns(cells: list[str]) -> list[int]:
    found = ([n for n, cell in enumerate(cells) if means(cell.strip(":*#' "), heading)] for heading in NAME_HEADINGS)
    return next(filter(None, found), [])


def _find_header(text: str, path: Path) -> tuple[str, _Row]:
    """Of the first rows that head a column of names, the one with the most cells."""
    start = text[: limits.PRESET_BYTES]
    headers = [
        (separator, row)
        for separator in SEPARATORS
        for row in islice(_rows(start, separator, path, strict=False), ROWS_BEFORE_HEADER)
        if _name_columns(row.cells)
    ]
    if not headers:
        raise FileProblem(_("{file} has no column of names. Head one `name`, `имя` or `imię`.", file=path))
    return max(headers, key=lambda header: sum(map(bool, header[1].cells)))


def _number(cell: str) -> int | None:
    """None where it is no whole number, or reads two ways, as `1,500` does."""
    text = cell.translate(MINUS_SIGNS).replace("’", "'").removeprefix("'")
    if grouped := _GROUPED.fullmatch(text):
        digits, mark, fraction = grouped.groups()
        return whole_number(digits.replace(mark, "")) if mark in " '" or fraction or digits.count(mark) > 1 else None
    return whole_number(re.sub(r"[.,]0{1,2}$", "", text))


def _is_empty(cell: str) -> bool:
    return cell.translate(MINUS_SIGNS).lower() in _EMPTY


class _Table:
    def __init__(self, path: Path, header: _Row, rows: list[_Row]) -> None:
        self.path, self.header, self.rows = path, header, rows
        self.problems: list[str] = []

    def cast(self) -> Cast:
        names, *more_names = _name_columns(self.header.cells)
        for column in more_names:
            self._complain(self.header, column, _("Two columns have this heading. Rename one."))
        columns, skipped = self._number_columns(names)
        chips = next((column for column in columns if means(self.header.cell(column), CHIPS_HEADING)), None)
        members = [self._member(row, names, chips, columns) for row in self.rows]
        if self.problems:
            raise FileProblem("\n".join(self.problems))
        return Cast(members, [self.header.cell(column) for column in columns if column != chips], skipped)

    def _complain(self, row: _Row, column: int, problem: str) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            heading = shorten(self.header.cell(column))
            place = f"{column + 1} ({heading})" if heading else column + 1
            self.problems.append(
                _(
                    "{file}, row {row}, column {column}: {problem}",
                    file=self.path,
                    row=row.number,
                    column=place,
                    problem=problem,
                )
            )

    def _number_columns(self, names: int) -> tuple[list[int], list[str]]:
        columns: dict[str, int] = {}
        skipped = []
        for column, heading in enumerate(self.header.cells):
            filled = [cell for row in self.rows if not _is_empty(cell := row.cell(column))]
            numbers = sum(bool(_LOOKS_NUMERIC.fullmatch(cell.translate(MINUS_SIGNS))) for cell in filled)
            is_chips = means(heading, CHIPS_HEADING)
            key = CHIPS_HEADING if is_chips else fold(heading)
            if column == names or not filled:
                continue
            if not re.search(r"\w", heading) or (2 * numbers < len(filled) and not is_chips):
                skipped.append(shorten(heading) or str(column + 1))
            elif key in columns:
                self._complain(self.header, column, _("Two columns have this heading. Rename one."))
            elif len(heading) > limits.NAME or CONTROLS.search(heading):
                self._complain(
                    self.header,
                    column,
                    _("A key is a word of at most {limit} characters.", limit=limits.NAME),
                )
            else:
                columns[key] = column
        return list(columns.values()), skipped

    def _member(self, row: _Row, names: int, chips: int | None, columns: list[int]) -> Member:
        name = row.cell(names)
        if not name:
            self._complain(row, names, _("The name is missing. Fill it in, or clear the row."))
        elif CONTROLS.search(name):
            self._complain(row, names, _("Remove the control character."))
        if any(row.cells[len(self.header.cells) :]):
            self._complain(
                row,
                len(self.header.cells),
                _("This row has more cells than the header. Check its separators."),
            )
        numbers = {column: self._read(row, column) for column in columns if not _is_empty(row.cell(column))}
        stack = None if chips is None else numbers.pop(chips, None)
        if chips is not None and (stack or 0) < 0:
            self._complain(row, chips, _("{number} is too low: the least is {least}.", number=stack, least=0))
        return Member(row.number, name, stack, {self.header.cell(column): value for column, value in numbers.items()})

    def _read(self, row: _Row, column: int) -> int:
        number = _number(row.cell(column))
        if number is None:
            problem = _(
                "{word} is not plainly a whole number. Write digits alone, as in 1500.",
                word=shorten(row.cell(column)),
            )
            self._complain(row, column, problem)
        elif abs(number) > limits.AMOUNT:
            raise OverLimit(
                at_row(self.path, row.number, _("That number is past the limit of {limit}.", limit=limits.AMOUNT))
            )
        return number or 0
