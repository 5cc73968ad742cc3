"""Which columns hold the chips and the stats. The rest stay out of the save."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.core.language import limits
from gm_tool.core.language.text import CONTROLS, fold, shorten
from gm_tool.storage.casts.cells import Kind, are_serial_numbers, is_empty, is_number, kind_of, number_in
from gm_tool.storage.casts.headings import Chips, chips_heading, is_private
from gm_tool.storage.casts.rows import Row

LONG_NUMBER = 1000
_NEVER_IN_STATS = (Kind.FRACTION, Kind.DATE, Kind.OVERSIZED, Kind.PHONE)
_DIALLED = re.compile(r"'?[+0][\d ]{8,}")


class Columns(NamedTuple):
    chips: int | None
    stats: list[int]
    skipped: list[str]
    """By heading, or by number where there is none."""


def sort_columns(header: Row, rows: Sequence[Row], names: Sequence[int]) -> Columns:
    width = min(header.width, max(len(row.cells) for row in rows))
    filled = {
        column: cells
        for column in range(width)
        if column not in names and (cells := [cell for row in rows if not is_empty(cell := row.cell(column))])
    }
    chips = _chips_column(header, filled)
    stats, skipped = [], []
    taken = set() if chips is None else {fold(header.cell(chips))}
    for column, cells in filled.items():
        heading = header.cell(column)
        if column == chips:
            continue
        if fold(heading) in taken or not _is_stat(heading, cells):
            skipped.append(shorten(heading) or str(column + 1))
        else:
            taken.add(fold(heading))
            stats.append(column)
    return Columns(chips, stats, skipped)


def _chips_column(header: Row, filled: dict[int, list[str]]) -> int | None:
    found = []
    for column, cells in filled.items():
        sureness = chips_heading(header.cell(column))
        if sureness is not None and (sureness is not Chips.LIKELY or all(map(_could_be_chips, cells))):
            found.append((sureness, column))
    return min(found)[1] if found else None


def _could_be_chips(cell: str) -> bool:
    return is_number(cell) and (number_in(cell) or 0) >= 0


def _is_stat(heading: str, cells: list[str]) -> bool:
    """A few words among its numbers leave it a stat: they are slips, which the GM must see."""
    if not re.search(r"\w", heading) or len(heading) > limits.NAME or CONTROLS.search(heading):
        return False
    kinds = Counter(map(kind_of, cells))
    if any(kinds[kind] for kind in _NEVER_IN_STATS) or 2 * kinds[Kind.TEXT] >= len(cells):
        return False
    distinct = set(cells)
    if are_serial_numbers(distinct):
        return False
    has_long_numbers = kinds[Kind.DOUBTFUL] > 0 or any((number_in(cell) or 0) >= LONG_NUMBER for cell in distinct)
    is_repeat = chips_heading(heading) is Chips.STANDARD
    return not (is_repeat or is_private(heading, has_long_numbers) or any(map(_DIALLED.fullmatch, distinct)))
