"""A table's rows, from whatever kind of file."""

from collections.abc import Iterator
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

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def tidied(self) -> "Row":
        return self._replace(cells=list(map(tidy_cell, self.cells)))


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]
    """Those that hold anything, read as they are asked for."""
    is_hidden: bool = False


def at_row(file: Path | str, row: int, problem: str) -> str:
    return _("{file}, row {row}: {problem}", file=file, row=row, problem=problem)


def row_too_long(file: Path | str, row: int) -> OverLimit:
    return OverLimit(at_row(file, row, _("A row has at most {limit} characters. Shorten it.", limit=LONGEST_ROW)))


def too_many_cells(file: Path | str, row: int) -> OverLimit:
    problem = _("A cast has at most {limit} cells. Remove the columns that are no stats.", limit=MOST_CELLS)
    return OverLimit(at_row(file, row, problem))
