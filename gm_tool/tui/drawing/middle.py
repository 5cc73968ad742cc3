"""The shared cards, for a page that players look at."""

from textual.content import Content

from gm_tool.core.language import _
from gm_tool.core.report import Row
from gm_tool.session.view import TableView
from gm_tool.tui.drawing.reports import row_lines


def middle_lines(table: TableView, width: int, height: int) -> list[Content]:
    rows = (Row(_("Board"), table.board), Row(_("Top discard"), table.pile))
    return row_lines([row for row in rows if row.cards], width, height)
