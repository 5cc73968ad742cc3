"""From a file to the people in it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, tee, zip_longest
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, OverLimit, Refusal
from gm_tool.core.language.text import CONTROLS, fold, shorten, tidy
from gm_tool.core.people.names import LONGEST_THING
from gm_tool.storage.casts.cells import is_empty, is_error, is_text, number_in
from gm_tool.storage.casts.columns import Columns, Wanted, sort_columns
from gm_tool.storage.casts.csv_rows import CsvRows
from gm_tool.storage.casts.footers import Sorted, sort_rows
from gm_tool.storage.casts.header import (
    COLUMNS_BEFORE_NAMES,
    SAMPLE_ROWS,
    SEPARATORS,
    find_header,
    missing_header,
    name_columns,
    name_in,
    with_names_first,
)
from gm_tool.storage.casts.headings import is_usual_stat
from gm_tool.storage.casts.rows import MOST_CELLS, Row, Sheet, Source, at_row, too_many_cells, turned
from gm_tool.storage.casts.workbook import sheets_of
from gm_tool.storage.encodings import Guess, decode
from gm_tool.storage.files import read_bytes

MOST_PROBLEMS = 10
# A comma in brackets or between digits parts nothing: `ring (old, gold)`, `1,5 m of rope`.
_ITEM = re.compile(r"(?:\([^()\n]*\)|(?<=\d),(?=\d)|[^,;\n])+")


class Member(NamedTuple):
    row: int
    name: str
    chips: int | None
    stats: dict[str, int]
    items: tuple[str, ...]
    table: str
    details: dict[str, str]


class MemberReader:
    """Gathers the mistakes, to give several at once."""

    def __init__(self, source: Source, header: Row, names: Sequence[int], columns: Columns) -> None:
        self.source, self.header, self.names, self.columns = source, header, names, columns
        self.problems: list[str] = []
        # A workbook stores a repeated text once, so a small file can hold far more than its size.
        self._room = limits.IMPORT_BYTES

    def read(self, rows: Sequence[Row]) -> list[Member]:
        members = list(map(self._member, rows))
        if self.problems:
            raise FileProblem("\n".join(self.problems))
        return members

    def _member(self, row: Row) -> Member:
        name, chips, stats = self._name(row), self._chips(row), self._stats(row)
        table = "" if self.columns.table is None else tidy(self._text(row, self.columns.table))
        return Member(row.number, name, chips, stats, self._items(row), table, self._details(row))

    def _items(self, row: Row) -> tuple[str, ...]:
        items = []
        for column in self.columns.items:
            listed = [tidy(item) for item in _ITEM.findall(self._text(row, column))]
            if any(len(item) > LONGEST_THING for item in listed):
                problem = _("An item has at most {limit} characters. Part them with commas.", limit=LONGEST_THING)
                self._complain(row, column, problem)
            items += [item for item in listed if not is_empty(item)]
        return tuple(items)

    def _details(self, row: Row) -> dict[str, str]:
        texts = {self.header.cells[column]: tidy(self._text(row, column)) for column in self.columns.details}
        return {key: shorten(text, limits.LINE) for key, text in texts.items() if text}

    def _text(self, row: Row, column: int) -> str:
        if is_empty(row.cell(column)) or is_error(row.cell(column)):
            return ""
        text = row.whole_cell(column)
        self._room -= len(text)
        if self._room < 0:
            problem = _("The texts come to over {limit} characters. Name fewer columns.", limit=limits.IMPORT_BYTES)
            raise OverLimit(self._placed(row, column, problem))
        return CONTROLS.sub(" ", text)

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
        return self.source.at_cell(row.number, column, shorten(self.header.cell(column)), problem)

    def _complain(self, row: Row, column: int, problem: str) -> None:
        self.problems.append(self._placed(row, column, problem))
        if len(self.problems) == MOST_PROBLEMS:
            raise FileProblem("\n".join(self.problems))


ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_RULING = re.compile(r"[-–—=_`~:+ ]*|```\w+")


class Request(NamedTuple):
    """How the GM asked for the file to be read."""

    encoding: str | None = None
    wanted: Wanted = Wanted()
    is_sideways: bool = False


class Cast(NamedTuple):
    members: list[Member]
    source: Source
    header: Row
    columns: Columns
    rows: Sorted
    sheet: str | None = None
    """Its name, if the workbook has several."""
    guess: Guess | None = None


class LooksSideways(FileProblem):
    """A file that cannot be read as it stands, and has stats where the people should be."""


AS_IT_STANDS = Request()


def read_cast(path: Path, request: Request = AS_IT_STANDS) -> Cast:
    data = read_bytes(path, limits.IMPORT_BYTES)
    if data.startswith(OLD_OFFICE):
        problem = _("{file} is an old Excel file, or has a password.", file=path)
        raise FileProblem(problem, _("Save it as .xlsx, .ods or CSV, with no password."))
    if data.startswith(ZIP):
        return _from_workbook(sheets_of(data, path), path, request)
    text, guess = decode(data, str(path), request.encoding)
    try:
        return _from_csv(text, path, request)._replace(guess=guess)
    except FileProblem as problem:
        if guess is None:
            raise
        cure = _("If that is wrong, name another: `import FILE encoding NAME`.")
        raise type(problem)(str(problem), guess.remark(path.name), cure) from None


def looks_sideways(names: Iterable[str]) -> bool:
    """Someone may well be called Luck, so it takes two such names, or one of very few."""
    are_stats = list(map(is_usual_stat, names))
    return sum(are_stats) >= 2 or (any(are_stats) and len(are_stats) <= 3)


def _no_names(path: Path, samples: Iterable[list[Row]]) -> FileProblem:
    is_sideways = any(looks_sideways(row.cell(0) for row in sample) for sample in samples)
    kind = LooksSideways if is_sideways else FileProblem
    return kind(_("{file} has no column of names. Head one `name`, `имя` or `imię`.", file=path))


def _is_ruling(row: Row) -> bool:
    return all(map(_RULING.fullmatch, row.cells))


def _sample(rows: Iterable[Row]) -> list[Row]:
    first = (row._replace(cells=row.cells[:COLUMNS_BEFORE_NAMES]).tidied() for row in islice(rows, SAMPLE_ROWS))
    return [row for row in first if not _is_ruling(row)]


def _first_rows(text: str, path: Path) -> dict[str, list[Row]]:
    """As each separator would split them."""
    found, failures = {}, []
    for separator in SEPARATORS:
        rows: list[Row] = []
        try:
            rows.extend(islice(CsvRows(text, separator, path, strict=False), SAMPLE_ROWS))
        except Refusal as refusal:
            failures.append(refusal)
        found[separator] = rows
    if len(failures) == len(SEPARATORS) and not any(find_header(_sample(rows)) for rows in found.values()):
        raise failures[0]
    return found


def _from_csv(text: str, path: Path, request: Request) -> Cast:
    first_rows = _first_rows(text, path)
    if request.is_sideways:
        separator = max(first_rows, key=lambda each: sum(len(row.cells) > 1 for row in first_rows[each]))
        return _from_workbook([Sheet("", iter(CsvRows(text, separator, path)))], path, request)
    samples = {separator: _sample(rows) for separator, rows in first_rows.items()}
    for find in (find_header, missing_header):
        if headers := [(separator, header) for separator, sample in samples.items() if (header := find(sample))]:
            separator, header = max(headers, key=lambda found: found[1].merit)
            return _cast(header.row, CsvRows(text, separator, path), Source(str(path)), request.wanted)
    raise _no_names(path, samples.values())


def _from_workbook(sheets: list[Sheet], path: Path, request: Request) -> Cast:
    """The first sheet with a clear header. Failing that, the first with a vague one, or with names alone."""
    found, samples = [], []
    for sheet in sorted(sheets, key=lambda sheet: sheet.is_hidden):
        first_rows, rows = tee(with_names_first(turned(sheet.rows, path)) if request.is_sideways else sheet.rows)
        samples.append(sample := _sample(first_rows))
        if header := find_header(sample) or missing_header(sample):
            has_people = sample[-1].number > header.row.number
            merit = (has_people, header.is_clear, header.row.number > 0)
            found.append((merit, sheet._replace(rows=rows), header))
            if all(merit):
                break
    if not found:
        raise _no_names(path, samples)
    _merit, sheet, header = max(found, key=lambda each: each[0])
    name = sheet.name if len(sheets) > 1 else None
    source = Source(str(path) if name is None else f"{path} ({name})", request.is_sideways)
    return _cast(header.row, sheet.rows, source, request.wanted)._replace(sheet=name)


def _cast(header: Row, all_rows: Iterable[Row], source: Source, wanted: Wanted) -> Cast:
    header, rows = _table(header, all_rows, source.file)
    names = name_columns(header, rows)
    if rows and _continues_header(header, rows[0], names):
        lower = rows.pop(0)
        header = header._replace(
            cells=[low or high for high, low in zip_longest(header.cells, lower.cells, fillvalue="")]
        )
    sorted_rows = sort_rows(header, rows, names)
    people = sorted_rows.people
    if not people and source.is_sideways:
        problem = _("There is nobody beside it. Add a column for each person.")
        raise FileProblem(source.at_person(header.number, problem))
    if not people:
        problem = _("There is nobody below this header. Add a row for each person.")
        raise FileProblem(source.at_person(header.number, problem))
    _check_size(source.file, people[-1], len(people))
    columns = sort_columns(header, people, names, wanted)
    try:
        members = MemberReader(source, header, names, columns).read(people)
    except FileProblem as mistakes:
        if looks_sideways(name_in(row, names) for row in people):
            raise LooksSideways(str(mistakes)) from None
        raise
    return Cast(members, source, header, columns, sorted_rows)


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
