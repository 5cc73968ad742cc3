"""A table of the ledger: the one description that the screen, the terminal and every file format draw."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gm_tool.core.text import signed

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 12
Cell = str | int | tuple[int, ...]
"""Text, a number, or the points of a chart."""


class Column(Struct, frozen=True):
    title: str
    kind: Literal["text", "number", "change", "chart"] = "text"
    """A change is a number that is shown with its sign."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "change")

    def show(self, cell: Cell) -> str:
        if isinstance(cell, tuple):
            return sparkline(cell)
        return signed(cell) if isinstance(cell, int) and self.kind == "change" else str(cell)


class Listing(Struct, frozen=True):
    id: str
    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""
    is_grouped: bool = False
    """Whether the first column is shown only where it changes."""

    def text_rows(self) -> list[list[str]]:
        rows = [[column.show(cell) for column, cell in zip(self.columns, row, strict=True)] for row in self.rows]
        for place in range(1, len(rows) if self.is_grouped else 0):
            if self.rows[place][0] == self.rows[place - 1][0]:
                rows[place][0] = ""
        return rows


def thinned(points: Sequence[int], most: int) -> Sequence[int]:
    """At most so many points, evenly spread, with the first and the last."""
    if len(points) <= most:
        return points
    return [points[place * (len(points) - 1) // (most - 1)] for place in range(most)]


def sparkline(points: Sequence[int], width: int = CHART_WIDTH) -> str:
    """From the stack's own lowest point to its highest. One that never moved is a level line."""
    low, high, top = min(points, default=0), max(points, default=0), len(BARS) - 1
    if low == high:
        return BARS[top // 2 if high else 0] * min(len(points), width)
    return "".join(BARS[round((point - low) * top / (high - low))] for point in thinned(points, width))
