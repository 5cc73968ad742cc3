"""A past hand as it was told, in which a move can be picked and typed anew."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.vocabulary import local
from gm_tool.core.table.bet_range import WIN
from gm_tool.session.commands.fix import FIX
from gm_tool.session.history.past_hands import PastHand
from gm_tool.session.ledger.chapters import Chapter
from gm_tool.session.second_look import SecondLook
from gm_tool.tui.drawing.text import MUTED, styled, wrapped
from gm_tool.tui.panels.calculator import CalculatorPanel, Display
from gm_tool.tui.screens.page import Overlay
from gm_tool.tui.screens.table import TableScreen
from gm_tool.tui.widgets.buttons import Key, KeyBar, back_key, clickable
from gm_tool.tui.widgets.line_input import LineInput
from gm_tool.tui.widgets.panel import Panel


class Told(NamedTuple):
    """One line of the hand's story."""

    time: str
    text: str
    number: str = ""
    """Such as #3, for a move."""
    typed: str = ""
    """What the field holds when it is picked. Without it, the line cannot be picked."""


def _story(chapter: Chapter, hand: PastHand) -> Iterator[Told]:
    moves = hand.moves()
    is_ruled = any(move.move.command == WIN for move in moves)
    for at, text in chapter.lines:
        if move := next((each for each in moves if each.said == text), None):
            moves.remove(move)
            # Hidden cards are left out of the line, and are typed after this space.
            unfinished = " " if move.move.is_secret else ""
            yield Told(f"{at:%H:%M}", text, f"#{move.number}", move.public_line + unfinished)
        else:
            yield Told(f"{at:%H:%M}", text)
    if not is_ruled:
        yield Told("", _("Someone else won…"), typed=f"{local(WIN)} ")


class PastHandScreen(Overlay):
    BINDINGS = [
        Binding("down", "pick_next(1)", priority=True),
        Binding("tab", "offer_or_next", priority=True),
        Binding("up,shift+tab", "pick_next(-1)", priority=True),
        Binding("pagedown", "turn_page(1)", priority=True),
        Binding("pageup", "turn_page(-1)", priority=True),
        Binding("enter", "correct", priority=True),
    ]

    def __init__(self, chapter: Chapter, hand: PastHand, table: TableScreen) -> None:
        super().__init__()
        self._title, self._hand, self._table = chapter.title, hand, table
        self._story = list(_story(chapter, hand))
        self._picked: int | None = None
        self._shown = Display()
        self._previewed: str | None = None
        self._panel, self._field, self._calculator = Panel(), LineInput(), CalculatorPanel()

    def compose(self) -> ComposeResult:
        yield self._panel
        yield self._field
        yield self._calculator
        yield KeyBar(
            back_key(),
            Key("↑↓", _p("key", "Pick a move"), "screen.pick_next(1)"),
            Key("Enter", _p("key", "Correct"), "screen.correct"),
        )

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._panel.show(self._title, lambda width, _height: self._lines(self._story, width))
        self._preview()

    def _lines(self, story: Sequence[Told], width: int) -> Iterator[Content]:
        for place, told in enumerate(story):
            is_picked = place == self._picked
            lead = styled(f"{told.time:5} {told.number:>3} {'>' if is_picked else ' '} ", MUTED)
            text = styled(told.text, "reverse" if is_picked else "" if told.typed else MUTED)
            yield from wrapped(clickable(text, f"screen.pick({place})") if told.typed else text, width, lead)

    def action_pick_next(self, step: int) -> None:
        places = [place for place, told in enumerate(self._story) if told.typed]
        if self._picked is None:
            self.action_pick(places[0] if step > 0 else places[-1])
        else:
            self.action_pick(places[(places.index(self._picked) + step) % len(places)])

    def action_pick(self, place: int) -> None:
        self._picked = place
        self._field.put(self._story[place].typed)
        self._panel.show(self._title, lambda width, _height: self._lines(self._story, width))
        width, height = self._panel.size
        last_line = len(list(self._lines(self._story[: place + 1], width)))
        self._panel.scroll_by(last_line - height * 2 // 3)
        self._preview()

    def action_turn_page(self, pages: int) -> None:
        self._panel.turn_page(pages)

    @property
    def _line(self) -> str:
        """Empty until something has been changed. With no move picked, `fix` finds the one that is meant."""
        told = Told("", "") if self._picked is None else self._story[self._picked]
        move = self._field.value.strip()
        if move in ("", told.typed.strip()):
            return ""
        return " ".join(filter(None, [local(FIX), str(self._hand.number), told.number, move]))

    @on(Input.Changed)
    def _preview(self) -> None:
        if (line := self._line) != self._previewed:
            self._previewed, self._shown = line, self._display_for(line)
            self._calculator.show_display(self._shown, is_preview=bool(line))

    def _display_for(self, line: str) -> Display:
        if not line:
            return Display(remark=_("To correct this hand, pick a move and type it as it should have been."))
        session = self._table.session
        try:
            preview = session.preview(line, actor=replace(session.keyboard, table=self._hand.start.focus))
        except Refusal as refusal:
            return Display(refusal=str(refusal), offers=refusal.readings)
        return Display(said=preview.reply.say, remark=preview.stop, preview=preview)

    async def action_correct(self) -> None:
        self._preview()
        if preview := self._shown.preview:
            line = self._line
            self._go_to_the_table()
            self._table.bar.remember(line)
            await self._table.run(line, self._table.bar.put, preview.token)

    def action_offer_or_next(self) -> None:
        self._preview()
        if self._shown.offers:
            self.action_take(self._shown.offers[0])
        else:
            self.action_pick_next(1)

    def action_take(self, line: str) -> None:
        """An offer is a whole line, so it is finished in the table's bar, where Tab gives the others."""
        self._go_to_the_table()
        self._table.ask_to_look(SecondLook(line, self._shown.refusal, self._shown.offers))

    def _go_to_the_table(self) -> None:
        while self.app.screen is not self._table:
            self.app.pop_screen()
        self._table.action_turn_to(self._hand.start.focus)
