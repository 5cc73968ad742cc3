"""The GM's app: which evening is open, and the pages over its table. Those are imported when first opened."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding
from textual.screen import Screen

from gm_tool.core.command import Command
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, use_language
from gm_tool.core.state import TABLE_SLOT
from gm_tool.session.catalogue import side_games
from gm_tool.session.first_steps import Playable, playable
from gm_tool.session.host import Host
from gm_tool.session.offers import Offer, Question, question_before_opening
from gm_tool.session.places import session_path
from gm_tool.session.preferences import Preferences, remember
from gm_tool.session.session import Session
from gm_tool.tui.base_app import POLL_SECONDS, BaseApp
from gm_tool.tui.clipboard import copy_by_system
from gm_tool.tui.coach import Coach
from gm_tool.tui.commands import screen_commands
from gm_tool.tui.desk import Desk
from gm_tool.tui.messages import MovedOn, Waiting
from gm_tool.tui.panels.calculator import Display
from gm_tool.tui.panels.log import LogPanel
from gm_tool.tui.phones.command import screen_phones_command
from gm_tool.tui.screens.page import Overlay, Page
from gm_tool.tui.screens.table import TableScreen
from gm_tool.tui.secrecy import Secrecy

if TYPE_CHECKING:
    from gm_tool.tui.phones.service import Phones

# However many phones are playing, the screen is drawn for them no more often than this.
FOLLOW_SECONDS = 0.1


class GmApp(BaseApp):
    BINDINGS = [Binding("f4", "toggle_hiding", priority=True)]

    def __init__(self, looks: Preferences, seed: int | None = None) -> None:
        super().__init__(looks)
        self._seed = seed
        self._desk: Desk | None = None
        self._table: TableScreen | None = None
        self._phones: Phones | None = None
        self._question: Question | None = None
        self._settings: Sequence[tuple[str, str]] = ()
        self._is_behind = False
        self.last_words: list[str] = []
        """Where evenings went whose saves were lost. It is printed once the screen has gone."""

    @property
    def desk(self) -> Desk:
        assert self._desk
        return self._desk

    @property
    def host(self) -> Host:
        return self.desk.host

    @property
    def table(self) -> TableScreen:
        self._table = self._table or TableScreen(self.desk)
        return self._table

    def get_default_screen(self) -> Screen[None]:
        return self.table if self._desk else Screen()

    async def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._tend)
        if not self._desk:
            await self.action_sessions()
        if self._question:
            await self._ask(self._question)

    @property
    def _is_at_work(self) -> bool:
        """Timers and messages may come before the table is up, and after it has gone."""
        return self._desk is not None and self._table in self.screen_stack and self.table.is_mounted

    def _tend(self) -> None:
        with self.carrying_on("tend"):
            if self._is_at_work and self.desk.tend():
                self.table.show_table()

    def on_moved_on(self) -> None:
        if not self._is_behind:
            self._is_behind = True
            self.set_timer(FOLLOW_SECONDS, self._follow)

    def _follow(self) -> None:
        self._is_behind = False
        with self.carrying_on("follow"):
            if self._is_at_work:
                self.table.follow()
                if isinstance(self.screen, Overlay):
                    self.screen.follow()

    def on_waiting(self, message: Waiting) -> None:
        if self._is_at_work:
            self.table.show_waiting(message.text)

    # Opening and closing

    def begin_with(self, reference: str, settings: Sequence[tuple[str, str]]) -> None:
        self._settings, self._question = settings, question_before_opening(reference)
        if not self._question:
            self.open(reference)

    def open(self, reference: str) -> None:
        self._sit_at(Desk(Session.open(reference, create=True, seed=self._seed, extra_commands=self._commands())))
        settings, self._settings = self._settings, ()
        self.desk.session.change_rules(settings)

    def _commands(self) -> tuple[Command, ...]:
        return (*screen_commands(self), screen_phones_command(self, lambda: self.desk.session))

    def _sit_at(self, desk: Desk) -> None:
        """The evening that was open is closed only once the new one has opened."""
        desk.session.clipboard = self._copy
        desk.host.listeners.append(lambda: self.is_running and self.post_message(MovedOn()))
        self.close()
        self._desk = desk
        if self._phones:
            self._phones.resume(desk.host)

    def close(self) -> None:
        if self._phones:
            self._phones.stop()
        desk, self._desk = self._desk, None
        if desk and (words := desk.close()):
            self.last_words.append(words)

    async def action_open(self, reference: str) -> None:
        if question := question_before_opening(reference):
            await self._ask(question)
        else:
            await self.action_switch_to(reference)

    async def _ask(self, question: Question) -> None:
        from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
        from gm_tool.tui.widgets.buttons import back_key, quit_key

        async def take(offer: Offer) -> None:
            await self.action_switch_to(*offer.take())

        choices = [Candidate(each.label, each.description, partial(take, each)) for each in question.offers]
        await self.push_screen(Chooser(question.text, "", partial(narrowed, choices), back_key(), quit_key()))

    async def action_switch_to(self, reference: str, message: str = "") -> None:
        said = len(self.last_words)
        self.open(reference)
        await self._come_to_the_table()
        if message := " ".join([*self.last_words[said:], message]).strip():
            self.table.say(Display(said=message))

    async def action_save_as(self, reference: str) -> None:
        with self.host.lock:
            path = self.host.keeper.save_as(session_path(reference) if reference else None)
        table = self.desk.session.state.focus
        await self.action_switch_to(str(path), _("The evening goes on in {file}.", file=path))
        self.desk.session.turn_to(table)
        self.table.show_table()

    async def action_demo(self) -> None:
        from gm_tool.tui.demo import Demo

        await self._learn_with(Demo())

    async def action_practise(self) -> None:
        from gm_tool.tui.practice import Practice
        from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed

        async def begin(game: Playable) -> None:
            await self._learn_with(Practice(game))

        choices = [Candidate(game.title, game.name, partial(begin, game)) for game in playable() if game.is_dealt]
        await self.push_screen(Chooser(_("What is being played?"), "", partial(narrowed, choices)))

    async def _learn_with(self, coach: Coach) -> None:
        self._sit_at(Desk.coached(coach, self._commands(), self._seed))
        self.host.run(coach.first_line())
        await self._come_to_the_table()

    async def _come_to_the_table(self) -> None:
        self._close_pages()
        if self.screen is self.table:
            self.table.begin(self.desk)
        else:
            await self.push_screen(self.table)

    def _close_pages(self) -> None:
        while self.screen is not self._table and len(self.screen_stack) > 1:
            self.pop_screen()

    # Looks and secrets

    def _copy(self, text: str) -> None:
        """Not every terminal takes text for the clipboard, so the system is asked too, and the text is shown."""
        self.copy_to_clipboard(text)
        if not self.is_headless:
            self.run_worker(lambda: copy_by_system(text), thread=True)
        self.table.say(Display(said=text, remark=_("Copied. If pasting gives nothing, hold Shift and select it here.")))

    def tell(self, text: str) -> None:
        if self._desk and self.screen is self.table:
            self.table.say(Display(remark=text))
        else:
            self.notify(text, markup=False)

    def action_speak(self, language: str) -> None:
        use_language(language)
        remember(language=language)
        if self._desk:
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
        if self._desk and self.screen is self.table and self.table.secrecy is Secrecy.HIDING:
            self.table.keep_secrets(Secrecy.USUAL)
        elif self._desk:
            self.action_hide()

    # Pages

    async def action_own_cards(self, who: PersonId) -> None:
        from gm_tool.tui.screens.own_cards import own_cards_page

        # The player may still be looking when the page is closed.
        self.action_hide()
        session = self.desk.session
        await self.push_screen(own_cards_page(session.position.name(who), session.view(who)))

    async def action_pass_round(self) -> None:
        from gm_tool.tui.pass_round.page import PassRound
        from gm_tool.tui.pass_round.route import Route

        route = Route(self.desk.session)
        if (first := route.next_holder()) is None:
            self.tell(_("Nobody has cards to look at. The app deals them after `cards virtual`."))
        else:
            self.action_hide()
            await self.push_screen(PassRound(self.host, route, first))

    async def action_help(self, text: str = "") -> None:
        from gm_tool.tui.screens.help import help_for_now, help_text

        await self.push_screen(help_text(text) if text else help_for_now(self.desk.session, self.table.bar.value))

    async def action_form(self) -> None:
        from gm_tool.tui.screens.form import FormScreen

        session = self.desk.session
        if form := next(filter(None, (game.form(session.position) for game in side_games(session.state))), None):
            await self.push_screen(FormScreen(form, self.table))

    async def action_rules(self) -> None:
        from gm_tool.tui.screens.rules import RulesScreen

        session, state = self.desk.session, self.desk.session.state
        is_for_tests = state.shows_tests and not state.hand
        waiting = (game.name for game in side_games(state) if is_for_tests or game.prompt(session.position))
        await self.push_screen(RulesScreen(state, first=next(waiting, TABLE_SLOT)))

    async def action_ledger(self, who: PersonId | None = None) -> None:
        from gm_tool.tui.screens.ledger import LedgerScreen

        names = {each: person.name for each, person in self.desk.session.state.people.items()}
        await self.push_screen(LedgerScreen(self.desk.session.path, who, names))

    async def action_log(self) -> None:
        log = LogPanel()
        log.show_session(self.host, self.table.secrecy)
        await self.push_screen(Page(log))

    async def action_floor(self) -> None:
        from gm_tool.tui.screens.floor import FloorScreen

        await self.push_screen(FloorScreen(self.table))

    async def action_phones(self, what: str = "") -> None:
        from gm_tool.tui.phones.service import Phones

        self._phones = self._phones or Phones(self)
        await self._phones.do(what, self.host)

    async def action_palette(self) -> None:
        from gm_tool.tui.screens.palette import Palette

        await self.push_screen(Palette(self.table))

    async def action_sessions(self) -> None:
        from gm_tool.tui.screens.sessions import SessionsScreen

        await self.push_screen(SessionsScreen(can_go_back=self._desk is not None))
