"""The strip of tables: which is current, and which are waiting for the GM."""

from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from gm_tool.core.model.person import TableId
from gm_tool.session.views.view import TableView, View
from gm_tool.tui.drawing.text import MUTED, WARNING, styled
from gm_tool.tui.widgets.buttons import clickable, packed

NEEDS_GM = "!"
MOST_LINES = 2
LONGEST_NAME, SHORTEST_NAME = 20, 7
KEPT_ENDING = 2
GAP = Content("  ")


class Tab(NamedTuple):
    table: TableId
    name: str
    is_current: bool
    needs_gm: bool


def is_held_up(table: TableView) -> bool:
    """Whether its hand waits for a ruling. A table between hands is only idle, and needs no mark."""
    return table.needs_gm and table.hand is not None


def strip_lines(view: View, width: int) -> list[Content]:
    tabs = tuple(Tab(each.id, each.name, each.id == view.table.id, is_held_up(each)) for each in view.tables)
    return _lines(tabs, width) if len(tabs) > 1 else []


@lru_cache(maxsize=1)
def _lines(tabs: tuple[Tab, ...], width: int) -> list[Content]:
    """Names are shortened before any table is left out, and those that wait are left out last."""
    longest = min(LONGEST_NAME, MOST_LINES * width // len(tabs))
    for length in range(max(longest, SHORTEST_NAME), SHORTEST_NAME - 1, -1):
        lines = packed((_cell(tab, length) for tab in tabs), width, GAP)
        if len(lines) <= MOST_LINES:
            return lines
    place = next(place for place, tab in enumerate(tabs) if tab.is_current)
    wanted = sorted(tabs[place:] + tabs[:place], key=lambda tab: (not tab.is_current, not tab.needs_gm))
    cells = {tab: _cell(tab, SHORTEST_NAME) for tab in tabs}
    for count in range(len(tabs) - 1, 0, -1):
        lines = packed([*(cells[tab] for tab in sorted(wanted[:count])), _more(wanted[count:])], width, GAP)
        if len(lines) <= MOST_LINES:
            break
    return lines[:MOST_LINES]


def _more(tabs: list[Tab]) -> Content:
    text = f"+{len(tabs)} ^T"
    more = styled(NEEDS_GM + text, WARNING) if any(tab.needs_gm for tab in tabs) else styled(text, MUTED)
    return clickable(more, "app.floor")


def _cell(tab: Tab, longest: int) -> Content:
    """Neither being current nor waiting is told by colour alone."""
    name = styled(tab.name)
    if name.cell_length > longest:  # Tables are often told apart by a number at the end.
        name = Content.assemble(name.truncate(longest - KEPT_ENDING, ellipsis=True), name[-KEPT_ENDING:])
    text = Content.assemble(NEEDS_GM if tab.needs_gm else "", name)
    if tab.is_current:
        cell = Content.assemble("[", text, "]").stylize("bold reverse")
    else:
        cell = text.stylize(WARNING if tab.needs_gm else MUTED)
    return clickable(cell, f"screen.turn_to({tab.table})")
