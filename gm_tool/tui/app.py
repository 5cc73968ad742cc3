"""The GM's app: its looks, its secrets and the pages over its table."""

import asyncio

from textual.binding import Binding

from gm_tool.catalogue.games import side_games, slot_in_play
from gm_tool.core.language.catalog import _, use_language
from gm_tool.core.model.hand import PersonId
from gm_tool.session.preferences import remember
from gm_tool.sheets.printouts import print_out
from gm_tool.tui.evening_app import EveningApp
from gm_tool.tui.panels.calculator import Display
from gm_tool.tui.panels.log import LogPanel
from gm_tool.tui.pass_round.page import PassRound
from gm_tool.tui.pass_round.route import Route
from gm_tool.tui.screens.floor import FloorScreen
from gm_tool.tui.screens.form import FormScreen
from gm_tool.tui.screens.help import help_for_now, help_text
from gm_tool.tui.screens.ledger import LedgerScreen
from gm_tool.tui.screens.own_cards import own_cards_page
from gm_tool.tui.screens.page import Page
from gm_tool.tui.screens.palette import Palette
from gm_tool.tui.screens.rules import RulesScreen
from gm_tool.tui.secrecy import Secrecy


class GmApp(EveningApp):
    BINDINGS = [Binding("f4", "toggle_hiding", priority=True)]

    def action_speak(self, language: str) -> None:
        use_language(language)
        remember(language=language)
        if self._evening:
            self.table.redraw()

    def action_wear(self, theme: str) -> None:
        self.theme = theme
        remember(theme=theme)

    def action_toggle_ascii(self) -> None:
        self.is_ascii = not self.is_ascii
        remember(ascii=self.is_ascii)
        self.table.redraw()

    def action_hide(self) -> None:
        self._close_pages()
        self.table.keep_secrets(Secrecy.HIDING)

    def action_toggle_hiding(self) -> None:
        """From any page it hides. Only at the table, and once hidden, does it bring the notes and history back."""
        if self._evening and self.screen is self.table and self.table.secrecy is Secrecy.HIDING:
            self.table.keep_secrets(Secrecy.USUAL)
        elif self._evening:
            self.action_hide()

    async def action_own_cards(self, who: PersonId) -> None:
        # The player may still be looking when the page is closed.
        self.action_hide()
        session = self.evening.session
        await self.push_screen(own_cards_page(session.position.name(who), session.view(who)))

    async def action_pass_round(self) -> None:
        route = Route(self.evening.session)
        if (first := route.next_holder()) is None:
            self.tell(_("Nobody has cards to look at. The app deals them after `cards virtual`."))
        else:
            self.action_hide()
            await self.push_screen(PassRound(self.host, route, first))

    async def action_help(self, text: str = "") -> None:
        await self.push_screen(help_text(text) if text else help_for_now(self.evening.session, self.table.bar.value))

    async def action_form(self) -> None:
        session = self.evening.session
        if form := next(filter(None, (game.form(session.position) for game in side_games(session.state))), None):
            await self.push_screen(FormScreen(form, self.table))

    async def action_rules(self) -> None:
        session = self.evening.session
        await self.push_screen(RulesScreen(session.state, first=slot_in_play(session.position)))

    async def action_print(self, what: str, file: str) -> None:
        self.table.say(Display(said=await asyncio.to_thread(print_out, self.evening.session, what, file)))

    async def action_ledger(self, who: PersonId | None = None) -> None:
        await self.push_screen(LedgerScreen(self.table, who))

    async def action_log(self) -> None:
        log = LogPanel()
        log.show_whole(self.host, self.table.secrecy)
        await self.push_screen(Page(log))

    async def action_floor(self) -> None:
        await self.push_screen(FloorScreen(self.table))

    async def action_palette(self) -> None:
        await self.push_screen(Palette(self.table))
