"""The GM's screen and its keys. Each key has a typed command too, since some terminals keep keys for themselves."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from typing import NamedTuple

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.events import ScreenResume
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Input, Static

from gm_tool.catalogue.commands import WrongLayout
from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import HELP, RULES
from gm_tool.core.language.refusal import Refusal, Stale
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import is_skipped
from gm_tool.core.model.draft import Slow
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import offer
from gm_tool.core.model.person import TableId
from gm_tool.core.model.report import Prompt
from gm_tool.session.commands.completion import complete
from gm_tool.session.commands.printing import LEDGER, PRINT
from gm_tool.session.faults import contained
from gm_tool.session.reply import Reply
from gm_tool.session.second_look import SecondLook, second_look
from gm_tool.session.session import NotSaved, Preview, Session
from gm_tool.session.views.view import View
from gm_tool.tui import previews
from gm_tool.tui.background import Background
from gm_tool.tui.commands import SAVE_AS
from gm_tool.tui.drawing.reports import report_lines
from gm_tool.tui.drawing.text import ACCENT, styled
from gm_tool.tui.evening import OpenEvening
from gm_tool.tui.nearby import is_all_elsewhere
from gm_tool.tui.panels.board import Board
from gm_tool.tui.panels.calculator import Display
from gm_tool.tui.panels.command_bar import CommandBar
from gm_tool.tui.panels.heading import Heading, parts_of, status_of
from gm_tool.tui.screens.page import Page
from gm_tool.tui.secrecy import Secrecy
from gm_tool.tui.welcome import MORE_GAMES, Question, question_for
from gm_tool.tui.widgets.buttons import Key, KeyBar, button, quit_key
from gm_tool.tui.widgets.panel import Panel

# Control keys are bound on the Russian layout too, for terminals that report the letter typed.
_ACTIONS = {
    "f1": "app.help",
    "f2": "app.form",
    "f3": "app.rules",
    "f5": "app.ledger",
    "f6": "peek",
    "f7": "cast",
    "f8": "app.phones",
    "f9": "next_table(1)",
    "shift+f9,f21": "next_table(-1)",
    "ctrl+t,ctrl+е": "app.floor",
    "ctrl+r,ctrl+к": "app.pass_round",
    "ctrl+z,ctrl+я": "run('undo')",
    "ctrl+y,ctrl+н": "run('redo')",
    "ctrl+p,ctrl+з": "app.palette",
    "ctrl+o,ctrl+щ": "app.sessions",
    "ctrl+s,ctrl+ы": "rescue",
    "escape,ctrl+c,ctrl+с": "clear",
    "pagedown": "turn_page(1)",
    "pageup": "turn_page(-1)",
}
TABLE_BINDINGS: list[BindingType] = [Binding(keys, action, priority=True) for keys, action in _ACTIONS.items()]


def keys_for(view: View, secrecy: Secrecy) -> list[Key]:
    """The most needed first, since a narrow terminal leaves out the last."""
    floor = [Key("F9", _p("key", "Next"), "screen.next_table(1)"), Key("^T", _p("key", "Tables"), "app.floor")]
    cards = [Key("F6", _p("key", "Cards"), "screen.peek")]
    return [
        Key("F1", _p("key", "Help"), "app.help"),
        *(floor if len(view.tables) > 1 else ()),
        Key("F2", _p("key", "Test"), "app.form"),
        Key("F3", _p("key", "Rules"), "app.rules"),
        Key("F4", _p("key", "Unhide") if secrecy is Secrecy.HIDING else _p("key", "Hide"), "app.toggle_hiding"),
        Key("F5", _p("key", "Ledger"), "app.ledger"),
        *(cards if view.table.virtual else ()),
        Key("^Z", _p("key", "Undo"), "screen.run('undo')"),
        quit_key(),
        Key("^P", _p("key", "Menu"), "app.palette"),
        Key("F7", _p("key", "Characters"), "screen.cast"),
        Key("^O", _p("key", "Sessions"), "app.sessions"),
    ]


def _prompt_for(view: View) -> Prompt:
    """Between hands there is time for the books and the rule sheet."""
    table = view.table
    if not view.shows_cards or table.hand or view.side_rows or len(table.seats) < 2:
        return view.prompt
    books = [offer(LEDGER)] if table.hand_number or view.debts else []
    return replace(view.prompt, offers=(*view.prompt.offers, *books, offer(PRINT, local(RULES))))


LINES_BELOW_THE_BOARD = 2


class Seen(NamedTuple):
    """What a line would have done when the GM last touched it. Enter holds it to that."""

    typed: str
    token: str | None
    preview: Preview | None


class TableScreen(Screen[None], inherit_bindings=False):
    BINDINGS = TABLE_BINDINGS

    def __init__(self, evening: OpenEvening) -> None:
        super().__init__()
        self.evening, self.secrecy = evening, Secrecy.USUAL
        self.heading, self.board, self.keys = Heading(), Board(), KeyBar()
        self.bar = CommandBar(self._enter, self._endings, self._show_paste)
        self._reply: Reply | None = None
        self._message: tuple[str, Display] | None = None
        """What the calculator shows for as long as the bar holds this line."""
        self._calculated: object = None
        self._seen: Seen | None = None
        self._second_look: SecondLook | None = None
        self._offers: tuple[str, ...] = ()
        self._lists_all_games = False
        self._question: Question | None = None
        self._waiting = ""
        self._shown_at: Size | None = None
        self._followed = evening.session.timeline.last
        self._followed_token = evening.session.blank_token()
        self._background = Background()

    @property
    def session(self) -> Session:
        return self.evening.session

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.board
        yield Container(Static(styled(">", ACCENT)), self.bar, Static(button("Enter", "screen.enter")), id="bar")
        yield self.keys

    def on_mount(self) -> None:
        self.set_focus(self.bar)
        self.begin(self.evening)

    def on_screen_resume(self, event: ScreenResume) -> None:
        if not self.stack_updates:  # It has only just been styled, and doing so again would slow the start.
            event.refresh_styles = False

    def on_resize(self) -> None:
        if self.app.size != self._shown_at:
            self._calculated = None
            self.show_table()

    def begin(self, evening: OpenEvening) -> None:
        """With a session that has just been opened."""
        self.evening, self._waiting = evening, ""
        self.bar.start_history(moment.entry.line for moment in list(self.session.timeline.recent))
        self._forget_answers()
        self.board.roster.cast_filter, self._lists_all_games = None, False
        self.keep_secrets(Secrecy.USUAL if self.secrecy is Secrecy.PEEKING else self.secrecy)

    def redraw(self) -> None:
        """After a change of language or looks."""
        self._forget_answers()
        for panel in self.query(Panel):
            panel.forget()
        self.show_table()
        for widget in self.walk_children():
            widget.refresh()

    def _forget_answers(self) -> None:
        self._reply = self._message = self._calculated = self._seen = self._second_look = None

    def _catch_up(self) -> None:
        self._followed, self._followed_token = self.session.timeline.last, self.session.blank_token()

    def _notice_closed_table(self) -> None:
        """Another GM may close the table that this screen shows."""
        state = self.session.state
        if self.session.keyboard.table not in state.tables:
            self.session.turn_to(state.focus)
            warning = _("Your table has been closed. This is table {name}.", name=state.table.name)
            self._message = (self.bar.value, Display(warning=warning))

    def follow(self) -> None:
        """After steps that were made elsewhere."""
        if self._followed != self.session.timeline.last:
            self.show_table()

    def show_waiting(self, text: str) -> None:
        self._waiting = text
        self.show_table()

    def show_table(self) -> None:
        evening = self.evening
        self._shown_at = size = self.app.size
        with evening.host.lock:
            if self._followed != self.session.timeline.last:
                if self._reply and not is_all_elsewhere(self.session, self._followed.id):
                    self._reply = None
                self._catch_up()
                self._notice_closed_table()
            self.view = view = evening.view(self.secrecy)
            lesson = evening.coach.lesson(self.session) if evening.coach else None
            self._question = None if evening.was_welcomed else question_for(self.session, self._lists_all_games)
        parts = [] if self._question and self._question.games else parts_of(view)
        self.heading.show(
            self.session.path.stem, parts, view, status_of(evening, self.secrecy, self._waiting), size.width - 2
        )
        room = Size(size.width, size.height - self.heading.wanted_height - LINES_BELOW_THE_BOARD)
        self._prompt = self._question.prompt if self._question else _prompt_for(view)
        self.board.show(view, self._prompt, lesson, self._question, room)
        self.keys.show(*keys_for(view, self.secrecy))
        self._calculate()
        self.board.lay_out()

    def _meaning(self, typed: str) -> str:
        return self._question.line_for(self.session, typed) if self._question else typed

    def _endings(self, typed: str) -> list[str]:
        """Of an empty line, Tab makes each of the lines and moves on offer."""
        self._calculate()
        if not typed.strip():
            return [*self._offers, *(each.line for each in self._prompt.offers)]
        if typed in self._offers:
            place = self._offers.index(typed) + 1
            return [*self._offers[place:], *self._offers[:place]]
        return list(self._offers) or previews.endings_of(self.session, self._meaning(typed))

    @on(Input.Changed)
    def _calculate(self) -> None:
        """Letters that arrive in a burst are all in the bar by the first of their messages, so it works once."""
        line = self.bar.value
        answers = (self._reply, self._message, self._second_look)
        inputs = (line, self.view, self.secrecy, self._followed, self._question, answers)
        if inputs == self._calculated:
            return
        self._calculated, about = inputs, (line, self.view.table, self.view.side_data)
        is_preview = False
        if self._message and self._message[0] == line:
            display = self._message[1]
        elif line.strip():
            self._message, display, is_preview = None, self._preview(line), True
        else:
            self._seen = self._second_look = None
            display = previews.at_rest(self.session, self.view, self._reply)
        self._offers = display.offers
        self.board.calculate(display, about, is_preview)
        self.board.log_panel.show_briefly(self.evening.host, self.secrecy, "" if is_preview else display.gist)

    def _preview(self, typed: str) -> Display:
        meant, blank_token = self._meaning(typed), self.session.blank_token()
        if meant == MORE_GAMES:
            return Display()
        display = (previews.while_typing if meant == typed else previews.of_line)(self.session, meant)
        if self._seen is None or self._seen.typed != typed:
            self._seen = Seen(typed, display.preview.token if display.preview else blank_token, display.preview)
        look = self._second_look
        if look and typed in (look.line, *look.others):
            remark = display.remark if display.preview else ""
            return replace(display, choices=(), warning=look.reason, offers=look.others, remark=remark)
        return display

    def say(self, display: Display) -> None:
        self._message = (self.bar.value, display)
        self._calculate()

    def _show_paste(self, progress: str) -> None:
        if progress:
            self._message = (self.bar.value, Display(said=progress))
        self.show_table()

    async def action_enter(self) -> None:
        await self.bar.action_submit()

    async def _enter(self, typed: str) -> None:
        if is_skipped(typed):
            return
        if (line := self._meaning(typed)) == MORE_GAMES:
            self.action_list_all_games()
            return
        self.bar.remember(line)
        seen = self._seen if self._seen and self._seen.typed == typed else Seen(typed, self._token_unseen(), None)
        if look := second_look(self.session, line, seen.preview):
            self.ask_to_look(look)
        else:
            await self.run(line, lambda mended: self.bar.put(mended if line == typed else typed), seen.token)

    def _token_unseen(self) -> str | None:
        """A line with no preview answers what this table showed. A pasted one answers nothing that was shown."""
        if self.bar.is_pasting:
            return None
        with self.evening.host.lock:
            self.evening.host.poll()
            is_as_shown = is_all_elsewhere(self.session, self._followed.id)
            return self.session.blank_token() if is_as_shown else self._followed_token

    def ask_to_look(self, look: SecondLook) -> None:
        self._message = self._seen = self._calculated = None
        self._second_look = look
        self.bar.put(look.line)
        self.show_table()

    async def run(
        self, line: str, on_refusal: Callable[[str], object] = lambda _line: None, previewed: str | None = None
    ) -> Refusal | None:
        """Gives the refusal, if any. If nothing came of it, `on_refusal` gets it back to be mended."""
        self._message = self._seen = self._second_look = None
        is_made = False
        try:
            with contained(line, self.session.path.parent, passing=(Slow,)):
                with self.evening.host.lock:
                    before = self.session.timeline.last
                    reply = self._make_step(line, previewed)
                    is_made = self.session.timeline.last != before
                for effect in reply.effects:
                    if isawaitable(outcome := effect()):
                        await outcome
        except Slow:
            self._ask(line)
        except Stale as refusal:
            self.ask_to_look(SecondLook(line, str(refusal)))
            return refusal
        except Refusal as refusal:
            if not is_made:
                on_refusal(refusal.mended(line) if isinstance(refusal, WrongLayout) else line)
            offers = () if isinstance(refusal, WrongLayout) else refusal.readings
            self._message = (self.bar.value, Display(refusal=f"{refusal} {_cure(refusal)}", offers=offers))
            return refusal
        finally:
            if self._question or not self.bar.is_pasting:
                self.show_table()
        return None

    def _make_step(self, line: str, previewed: str | None) -> Reply:
        reply = self.evening.host.run_quickly(line, previewed)
        commands = list(reply.commands)
        self._catch_up()
        if self.evening.coach:
            self.evening.coach.follow(commands)
        if commands == [HELP]:
            text = reply.say if len(line.split()) > 1 else ""
            return replace(reply, effects=(partial(self.app.run_action, ("app", "help", (text,))),))
        self._reply = previews.without_secrets(reply) if self.secrecy is Secrecy.HIDING else reply
        return reply

    def _ask(self, line: str) -> None:
        """The answer is dropped if the GM has gone on to something else by the time it comes."""
        self.say(Display(remark=_("Working out the odds…")))
        waiting = self._message

        def show(answer: Display) -> None:
            if self._message is waiting:
                if answer.refusal:
                    self.bar.put(line)
                self.say(answer)

        self._background.start(
            partial(previews.answer_to, self.evening.host, line, self.secrecy is Secrecy.HIDING), show
        )

    def keep_secrets(self, secrecy: Secrecy) -> None:
        self.secrecy, self.bar.history_is_hidden = secrecy, secrecy is Secrecy.HIDING
        if secrecy is Secrecy.HIDING:
            self.bar.remember(self.bar.value)
            self.bar.put("")
            self._forget_answers()
        self.show_table()

    def action_peek(self) -> None:
        self.keep_secrets(Secrecy.USUAL if self.secrecy is Secrecy.PEEKING else Secrecy.PEEKING)

    def action_cast(self, name: str = "") -> None:
        roster = self.board.roster
        roster.cast_filter = name if name or roster.cast_filter is None else None
        self.show_table()

    def action_turn_to(self, table: TableId) -> None:
        self.session.turn_to(table)
        self._forget_answers()
        self.show_table()

    def action_next_table(self, step: int) -> None:
        tables = list(self.session.state.tables)
        if len(tables) > 1:
            self.action_turn_to(tables[(tables.index(self.session.state.focus) + step) % len(tables)])

    async def action_run(self, line: str) -> None:
        await self.run(line)

    async def action_rescue(self) -> None:
        if self.evening.host.guard.is_in_danger:
            await self.run(SAVE_AS)
        else:
            self.say(Display(said=_("Every step is saved as it is made, in {file}.", file=self.session.path)))

    def action_clear(self) -> None:
        if not self.bar.value:
            self._reply = self._message = self.board.roster.cast_filter = None
            self.evening.was_welcomed = True
        self.bar.put("")
        self.show_table()

    async def action_offer(self, line: str) -> None:
        if any(line == each.line for game in side_games(self.session.state) for each in game.starters()):
            await self.app.run_action("app.form")
        elif line.endswith(" "):
            self.bar.put(line)
        else:
            self.bar.put("")
            await self.run(line, previewed=self._token_unseen())

    def action_take(self, line: str) -> None:
        self.bar.put(line)

    def action_list_all_games(self) -> None:
        self._lists_all_games = True
        self.show_table()

    async def action_chances(self) -> None:
        reports = self.board.calculator.chances
        await self.app.push_screen(Page(Panel(_p("key", "Chances"), partial(report_lines, reports))))

    def action_choose(self, word: str) -> None:
        self.bar.put(complete(self.session, self.bar.value).line_with(word))

    def action_name(self, who: PersonId) -> None:
        name, line = typable(self.session.position.name(who)), self.bar.value.rstrip()
        first = f"{name}: " if self.view.shows_cards else f"{name} "
        self.bar.put(f"{line} {name} " if line else first)

    async def action_turn_page(self, pages: int) -> None:
        """Past the top of all the panels lies the whole log."""
        if pages > 0 and self.board.calculator.chances and not self.board.calculator.has_more:
            await self.action_chances()
        elif not self.board.turn_page(pages) and pages < 0:
            await self.app.run_action("app.log")


def _cure(refusal: Refusal) -> str:
    if isinstance(refusal, NotSaved):
        return _("Ctrl+S saves the evening in another place, and play goes on there.")
    return _("It is mended in the bar: press Enter to send it.") if isinstance(refusal, WrongLayout) else ""
