"""Reading the people under a header, cell by cell."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.core import limits
from gm_tool.core.language import _
from gm_tool.core.refusal import FileProblem, OverLimit
from gm_tool.core.text import CONTROLS, fold, shorten
from gm_tool.storage.casts.cells import is_empty, number_in
from gm_tool.storage.casts.columns import Columns
from gm_tool.storage.casts.header import name_in
from gm_tool.storage.casts.rows import Row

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
