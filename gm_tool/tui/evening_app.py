"""The half of the GM's app that opens an evening, keeps up with it and closes it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.screen import Screen

from gm_tool.core.language.catalog import _
from gm_tool.core.model.command import Command
from gm_tool.session.first_steps import Playable, playable
from gm_tool.session.host import Host
from gm_tool.session.preferences import Preferences
from gm_tool.session.saves.lost import Offer, Question, question_before_opening
from gm_tool.session.saves.paths import session_path
from gm_tool.session.session import Session
from gm_tool.tui.base_app import POLL_SECONDS, BaseApp
from gm_tool.tui.clipboard import copy_by_system
from gm_tool.tui.coach import Coach
from gm_tool.tui.commands import screen_commands
from gm_tool.tui.demo import Demo
from gm_tool.tui.evening import OpenEvening
from gm_tool.tui.messages import MovedOn, Waiting
from gm_tool.tui.panels.calculator import Display
from gm_tool.tui.phones.command import screen_phones_command
from gm_tool.tui.practice import Practice
from gm_tool.tui.screens.chooser import Candidate, Chooser, narrowed
from gm_tool.tui.screens.page import Overlay
from gm_tool.tui.screens.sessions import SessionsScreen
from gm_tool.tui.screens.table import TableScreen
from gm_tool.tui.widgets.buttons import back_key, quit_key

if TYPE_CHECKING:
    from gm_tool.tui.phones.service import Phones

# However many phones are playing, the screen is drawn for them no more often than this.
FOLLOW_SECONDS = 0.1


class EveningApp(BaseApp):
    def __init__(self, looks: Preferences, seed: int | None = None) -> None:
        super().__init__(looks)
        self._seed = seed
        self._evening: OpenEvening | None = None
        self._table: TableScreen | None = None
        self._phones: Phones | None = None
        self._question: Question | None = None
        self._settings: Sequence[tuple[str, str]] = ()
        self._is_behind = False
        self.last_words: list[str] = []
        """Where evenings went whose saves were lost. It is printed once the screen has gone."""

    @property
    def evening(self) -> OpenEvening:
        assert self._evening
        return self._evening

    @property
    def host(self) -> Host:
        return self.evening.host

    @property
    def table(self) -> TableScreen:
        self._table = self._table or TableScreen(self.evening)
        return self._table

    def get_default_screen(self) -> Screen[None]:
        return self.table if self._evening else Screen()

    async def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._tend)
        if not self._evening:
            await self.action_sessions()
        if self._question:
            await self._ask(self._question)

    @property
    def _is_at_work(self) -> bool:
        """Timers and messages may come before the table is up, and after it has gone."""
        return self._evening is not None and self._table in self.screen_stack and self.table.is_mounted

    def _tend(self) -> None:
        with self.carrying_on("tend"):
            if self._is_at_work and self.evening.tend():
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

    def begin_with(self, reference: str, settings: Sequence[tuple[str, str]]) -> None:
        self._settings, self._question = settings, question_before_opening(reference)
        if not self._question:
            self.open(reference)

    def open(self, reference: str) -> None:
        self._sit_at(
            OpenEvening(Session.open(reference, create=True, seed=self._seed, extra_commands=self._commands()))
        )
        settings, self._settings = self._settings, ()
        self.evening.session.change_rules(settings)

    def _commands(self) -> tuple[Command, ...]:
        return (*screen_commands(self), screen_phones_command(self, lambda: self.evening.session))

    def _sit_at(self, evening: OpenEvening) -> None:
        """The evening that was open is closed only once the new one has opened."""
        evening.session.clipboard = self._copy
        evening.host.listeners.append(lambda: self.is_running and self.post_message(MovedOn()))
        self.close()
        self._evening = evening
        if self._phones:
            self._phones.resume(evening.host)

    def close(self) -> None:
        if self._phones:
            self._phones.stop()
        evening, self._evening = self._evening, None
        if evening and (words := evening.close()):
            self.last_words.append(words)

    async def action_open(self, reference: str) -> None:
        if question := question_before_opening(reference):
            await self._ask(question)
        else:
            await self.action_switch_to(reference)

    async def _ask(self, question: Question) -> None:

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
            path = self.host.guard.save_as(session_path(reference) if reference else None)
        table = self.evening.session.state.focus
        await self.action_switch_to(str(path), _("The evening goes on in {file}.", file=path))
        self.evening.session.turn_to(table)
        self.table.show_table()

    async def action_demo(self) -> None:
        await self._learn_with(Demo())

    async def action_practise(self) -> None:

        async def begin(game: Playable) -> None:
            await self._learn_with(Practice(game))

        choices = [Candidate(game.title, game.name, partial(begin, game)) for game in playable() if game.is_dealt]
        await self.push_screen(Chooser(_("What is being played?"), "", partial(narrowed, choices)))

    async def _learn_with(self, coach: Coach) -> None:
        self._sit_at(OpenEvening.coached(coach, self._commands(), self._seed))
        self.host.run(coach.first_line())
        await self._come_to_the_table()

    async def _come_to_the_table(self) -> None:
        self._close_pages()
        if self.screen is self.table:
            self.table.begin(self.evening)
        else:
            await self.push_screen(self.table)

    def _close_pages(self) -> None:
        while self.screen is not self._table and len(self.screen_stack) > 1:
            self.pop_screen()

    def _copy(self, text: str) -> None:
        """Not every terminal takes text for the clipboard, so the system is asked too, and the text is shown."""
        self.copy_to_clipboard(text)
        if not self.is_headless:
            self.run_worker(lambda: copy_by_system(text), thread=True)
        self.table.say(Display(said=text, remark=_("Copied. If pasting gives nothing, hold Shift and select it here.")))

    def tell(self, text: str) -> None:
        if self._evening and self.screen is self.table:
            self.table.say(Display(remark=text))
        else:
            self.notify(text, markup=False)

    async def action_phones(self, what: str = "") -> None:
        from gm_tool.tui.phones.service import Phones

        self._phones = self._phones or Phones(self)
        await self._phones.do(what, self.host)

    async def action_sessions(self) -> None:
        await self.push_screen(SessionsScreen(can_go_back=self._evening is not None))
