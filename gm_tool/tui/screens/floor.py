"""All the tables at a glance. Typing finds one by its name, its game or who sits there."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual import on
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.text import shorten
from gm_tool.core.model.person import TableId
from gm_tool.session.views.view import TableView
from gm_tool.tui.drawing.text import ACCENT, MUTED, WARNING, columns, styled
from gm_tool.tui.panels.strip import NEEDS_GM, is_held_up
from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
from gm_tool.tui.screens.table import TableScreen

LONGEST_NAME, LONGEST_TITLE = 14, 16


class FloorScreen(Chooser):
    BINDINGS = [
        Binding("ctrl+t,ctrl+е", "back", priority=True),
        Binding("f9", "move('cursor_down')", priority=True),
    ]

    def __init__(self, table: TableScreen) -> None:
        self._table = table
        self._tables = table.view.tables
        title = _("Tables: game, people, pot, and what is awaited. {sign} waits for the GM.", sign=NEEDS_GM)
        super().__init__(title, _("Type to find a table, a game or a person"), self._choices_for)

    def first_choice(self) -> int:
        return [each.id for each in self._tables].index(self._table.view.table.id)

    def follow(self) -> None:
        self._tables = self._table.view.tables
        self.list_anew()

    def _choices_for(self, typed: str) -> list[Candidate]:
        choices = (
            Candidate(shorten(each.name, LONGEST_NAME), row, partial(self._turn_to, each.id), _facts(each))
            for each, row in zip(self._tables, _rows(self._tables), strict=True)
        )
        return narrowed(choices, typed)

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        if choice := self.choice:
            self.remark(styled(choice.also_found_by, MUTED))

    def _turn_to(self, table: TableId) -> None:
        self.action_back()
        self._table.action_turn_to(table)


def _facts(table: TableView) -> str:
    people = ", ".join(seat.name for seat in table.seats if seat.seated) or _("nobody seated")
    return " · ".join([table.name, table.heading, people, table.waits_for])


def _rows(tables: Sequence[TableView]) -> Iterator[Content]:
    cells = (
        [
            styled(shorten(table.title, LONGEST_TITLE)),
            styled(str(sum(seat.seated for seat in table.seats)), MUTED),
            styled(f"{_p('floor', 'pot')} {table.pot}" if table.hand else "", ACCENT),
            styled(NEEDS_GM if is_held_up(table) else " ", WARNING),
        ]
        for table in tables
    )
    for table, lead in zip(tables, columns(cells, right={1}, gap=1), strict=True):
        yield Content.assemble(lead, " ", styled(table.waits_for, WARNING if is_held_up(table) else ""))
