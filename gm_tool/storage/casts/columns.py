"""Which columns hold the chips and the stats, and which others were asked for. The rest stay out of the save."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import are_words_of, words_of
from gm_tool.core.language.refusal import Ambiguous, Illegal, suggestion
from gm_tool.core.language.text import CONTROLS, first_of, fold, matching, shorten
from gm_tool.storage.casts.cells import EMAIL, Kind, are_serial_numbers, is_empty, is_number, kind_of, number_in
from gm_tool.storage.casts.headings import Chips, chips_heading, heads_contacts, heads_items, heads_tables, is_private
from gm_tool.storage.casts.rows import Row

LONG_NUMBER = 1000
MOST_LISTED = 12
_NEVER_IN_STATS = (Kind.FRACTION, Kind.DATE, Kind.OVERSIZED, Kind.PHONE)
_DIALLED = re.compile(r"'?[+0][\d ]{8,}")


class Wanted(NamedTuple):
    """The columns to read beside names, chips and stats."""

    named: tuple[str, ...] = ()
    everything: bool = False


class Columns(NamedTuple):
    chips: int | None
    stats: list[int]
    items: list[int]
    table: int | None
    details: list[int]
    skipped: list[int]
    contacts: list[int]
    """Those of the skipped that are read only if named."""
    on_offer: list[int]
    """Those of the skipped that `with all` would read."""


def sort_columns(header: Row, rows: Sequence[Row], names: Sequence[int], wanted: Wanted) -> Columns:
    width = min(header.width, max(len(row.cells) for row in rows))
    filled = {
        column: cells
        for column in range(width)
        if column not in names and (cells := [cell for row in rows if not is_empty(cell := row.cell(column))])
    }
    chips = _chips_column(header, filled)
    stats, texts = [], []
    taken = set() if chips is None else {fold(header.cell(chips))}
    for column, cells in filled.items():
        heading = header.cell(column)
        if column != chips and fold(heading) not in taken and _is_fit_heading(heading):
            if _is_stat(heading, cells):
                stats.append(column)
                taken.add(fold(heading))
            else:
                texts.append(column)

    contacts = [column for column in texts if _holds_contacts(header.cell(column), filled[column])]
    named = {column for typed in wanted.named for column in _columns_called(typed, header)}
    read = [column for column in texts if column in named or (wanted.everything and column not in contacts)]
    items = [column for column in read if heads_items(header.cell(column))]
    table = next((column for column in read if heads_tables(header.cell(column))), None)
    used = {chips, *stats, *read}
    return Columns(
        chips,
        stats,
        items,
        table,
        details=[column for column in read if column not in (*items, table)],
        skipped=[column for column in filled if column not in used],
        contacts=[column for column in contacts if column not in used],
        on_offer=[column for column in texts if column not in used and column not in contacts],
    )


def _columns_called(typed: str, header: Row) -> list[int]:
    """By its heading, the start of that, or words of it in any case. `items` and `tables` do for any language."""
    headings = list(dict.fromkeys(filter(None, header.cells)))
    found = matching(typed, headings) or [each for each in headings if are_words_of(words_of(typed), each, True)]
    if len(found) > 1:
        listed = first_of(list(map(shorten, found)), MOST_LISTED)
        raise Ambiguous(_("{name} fits several columns: {columns}. Type more of it.", name=typed, columns=listed))
    for is_of_kind in (heads_items, heads_tables):
        if not found and is_of_kind(typed):
            found = list(filter(is_of_kind, headings))
    if not found:
        raise Illegal(_("The file has no column called {name}.", name=shorten(typed)), suggestion(typed, headings))
    return [column for column, heading in enumerate(header.cells) if heading in found]


def _is_fit_heading(heading: str) -> bool:
    return bool(re.search(r"\w", heading)) and len(heading) <= limits.NAME and not CONTROLS.search(heading)


def _holds_contacts(heading: str, cells: list[str]) -> bool:
    distinct = set(cells)
    if heads_tables(heading):
        return False
    if heads_contacts(heading) or is_private(heading, has_long_numbers=False) or are_serial_numbers(distinct):
        return True
    return any(kind_of(cell) is Kind.PHONE or _DIALLED.fullmatch(cell) or EMAIL.search(cell) for cell in distinct)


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
    if heads_tables(heading):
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
