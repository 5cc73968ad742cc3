"""The strip of tables: which is current, and which are waiting for the GM."""

from textual.content import Content

from gm_tool.session.view import TableView, View
from gm_tool.tui.drawing.text import MUTED, WARNING, styled
from gm_tool.tui.widgets.buttons import clickable, packed

NEEDS_GM = "!"
MOST_LINES = 2
LONGEST_NAME, SHORTEST_NAME = 20, 7
KEPT_ENDING = 2
GAP = Content("  ")


def strip_lines(view: View, width: int) -> list[Content]:
    """Names are shortened before any table is left out, and those that wait are left out last."""
    if len(view.tables) == 1:
        return []
    for longest in range(LONGEST_NAME, SHORTEST_NAME - 1, -1):
        lines = packed([_cell(table, view, longest) for table in view.tables], width, GAP)
        if len(lines) <= MOST_LINES:
            return lines
    place = view.tables.index(view.table)
    coming = [*view.tables[place:], *view.tables[:place]]
    wanted = sorted(coming, key=lambda table: (table is not view.table, not table.needs_gm))
    cells = {table.id: _cell(table, view, SHORTEST_NAME) for table in wanted}
    for count in range(min(len(wanted) - 1, width), 0, -1):
        rest = wanted[count:]
        mark = NEEDS_GM if any(table.needs_gm for table in rest) else ""
        more = clickable(styled(f"{mark}+{len(rest)} ^T", WARNING if mark else MUTED), "app.floor")
        lines = packed([*(cells[number] for number in sorted(table.id for table in wanted[:count])), more], width, GAP)
        if len(lines) <= MOST_LINES:
            break
    return lines[:MOST_LINES]


def _cell(table: TableView, view: View, longest: int) -> Content:
    """Neither being current nor waiting is told by colour alone."""
    name = styled(table.name)
    if name.cell_length > longest:  # Tables are often told apart by a number at the end.
        name = Content.assemble(name.truncate(longest - KEPT_ENDING, ellipsis=True), name[-KEPT_ENDING:])
    text = Content.assemble(NEEDS_GM if table.needs_gm else "", name)
    if table is view.table:
        cell = Content.assemble("[", text, "]").stylize("bold reverse")
    else:
        cell = text.stylize(WARNING if table.needs_gm else MUTED)
    return clickable(cell, f"screen.turn_to({table.id})")
