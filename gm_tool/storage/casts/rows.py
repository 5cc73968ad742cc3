"""A table's rows, from whatever kind of file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import OverLimit
from gm_tool.storage.casts.cells import tidy_cell

LONGEST_ROW = 100_000
MOST_CELLS = 1_000_000


class Row(NamedTuple):
    number: int
    """As a spreadsheet numbers it."""
    cells: list[str]
    """Up to the last one that is not empty."""
    width: int
    """With the empty cells at its end."""
    is_hidden: bool = False
    written: Sequence[str] = ()
    """The cells as they were before `tidied`, which cuts them short and joins their lines."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def tidied(self) -> "Row":
        return self._replace(cells=list(map(tidy_cell, self.cells)), written=self.cells)

    def whole_cell(self, column: int) -> str:
        return self.written[column] if column < len(self.written) else ""


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]
    """Those that hold anything, read as they are asked for."""
    is_hidden: bool = False


class Source(NamedTuple):
    """Names a place in the file as its author sees it, even if the table was turned."""

    file: str
    is_sideways: bool = False

    def at_person(self, number: int, problem: str) -> str:
        if self.is_sideways:
            return _("{file}, column {column}: {problem}", file=self.file, column=number, problem=problem)
        return at_row(self.file, number, problem)

    def at_cell(self, number: int, column: int, heading: str, problem: str) -> str:
        field = f"{column + 1} ({heading})" if heading else column + 1
        return _(
            "{file}, row {row}, column {column}: {problem}",
            file=self.file,
            row=field if self.is_sideways else number,
            column=number if self.is_sideways else field,
            problem=problem,
        )


def turned(rows: Iterable[Row], file: Path | str) -> list[Row]:
    """Each column as a row, without the titles above the table. The first row is taken for the names."""
    columns: defaultdict[int, list[str]] = defaultdict(list)
    height = width = 0
    for row in rows:
        if not columns and len(row.cells) == 1:
            continue
        height, width = row.number, max(width, len(row.cells))
        if height * width > MOST_CELLS:
            raise too_many_cells(file, row.number)
        for number, cell in enumerate(row.cells, 1):
            if cell:
                above = columns[number]
                above += [""] * (height - 1 - len(above))
                above.append(cell)
    return [Row(number, cells, height) for number, cells in sorted(columns.items())]


def at_row(file: Path | str, row: int, problem: str) -> str:
    return _("{file}, row {row}: {problem}", file=file, row=row, problem=problem)


def row_too_long(file: Path | str, row: int) -> OverLimit:
    return OverLimit(at_row(file, row, _("A row has at most {limit} characters. Shorten it.", limit=LONGEST_ROW)))


def too_many_cells(file: Path | str, row: int) -> OverLimit:
    problem = _("A cast has at most {limit} cells. Remove the columns that are no stats.", limit=MOST_CELLS)
    return OverLimit(at_row(file, row, problem))
