"""F5: who won, lost and owes what, and the history that ends arguments."""

import asyncio
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from textual.binding import Binding
from textual.content import Content

from gm_tool.core.language import _, _p
from gm_tool.core.refusal import Refusal
from gm_tool.session.chronicle import Chapter
from gm_tool.session.faults import contained
from gm_tool.session.ledger import Ledger, build_ledger
from gm_tool.session.ledger_tables import ledger_tables, ledger_title
from gm_tool.session.listing import Listing
from gm_tool.session.session import Session
from gm_tool.tui.drawing.text import ACCENT, BLANK, ERROR, MUTED, beside, styled, wrapped
from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
from gm_tool.tui.screens.exports import ledger_choices
from gm_tool.tui.screens.page import Page
from gm_tool.tui.widgets.buttons import Key
from gm_tool.tui.widgets.panel import Panel

NARROWEST_TEXT = 8


def read_ledger(path: Path) -> Ledger:
    """Through a connection of its own, so that a long evening can be added up on another thread."""
    with contained("ledger", path.parent), closing(Session(path, read_only=True)) as session:
        return build_ledger(path.stem, session.timeline.history())


class LedgerScreen(Page):
    BINDINGS = [
        Binding("tab", "history", priority=True),
        Binding("f2,ctrl+s,ctrl+ы", "export", priority=True),
    ]

    def __init__(self, path: Path) -> None:
        super().__init__(
            Panel(_("Adding up the evening…")),
            Key("Tab", _p("key", "Past hands and tests"), "screen.history"),
            Key("^S", _p("key", "Export"), "screen.export"),
        )
        self._ledger = asyncio.create_task(self._read(path))

    async def _read(self, path: Path) -> Ledger | None:
        try:
            ledger = await asyncio.to_thread(read_ledger, path)
        except Refusal as refusal:
            problem = styled(str(refusal), ERROR)
            self.panel.show(_p("key", "Ledger"), lambda width, _height: wrapped(problem, width))
            return None
        self.panel.show(ledger_title(ledger), partial(_lines, ledger))
        return ledger

    async def action_history(self) -> None:
        if ledger := await self._ledger:
            choices = [
                Candidate(f"{each.at:%H:%M} {each.title}", each.outcome, partial(self._open, each), each.title)
                for each in reversed(ledger.history)
            ]
            hint = _("Type a name or a hand's number")
            await self.app.push_screen(Chooser(_p("ledger", "History"), hint, partial(narrowed, choices)))

    async def action_export(self) -> None:
        if ledger := await self._ledger:
            hint = _("The file's name, if you like")
            await self.app.push_screen(Chooser(_("Export the ledger"), hint, ledger_choices(ledger)))

    async def _open(self, chapter: Chapter) -> None:
        def lines(width: int, height: int) -> Iterator[Content]:
            for at, text in chapter.lines:
                yield from wrapped(text, width, styled(f"{at:%H:%M} ", MUTED))

        await self.app.push_screen(Page(Panel(chapter.title, lines)))


def _lines(ledger: Ledger, width: int, height: int) -> Iterator[Content]:
    for table in ledger_tables(ledger):
        if table.id != "history":
            yield styled(table.title, ACCENT)
            yield from _table_lines(table, width)
            yield from wrapped(styled(table.note, MUTED), width) if table.note else ()
            yield BLANK


def _table_lines(table: Listing, width: int) -> Iterator[Content]:
    """Where it is too wide, text and headings wrap. Figures are never cut."""
    head = [styled(column.title, MUTED) for column in table.columns]
    rows = [head, *([styled(cell) for cell in row] for row in table.text_rows())]
    widths = [max(cell.cell_length for cell in cells) for cells in zip(*rows, strict=True)]
    least = [
        NARROWEST_TEXT
        if column.kind == "text"
        else max(len(word) for row in rows for word in ["", *row[place].plain.split()])
        for place, column in enumerate(table.columns)
    ]
    gap = 2 if sum(widths) + 2 * len(widths) <= width else 1
    while sum(widths) + gap * (len(widths) - 1) > width:
        place = max(range(len(widths)), key=lambda place: widths[place] - least[place])
        if widths[place] <= least[place]:
            break
        widths[place] -= 1
    for row in rows:
        cells = (
            [line.right(room) if column.is_numeric else line.truncate(room, pad=True) for line in wrapped(cell, room)]
            for cell, column, room in zip(row, table.columns, widths, strict=True)
        )
        yield from beside(*cells, gap=gap)
