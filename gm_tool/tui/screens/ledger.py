"""F5: who won, lost and owes what, and the history that ends arguments."""

import asyncio
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from textual.binding import Binding
from textual.content import Content

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.hand import PersonId
from gm_tool.session.history.past_hands import PastHand, find_hand
from gm_tool.session.ledger.chapters import Chapter
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.session.ledger.tables import Listing, ledger_tables, ledger_title
from gm_tool.sheets.plain_text import aligned
from gm_tool.sheets.printouts import (
    Printout,
    ledger_printout,
    read_ledger,
    recap_printout,
    slips_printout,
    standings_printout,
)
from gm_tool.tui.drawing.text import ACCENT, BLANK, ERROR, MUTED, styled, wrapped
from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
from gm_tool.tui.screens.exports import format_chooser
from gm_tool.tui.screens.page import Page
from gm_tool.tui.screens.past_hand import PastHandScreen
from gm_tool.tui.screens.table import TableScreen
from gm_tool.tui.widgets.buttons import Key
from gm_tool.tui.widgets.panel import Panel


class LedgerScreen(Page):
    BINDINGS = [
        Binding("tab", "history", priority=True),
        Binding("f6", "slips", priority=True),
        Binding("f7", "people", priority=True),
        Binding("f2,ctrl+s,ctrl+ы", "export", priority=True),
    ]

    def __init__(self, table: TableScreen, who: PersonId | None) -> None:
        """With `who`, it is that person's page."""
        super().__init__(
            Panel(_("Adding up the evening…")),
            Key("Tab", _p("key", "History, corrections"), "screen.history"),
            Key("F6", _p("key", "Slips"), "screen.slips"),
            Key("F7", _p("key", "One person"), "screen.people"),
            Key("^S", _p("key", "Export"), "screen.export"),
        )
        self._table = table
        self._ledger = asyncio.create_task(self._read(table.session.path, who))

    async def _read(self, path: Path, who: PersonId | None) -> Ledger | None:
        try:
            ledger = await asyncio.to_thread(read_ledger, path, who)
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
        if not (ledger := await self._ledger):
            return
        save = self._table.session.path
        printouts = [
            (_p("key", "Ledger"), ledger_printout(ledger)),
            (_p("key", "Slips"), slips_printout(ledger)),
            *([(_("Standings"), standings_printout(ledger))] if ledger.standings else []),
            (_("Recap"), recap_printout(save)),
            (_("Recap with notes"), recap_printout(save, with_notes=True)),
        ]
        choices = [Candidate(label, each.title, partial(self._choose_format, each)) for label, each in printouts]
        await self.app.push_screen(Chooser(_p("key", "Export"), "", partial(narrowed, choices)))

    async def _choose_format(self, printout: Printout) -> None:
        await self.app.push_screen(format_chooser(printout))

    async def action_slips(self) -> None:
        if ledger := await self._ledger:
            await self._choose_format(slips_printout(ledger))

    async def action_people(self) -> None:
        people = self._table.session.state.people
        choices = [Candidate(person.name, "", partial(self._open_page, who)) for who, person in people.items()]
        await self.app.push_screen(Chooser(_("Whose page?"), _("Type a name"), partial(narrowed, choices)))

    async def _open_page(self, who: PersonId) -> None:
        await self.app.push_screen(LedgerScreen(self._table, who))

    async def _open(self, chapter: Chapter) -> None:
        def lines(width: int, height: int) -> Iterator[Content]:
            for at, text in chapter.lines:
                yield from wrapped(text, width, styled(f"{at:%H:%M} ", MUTED))

        if hand := self._hand_to_correct(chapter):
            await self.app.push_screen(PastHandScreen(chapter, hand, self._table))
        else:
            await self.app.push_screen(Page(Panel(chapter.title, lines)))

    def _hand_to_correct(self, chapter: Chapter) -> PastHand | None:
        session = self._table.session
        if chapter.hand is None or chapter.table_id is None or chapter.table_id not in session.state.tables:
            return None
        with self._table.evening.host.lock:
            hand = find_hand(session.timeline, chapter.table_id, chapter.hand)
        return hand if hand and hand.is_over else None


def _lines(ledger: Ledger, width: int, height: int) -> Iterator[Content]:
    for table in ledger_tables(ledger):
        if table.id != "history":
            yield styled(table.title, ACCENT)
            yield from _table_lines(table, width)
            yield from wrapped(styled(table.note, MUTED), width) if table.note else ()
            yield BLANK


def _table_lines(table: Listing, width: int) -> Iterator[Content]:
    """As the terminal's ledger sets them, with the headings muted."""
    titles, rows = [column.title for column in table.columns], table.text_rows()
    is_numeric = [column.is_numeric for column in table.columns]
    if rows:
        first, *rest = aligned(titles, rows, is_numeric, width)
        yield from (styled(first, MUTED), *map(styled, rest))
