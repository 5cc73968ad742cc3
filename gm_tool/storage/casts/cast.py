"""From a file to the people in it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, tee, zip_longest
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, OverLimit, Refusal
from gm_tool.core.language.text import CONTROLS, fold, shorten
from gm_tool.storage.casts.cells import is_empty, is_text, number_in
from gm_tool.storage.casts.columns import Columns, sort_columns
from gm_tool.storage.casts.csv_rows import CsvRows
from gm_tool.storage.casts.footers import Sorted, sort_rows
from gm_tool.storage.casts.header import (
    COLUMNS_BEFORE_NAMES,
    SAMPLE_ROWS,
    SEPARATORS,
    Header,
    find_header,
    missing_header,
    name_columns,
    name_in,
)
from gm_tool.storage.casts.rows import MOST_CELLS, Row, Sheet, at_row, too_many_cells
from gm_tool.storage.casts.workbook import sheets_of
from gm_tool.storage.encodings import Guess, decode
from gm_tool.storage.files import read_bytes

MOST_PROBLEMS = 10


class Member(NamedTuple):
    row: int
    name: str
    chips: int | None
    stats: dict[str, int]


class MemberReader:
    """Gathers the mistakes, to give several at once."""

    def __init__(self, file: str, header: Row, names: Sequence[int], columns: Columns) -> None:
        self.file, self.header, self.names, self.columns = file, header, names, columns
        self.problems: list[str] = []

    def read(self, rows: Sequence[Row]) -> list[Member]:
        members = [Member(row.number, self._name(row), self._chips(row), self._stats(row)) for row in rows]
        if self.problems:
            raise FileProblem("\n".join(self.problems))
        return members

    def _name(self, row: Row) -> str:
        name = name_in(row, self.names)
        if CONTROLS.search(name):
            self._complain(row, self.names[0], _("Remove the control character."))
        elif fold(name) == fold(name_in(self.header, self.names)):
            self._complain(row, self.names[0], _("This looks like a second header. Keep one table in the file."))
        if any(row.cells[self.header.width :]):
            self._complain(row, self.header.width, _("This row has more cells than the header. Check its separators."))
        return name

    def _chips(self, row: Row) -> int | None:
        column = self.columns.chips
        if column is None or is_empty(row.cell(column)):
            return None
        chips = self._number(row, column)
        if chips < 0:
            self._complain(row, column, _("{number} is too low: the least is {least}.", number=chips, least=0))
        return chips

    def _stats(self, row: Row) -> dict[str, int]:
        filled = (column for column in self.columns.stats if not is_empty(row.cell(column)))
        return {self.header.cells[column]: self._number(row, column) for column in filled}

    def _number(self, row: Row, column: int) -> int:
        cell = row.cell(column)
        number = number_in(cell)
        if number is None:
            problem = _("{word} is not plainly a whole number. Write digits alone, as in 1500.", word=shorten(cell))
            self._complain(row, column, problem)
        elif abs(number) > limits.AMOUNT:
            problem = _("That number is past the limit of {limit}.", limit=limits.AMOUNT)
            raise OverLimit(self._placed(row, column, problem))
        return number or 0

    def _placed(self, row: Row, column: int, problem: str) -> str:
        heading = shorten(self.header.cell(column))
        return _(
            "{file}, row {row}, column {column}: {problem}",
            file=self.file,
            row=row.number,
            column=f"{column + 1} ({heading})" if heading else column + 1,
            problem=problem,
        )

    def _complain(self, row: Row, column: int, problem: str) -> None:
        self.problems.append(self._placed(row, column, problem))
        if len(self.problems) == MOST_PROBLEMS:
            raise FileProblem("\n".join(self.problems))


ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_RULING = re.compile(r"[-–—=_`~:+ ]*|```\w+")


class Cast(NamedTuple):
    members: list[Member]
    header: Row
    names: list[int]
    """The columns that they came from."""
    columns: Columns
    rows: Sorted
    sheet: str | None = None
    """Its name, if the workbook has several."""
    guess: Guess | None = None


def read_cast(path: Path, encoding: str | None = None) -> Cast:
    data = read_bytes(path, limits.IMPORT_BYTES)
    if data.startswith(OLD_OFFICE):
        problem = _("{file} is an old Excel file, or has a password.", file=path)
        raise FileProblem(problem, _("Save it as .xlsx, .ods or CSV, with no password."))
    if data.startswith(ZIP):
        return _from_workbook(sheets_of(data, path), path)
    text, guess = decode(data, str(path), encoding)
    separator, header = _csv_header(text, path)
    return _cast(header.row, CsvRows(text, separator, path), str(path))._replace(guess=guess)


def _no_names(path: Path) -> FileProblem:
    return FileProblem(_("{file} has no column of names. Head one `name`, `имя` or `imię`.", file=path))


def _is_ruling(row: Row) -> bool:
    return all(map(_RULING.fullmatch, row.cells))


def _sample(rows: Iterable[Row]) -> list[Row]:
    first = (row._replace(cells=row.cells[:COLUMNS_BEFORE_NAMES]).tidied() for row in islice(rows, SAMPLE_ROWS))
    return [row for row in first if not _is_ruling(row)]


def _csv_header(text: str, path: Path) -> tuple[str, Header]:
    samples, failures = {}, []
    for separator in SEPARATORS:
        rows: list[Row] = []
        try:
            rows.extend(islice(CsvRows(text, separator, path, strict=False), SAMPLE_ROWS))
        except Refusal as refusal:
            failures.append(refusal)
        samples[separator] = _sample(rows)
    for find in (find_header, missing_header):
        if headers := [(separator, header) for separator, sample in samples.items() if (header := find(sample))]:
            return max(headers, key=lambda found: found[1].merit)
    raise failures[0] if len(failures) == len(SEPARATORS) else _no_names(path)


def _from_workbook(sheets: list[Sheet], path: Path) -> Cast:
    """The first sheet with a clear header. Failing that, the first with a vague one, or with names alone."""
    found = []
    for sheet in sorted(sheets, key=lambda sheet: sheet.is_hidden):
        first_rows, rows = tee(sheet.rows)
        sample = _sample(first_rows)
        header = find_header(sample) or missing_header(sample)
        if header and sample[-1].number > header.row.number:
            found.append((sheet._replace(rows=rows), header))
            if header.is_clear:
                break
    if not found:
        raise _no_names(path)
    sheet, header = max(found, key=lambda each: (each[1].is_clear, each[1].row.number > 0))
    if len(sheets) == 1:
        return _cast(header.row, sheet.rows, str(path))
    return _cast(header.row, sheet.rows, f"{path} ({sheet.name})")._replace(sheet=sheet.name)


def _cast(header: Row, source: Iterable[Row], file: str) -> Cast:
    header, rows = _table(header, source, file)
    names = name_columns(header, rows)
    if rows and _continues_header(header, rows[0], names):
        lower = rows.pop(0)
        header = header._replace(
            cells=[low or high for high, low in zip_longest(header.cells, lower.cells, fillvalue="")]
        )
    sorted_rows = sort_rows(header, rows, names)
    people = sorted_rows.people
    if not people:
        raise FileProblem(
            at_row(file, header.number, _("There is nobody below this header. Add a row for each person."))
        )
    _check_size(file, people[-1], len(people))
    columns = sort_columns(header, people, names)
    return Cast(MemberReader(file, header, names, columns).read(people), header, names, columns, sorted_rows)


def _table(header: Row, source: Iterable[Row], file: str) -> tuple[Row, list[Row]]:
    """The whole header, and the rows below it. The limits are checked before any cell is looked into."""
    rows, widest = [], len(header.cells)
    for seen, row in enumerate(source):
        # Repeated headers and rows with no name are nobody, but there is an end to them too.
        _check_size(file, row, seen // 2)
        if row.number == header.number:
            header = header._replace(cells=header.cells + row.tidied().cells[len(header.cells) :])
        elif row.number > header.number and not "".join(row.cells).isspace():
            rows.append(row)
            widest = max(widest, len(row.cells))
            if len(rows) * widest > MOST_CELLS:
                raise too_many_cells(file, row.number)
    return header, [row for row in map(Row.tidied, rows) if row.cells != header.cells and not _is_ruling(row)]


def _continues_header(header: Row, row: Row, names: list[int]) -> bool:
    """As when `Name` is merged over two rows, and `Stats` over the columns of several."""
    filled = [column for column, cell in enumerate(row.cells) if cell]
    is_wordy = not name_in(row, names) and all(is_text(row.cells[column]) for column in filled)
    return is_wordy and len(filled) > 1 and row.number == header.number + 1 and not all(map(header.cell, filled))


def _check_size(file: str, place: Row, people: int) -> None:
    try:
        limits.check_roster_size(people)
    except OverLimit as refusal:
        raise OverLimit(at_row(file, place.number, str(refusal))) from None
