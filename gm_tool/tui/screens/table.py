"""The GM's screen."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Input, Static

from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, _p
from gm_tool.core.refusal import Refusal
from gm_tool.core.text import typable
from gm_tool.core.words import is_skipped
from gm_tool.session.catalogue import side_games
from gm_tool.session.completion import complete
from gm_tool.session.dispatch import WrongLayout
from gm_tool.session.faults import contained
from gm_tool.session.recall import HELP
from gm_tool.session.reply import Reply
from gm_tool.session.session import NotSaved, Session
from gm_tool.tui import previews
from gm_tool.tui.background import Background
from gm_tool.tui.base_app import POLL_SECONDS
from gm_tool.tui.commands import SAVE_AS
from gm_tool.tui.demo import Lesson
from gm_tool.tui.drawing.text import ACCENT, ERROR, MUTED, SPACE, STRONG, WARNING, styled
from gm_tool.tui.panels.board import Board
from gm_tool.tui.panels.calculator import Display
from gm_tool.tui.panels.command_bar import CommandBar
from gm_tool.tui.panels.heading import Heading
from gm_tool.tui.secrecy import Secrecy
from gm_tool.tui.widgets.buttons import Key, KeyBar, button, clickable, quit_key
from gm_tool.tui.widgets.panel import Panel

if TYPE_CHECKING:
    from gm_tool.tui.app import GmApp

LINES_ROUND_THE_BOARD = 3


class TableScreen(Screen[None], inherit_bindings=False):
    # Control keys are bound on the Russian layout too, for terminals that report the letter typed.
    BINDINGS = [
        Binding(keys, action, priority=True)
        for keys, action in {
            "f1": "help",
            "f2": "app.form",
            "f3": "app.rules",
            "f5": "app.ledger",
            "f6": "peek",
            "f7": "cast",
            "ctrl+z,ctrl+я": "run('undo')",
            "ctrl+y,ctrl+н": "run('redo')",
            "ctrl+p,ctrl+з": "app.palette",
            "ctrl+o,ctrl+щ": "app.sessions",
            "ctrl+s,ctrl+ы": "rescue",
            "escape,ctrl+c,ctrl+с": "clear",
            "pagedown": "turn_page(1)",
            "pageup": "turn_page(-1)",
        }.items()
    ]

    def __init__(self, gm: "GmApp") -> None:
        super().__init__()
        self.gm, self.secrecy = gm, Secrecy.USUAL
        self.heading, self.board, self.keys = Heading(), Board(), KeyBar()
        self.bar = CommandBar(self.enter, lambda line: previews.endings_of(self.session, line))
        self._reply: Reply | None = None
        self._message: tuple[str, Display] | None = None
        """What the calculator shows for as long as the bar holds this line."""
        self._calculated: object = None
        self._lesson: Lesson | None = None
        self._background = Background()

    @property
    def session(self) -> Session:
        return self.gm.host.session

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.board
        yield Horizontal(Static(styled(">", ACCENT)), self.bar, Static(button("Enter", "screen.enter")), id="bar")
        yield self.keys

    def on_mount(self) -> None:
        self.set_focus(self.bar)
        self.set_interval(POLL_SECONDS, self._tend)
        self.begin()

    def on_resize(self) -> None:
        self.show_table()

    def begin(self) -> None:
        """With a session that has just been opened."""
        self.bar.start_history(moment.entry.line for moment in self.session.timeline.recent)
        self._reply = self._message = self.board.roster.cast_filter = None
        self.keep_secrets(Secrecy.USUAL if self.secrecy is Secrecy.PEEKING else self.secrecy)

    def redraw(self) -> None:
        """After a change of language or looks."""
        self._reply = self._message = self._calculated = None
        for panel in self.query(Panel):
            panel.forget()
        self.show_table()
        for widget in self.walk_children():
            widget.refresh()

    def _tend(self) -> None:
        if self.gm.host.tend():
            self._reply = None
            self.show_table()

    def show_table(self) -> None:
        self._view = view = self.session.view(self.secrecy.viewer, self.secrecy.reach)
        self._lesson = self.gm.demo.lesson(self.session) if self.gm.demo else None
        self.board.show(view, self._lesson, Size(self.app.size.width, self.app.size.height - LINES_ROUND_THE_BOARD))
        self.board.log_panel.show_session(self.session, self.secrecy, is_brief=True)
        self.heading.show(
            styled(self.session.path.stem, STRONG), styled(view.table.heading), SPACE.join(self._status())
        )
        self.keys.show(*_keys(self.secrecy, view.table.virtual))
        self._calculate()

    def _status(self) -> list[Content]:
        secrecy = {Secrecy.HIDING: _("secrets hidden"), Secrecy.PEEKING: _("CARDS FACE UP")}.get(self.secrecy)
        if self.gm.host.keeper.is_in_danger:
            saving = clickable(styled(_("SAVE AT RISK: press Ctrl+S"), f"reverse {ERROR}"), "screen.rescue")
        else:
            saving = styled(_("demo, not kept"), MUTED) if self.gm.demo else styled(_("saved") + " ✓", "$success")
        return [styled(secrecy, WARNING), saving] if secrecy else [saving]

    @on(Input.Changed)
    def _calculate(self) -> None:
        """Letters that arrive in a burst are all in the bar by the first of their messages, so it works once."""
        line, calculator = self.bar.value, self.board.calculator
        if (inputs := (line, self._view, self._reply, self._message, self.session.timeline.last)) == self._calculated:
            return
        self._calculated = inputs
        if self._message and self._message[0] == line:
            calculator.show_display(self._message[1])
        elif line.strip():
            self._message = None
            calculator.show_display(previews.while_typing(self.session, line), is_preview=True)
        else:
            calculator.show_display(previews.at_rest(self.session, self._view, self._reply))

    def say(self, display: Display) -> None:
        self._message = (self.bar.value, display)
        self._calculate()

    async def enter(self) -> None:
        line = self.bar.value
        self.bar.put("")
        if not is_skipped(line):
            self.bar.remember(line)
            await self.run(line, on_refusal=self.bar.put)

    async def run(self, line: str, on_refusal: Callable[[str], object] = lambda _line: None) -> Refusal | None:
        """Gives the refusal, if any. If nothing came of it, `on_refusal` gets it back to be mended."""
        host, before, commands = self.gm.host, self.session.timeline.last, self.session.commands_in(line)
        self._message = None
        try:
            with contained(line, self.session.path.parent):
                await self._run(line, commands)
        except Refusal as refusal:
            if host.session.timeline.last == before:
                on_refusal(refusal.mended(line) if isinstance(refusal, WrongLayout) else line)
            self._message = (self.bar.value, Display(refusal=f"{refusal} {_cure(refusal)}"))
            return refusal
        finally:
            self.show_table()
        return None

    async def _run(self, line: str, commands: list[str]) -> None:
        if self.session.is_calculation(line):
            self._ask(line)
            return
        reply = self.gm.host.run(line)
        if self.gm.demo and self._lesson:
            self.gm.demo.follow(self.session, self._lesson, commands)
        if commands == [HELP]:
            await self.gm.show_help("", reply.say if len(line.split()) > 1 else "")
        else:
            self._reply = replace(reply, aside="") if self.secrecy is Secrecy.HIDING else reply
        for effect in reply.effects:
            if isawaitable(outcome := effect()):
                await outcome

    def _ask(self, line: str) -> None:
        """The answer is dropped if the GM has gone on to something else by the time it comes."""
        self.say(Display(remark=_("Working out the odds…")))
        waiting = self._message

        def show(answer: Display) -> None:
            if self._message is waiting:
                if answer.refusal:
                    self.bar.put(line)
                self.say(answer)

        self._background.start(partial(previews.answer_to, self.gm.host, line), show)

    def keep_secrets(self, secrecy: Secrecy) -> None:
        self.secrecy, self.bar.history_is_hidden = secrecy, secrecy is Secrecy.HIDING
        if secrecy is Secrecy.HIDING:
            self.bar.remember(self.bar.value)
            self.bar.put("")
            self._reply = self._message = None
        self.show_table()

    def show_cast(self, name: str | None) -> None:
        self.board.roster.cast_filter = name
        self.show_table()

    def action_peek(self) -> None:
        self.keep_secrets(Secrecy.USUAL if self.secrecy is Secrecy.PEEKING else Secrecy.PEEKING)

    def action_cast(self) -> None:
        self.show_cast("" if self.board.roster.cast_filter is None else None)

    def action_help(self) -> Awaitable[None]:
        return self.gm.show_help(self.bar.value)

    def action_enter(self) -> Awaitable[None]:
        return self.enter()

    async def action_run(self, line: str) -> None:
        await self.run(line)

    async def action_rescue(self) -> None:
        if self.gm.host.keeper.is_in_danger:
            await self.run(SAVE_AS)
        else:
            self.say(Display(said=_("Every step is saved as it is made, in {file}.", file=self.session.path)))

    def action_clear(self) -> None:
        if not self.bar.value:
            self._reply = self._message = self.board.roster.cast_filter = None
        self.bar.put("")
        self.show_table()

    async def action_offer(self, line: str) -> None:
        if any(line == offer.line for game in side_games(self.session.state) for offer in game.starters()):
            await self.gm.action_form()
        elif line.endswith(" "):
            self.bar.put(line)
        else:
            self.bar.put("")
            await self.run(line)

    def action_choose(self, word: str) -> None:
        self.bar.put(complete(self.session, self.bar.value).line_with(word))

    def action_name(self, who: PersonId) -> None:
        name, line = typable(self.session.position.name(who)), self.bar.value.rstrip()
        self.bar.put(f"{line} {name} " if line else f"{name}: ")

    async def action_turn_page(self, pages: int) -> None:
        """The first panel that has more to show that way. Past the top of them all lies the whole log."""
        board = self.board
        panels = [board.calculator, board.roster, board.pot]
        panels = panels if board.roster.cast_filter is None else [board.roster]
        if panel := next((each for each in panels if (each.has_more if pages > 0 else each.scrolled)), None):
            panel.turn_page(pages)
        elif pages < 0:
            await self.gm.action_log()


def _cure(refusal: Refusal) -> str:
    if isinstance(refusal, NotSaved):
        return _("Ctrl+S saves the evening in another place, and play goes on there.")
    return _("It is mended in the bar: press Enter to send it.") if isinstance(refusal, WrongLayout) else ""


def _keys(secrecy: Secrecy, is_virtual: bool) -> list[Key]:
    cards = [Key("F6", _p("key", "Cards"), "screen.peek")] if is_virtual else []
    return [
        Key("F1", _p("key", "Help"), "screen.help"),
        Key("F2", _p("key", "Test"), "app.form"),
        Key("F3", _p("key", "Rules"), "app.rules"),
        Key("F4", _p("key", "Unhide") if secrecy is Secrecy.HIDING else _p("key", "Hide"), "app.hide"),
        Key("F5", _p("key", "Ledger"), "app.ledger"),
        *cards,
        Key("^Z", _p("key", "Undo"), "screen.run('undo')"),
        quit_key(),
        Key("^P", _p("key", "Menu"), "app.palette"),
        Key("F7", _p("key", "Characters"), "screen.cast"),
        Key("^O", _p("key", "Sessions"), "app.sessions"),
    ]
