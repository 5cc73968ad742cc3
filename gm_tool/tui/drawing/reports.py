"""Verdicts, odds, and the cards in the middle of the table."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import shorten
from gm_tool.core.model.report import Grid, Report, Row, percent
from gm_tool.session.views.view import TableView
from gm_tool.tui.drawing.cards import PICTURE_HEIGHT, inline, pictures
from gm_tool.tui.drawing.text import (
    ACCENT,
    BLANK,
    MUTED,
    STRONG,
    beside,
    columns,
    fitted,
    prose,
    styled,
    width_of,
    wrapped,
)

LONGEST_LABEL = 24
LEAST_FOR_TEXT = 24
BAR_WIDTH = 10


def bar(share: float, width: int = BAR_WIDTH) -> Content:
    filled = round(min(share, 1) * width)
    return Content.assemble(("█" * filled, "$primary"), ("░" * (width - filled), "$border-muted"))


def report_lines(reports: Sequence[Report], width: int, height: int) -> Iterator[Content]:
    """What was decided comes first, since the working below it may have to be scrolled to."""
    headlines = [line for report in reports for line in wrapped(styled(report.headline, ACCENT), width)]
    yield from headlines
    for report in reports:
        notes = [line for note in report.notes for line in wrapped(prose(note, keep_marks=True), width)]
        yield from row_lines(report.rows, width, height - len(headlines) - len(notes))
        for grid in report.grids:
            yield from grid_lines(grid, width)
        yield from notes


def row_lines(rows: Sequence[Row], width: int, height: int = 0) -> list[Content]:
    """In the roomiest form that fits `height`."""
    with_cards = sum(bool(row.cards) for row in rows)
    if with_cards and len(rows) + with_cards * (PICTURE_HEIGHT - 1) <= height:
        return list(_with_pictures(rows, width))
    half = (len(rows) + 1) // 2
    if len(rows) > height > 0 and all(row.share is not None and not row.text for row in rows):
        paired = beside(_leads(rows[:half]), _leads(rows[half:]), gap=2)
        if width_of(paired) <= width:
            return paired
    return [line for row, lead in zip(rows, _leads(rows), strict=True) for line in _with_text(row, lead, width)]


def _label(row: Row) -> Content:
    return styled(shorten(row.label, LONGEST_LABEL), STRONG if row.strong else "")


def _chance(row: Row) -> Content:
    return BLANK if row.share is None else Content.assemble(bar(row.share), f"{percent(row.share):>7}")


def _leads(rows: Sequence[Row]) -> list[Content]:
    return columns([_label(row), inline(row.cards), _chance(row)] for row in rows)


def _with_text(row: Row, lead: Content, width: int) -> Iterator[Content]:
    text = styled(row.text, STRONG if row.strong else "")
    if width - lead.cell_length - 2 >= min(LEAST_FOR_TEXT, text.cell_length):
        yield from wrapped(text, width, lead.pad_right(2) if lead else lead)
    else:
        yield lead
        if text:
            yield from wrapped(text, width, "  ")


def _with_pictures(rows: Sequence[Row], width: int) -> Iterator[Content]:
    labels = width_of(map(_label, rows))
    drawn = [pictures(row.cards) for row in rows]
    cards = max(map(width_of, drawn))
    for row, picture in zip(rows, drawn, strict=True):
        top = [BLANK] if picture else []
        text = [*filter(None, [_chance(row)]), *wrapped(row.text, width - labels - cards - 4)]
        padded = [fitted(line, cards) for line in picture or [BLANK]]
        yield from beside([*top, fitted(_label(row), labels)], padded, [*top, *text], gap=2)


def grid_lines(grid: Grid, width: int) -> Iterator[Content]:
    yield BLANK
    yield from wrapped(styled(grid.title, STRONG), width)
    yield from wrapped(styled(grid.corner, MUTED), width)
    head = [BLANK, *(styled(column, MUTED) for column in grid.columns)]
    body = ([styled(label, MUTED), *(styled(percent(share)) for share in shares)] for label, shares in grid.rows)
    yield from columns([head, *body], right=range(len(head)), gap=1)


def middle_lines(table: TableView, width: int, height: int) -> list[Content]:
    rows = (Row(_("Board"), table.board), Row(_("Top discard"), table.pile))
    return row_lines([row for row in rows if row.cards], width, height)
