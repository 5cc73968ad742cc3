"""The GM's app: which evening is open, and the pages over its table. Those are imported when first opened."""

from contextlib import suppress
from pathlib import Path

from textual.binding import Binding
from textual.screen import Screen

from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, use_language
from gm_tool.core.state import TABLE_SLOT
from gm_tool.session.catalogue import side_games
from gm_tool.session.host import Host
from gm_tool.session.presets import read_named_presets
from gm_tool.session.session import Session
from gm_tool.storage.folders import SAVE_SUFFIX, session_path
from gm_tool.storage.preferences import Preferences, remember
from gm_tool.tui.base_app import BaseApp
from gm_tool.tui.commands import screen_commands
from gm_tool.tui.demo import Demo
from gm_tool.tui.panels.calculator import Display
from gm_tool.tui.panels.log import LogPanel
from gm_tool.tui.screens.page import Page
from gm_tool.tui.screens.table import TableScreen
from gm_tool.tui.secrecy import Secrecy


class GmApp(BaseApp):
    BINDINGS = [Binding("f4", "hide", priority=True)]

    def __init__(self, looks: Preferences, seed: int | None = None) -> None:
        super().__init__(looks)
        self._seed = seed
        self._host: Host | None = None
        self._table: TableScreen | None = None
        self.demo: Demo | None = None

    @property
    def has_host(self) -> bool:
        return self._host is not None

    @property
    def host(self) -> Host:
        assert self._host
        return self._host

    @property
    def table(self) -> TableScreen:
        self._table = self._table or TableScreen(self)
        return self._table

    def get_default_screen(self) -> Screen[None]:
        return self.table if self._host else Screen()

    async def on_mount(self) -> None:
        if not self._host:
            await self.action_sessions()

    def on_ready(self) -> None:
        self.set_timer(0.05, read_named_presets)

    def open(self, reference: str, demo: Demo | None = None) -> None:
        """The evening that was open is closed only once the new one has opened."""
        session = Session.open(reference, create=True, seed=self._seed, extra_commands=screen_commands(self))
        session.clipboard = self._copy
        self.close()
        self._host, self.demo = Host(session), demo

    def close(self) -> None:
        if self._host:
            self._host.close()
        if self.demo:
            self.demo.folder.cleanup()
        self._host = self.demo = None

    async def switch_to(self, reference: str, message: str = "") -> None:
        self.open(reference)
        await self._come_to_the_table()
        if message:
            self.table.say(Display(said=message))

    async def start_demo(self) -> None:
        demo = Demo()
        self.open(str(Path(demo.folder.name) / f"demo{SAVE_SUFFIX}"), demo)
        self.host.run(demo.first_line())
        await self._come_to_the_table()

    async def save_as(self, reference: str) -> None:
        path = self.host.keeper.save_as(session_path(reference) if reference else None)
        await self.switch_to(str(path), _("The evening goes on in {file}.", file=path))

    async def _come_to_the_table(self) -> None:
        self._close_pages()
        if self.screen is self.table:
            self.table.begin()
        else:
            await self.push_screen(self.table)

    def _close_pages(self) -> None:
        while self.screen is not self._table and len(self.screen_stack) > 1:
            self.pop_screen()

    def _copy(self, text: str) -> None:
        """Not every terminal takes text for the clipboard, so the system is asked too, and the text is shown."""
        self.copy_to_clipboard(text)
        if not self.is_headless:
            self.run_worker(lambda: _copy_by_system(text), thread=True)
        self.table.say(Display(said=text, remark=_("Copied. If pasting gives nothing, hold Shift and select it here.")))

    def speak(self, language: str) -> None:
        use_language(language)
        remember(language=language)
        if self._host:
            self.table.redraw()

    def wear(self, theme: str) -> None:
        self.theme = theme
        remember(theme=theme)

    def toggle_ascii(self) -> None:
        self.is_ascii = not self.is_ascii
        remember(ascii=self.is_ascii)
        self.table.redraw()

    def hide(self) -> None:
        self._close_pages()
        self.table.keep_secrets(Secrecy.HIDING)

    def action_hide(self) -> None:
        """From any page it hides. Only at the table, and once hidden, does it bring the notes and history back."""
        if self._host and self.screen is self.table and self.table.secrecy is Secrecy.HIDING:
            self.table.keep_secrets(Secrecy.USUAL)
        elif self._host:
            self.hide()

    async def show_own_cards(self, who: PersonId) -> None:
        from gm_tool.tui.screens.own_cards import own_cards_page

        # The player may still be looking when the page is closed.
        self.hide()
        session = self.host.session
        await self.push_screen(own_cards_page(session.position.name(who), session.view(who)))

    async def show_help(self, typed: str, text: str = "") -> None:
        from gm_tool.tui.screens.help import help_for_now, help_text

        await self.push_screen(help_text(text) if text else help_for_now(self.host.session, typed))

    async def action_form(self) -> None:
        from gm_tool.tui.screens.form import FormScreen

        session = self.host.session
        if form := next(filter(None, (game.form(session.position) for game in side_games(session.state))), None):
            await self.push_screen(FormScreen(form, self.table))

    async def action_rules(self) -> None:
        from gm_tool.tui.screens.rules import RulesScreen

        session = self.host.session
        waiting = (game.name for game in side_games(session.state) if game.prompt(session.position))
        await self.push_screen(RulesScreen(session.state, first=next(waiting, TABLE_SLOT)))

    async def action_ledger(self) -> None:
        from gm_tool.tui.screens.ledger import LedgerScreen

        await self.push_screen(LedgerScreen(self.host.session.path))

    async def action_log(self) -> None:
        log = LogPanel()
        log.show_session(self.host.session, self.table.secrecy)
        await self.push_screen(Page(log))

    async def action_palette(self) -> None:
        from gm_tool.tui.screens.palette import Palette

        await self.push_screen(Palette(self.table))

    async def action_sessions(self) -> None:
        from gm_tool.tui.screens.sessions import SessionsScreen

        await self.push_screen(SessionsScreen(self))


def _copy_by_system(text: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)
