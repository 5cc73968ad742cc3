"""A game's form: fields that stand for one command line, with its verdict as they change."""

import re
from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input, Static

from gm_tool.core.language.catalog import _p
from gm_tool.core.language.refusal import Stale
from gm_tool.core.language.vocabulary import means
from gm_tool.core.model.report import Field, Form
from gm_tool.tui import previews
from gm_tool.tui.drawing.text import ACCENT, MUTED, TYPED, styled
from gm_tool.tui.panels.calculator import CalculatorPanel, Display
from gm_tool.tui.screens.page import Overlay
from gm_tool.tui.screens.table import TableScreen
from gm_tool.tui.widgets.buttons import Key, KeyBar, back_key
from gm_tool.tui.widgets.line_input import LineInput


class LastTerm(Suggester):
    """Completes a name, or the stat at the end of a sum. The right arrow accepts it."""

    def __init__(self, choices: Sequence[str]) -> None:
        super().__init__(case_sensitive=True)
        self._choices = choices

    async def get_suggestion(self, value: str) -> str | None:
        begun = re.split("[-+*]", value)[-1]
        found = (each for each in self._choices if begun and each.lower().startswith(begun.lower()))
        return next((value + each[len(begun) :] for each in found), None)


class Switch(Static, can_focus=True):
    """Textual's Checkbox shows its state by colour alone."""

    BINDINGS = [Binding("space", "flip", priority=True)]

    class Flipped(Message):
        pass

    def __init__(self, value: str) -> None:
        super().__init__()
        self.value = value

    def render(self) -> Content:
        return styled("[x]" if self.value else "[ ]")

    def action_flip(self) -> None:
        self.value = "" if self.value else "on"
        self.refresh()
        self.post_message(self.Flipped())

    def on_click(self) -> None:
        self.action_flip()


def _widget(field: Field) -> LineInput | Switch:
    if field.switch:
        return Switch(field.value)
    return LineInput(field.value, field.hint or "·", LastTerm(field.choices) if field.choices else None)


class FormScreen(Overlay):
    BINDINGS = [
        Binding("enter", "resolve", priority=True),
        Binding("f2", "back", priority=True),
        Binding("tab", "next_field(1)", priority=True),
        Binding("shift+tab", "next_field(-1)", priority=True),
        Binding("down", "next_row(1)", priority=True),
        Binding("up", "next_row(-1)", priority=True),
    ]

    def __init__(self, form: Form, table: TableScreen) -> None:
        super().__init__()
        self._form, self._table = form, table
        self._fields = {field.key: _widget(field) for row in form.rows for field in row.fields}
        self._line, self._calculator = Static(id="line"), CalculatorPanel()
        self._previewed: str | None = None
        self._shown = Display()

    @property
    def line(self) -> str:
        return self._form.line({key: widget.value for key, widget in self._fields.items()})

    def compose(self) -> ComposeResult:
        with Container(id="fields"):
            yield Static(styled(self._form.title, ACCENT))
            yield from (Static(styled(column, MUTED)) for column in self._form.columns)
            for row in self._form.rows:
                yield Static(styled(row.label))
                for field in row.fields:
                    yield self._fields[field.key].set_class(len(row.fields) == 1, "-whole-row")
        yield self._line
        yield self._calculator
        yield KeyBar(
            Key("Enter", _p("key", "Resolve"), "screen.resolve"),
            Key("Tab", _p("key", "Next field"), "screen.next_field(1)"),
            back_key(),
        )

    def on_mount(self) -> None:
        self._go_to(next(iter(self._fields)))
        self._preview()

    def _go_to(self, key: str) -> None:
        """What is typed next replaces the field's text."""
        widget = self._fields[key]
        self.set_focus(widget)
        if isinstance(widget, LineInput):
            widget.select_all()

    def _current(self) -> str:
        return next((key for key, widget in self._fields.items() if widget is self.focused), next(iter(self._fields)))

    def action_next_field(self, step: int) -> None:
        keys = list(self._fields)
        self._go_to(keys[(keys.index(self._current()) + step) % len(keys)])

    def action_next_row(self, step: int) -> None:
        rows, current = [[field.key for field in row.fields] for row in self._form.rows], self._current()
        place = next(place for place, row in enumerate(rows) if current in row)
        row = rows[(place + step) % len(rows)]
        self._go_to(row[min(rows[place].index(current), len(row) - 1)])

    @on(Input.Changed)
    @on(Switch.Flipped)
    def _preview(self) -> None:
        if (line := self.line) != self._previewed:
            self._previewed = line
            self._line.update(styled(f"> {line}", TYPED), layout=False)
            self._shown = previews.of_line(self._table.session, line)
            self._calculator.show_display(self._shown, is_preview=True)

    async def action_resolve(self) -> None:
        self._preview()
        line, preview = self.line, self._shown.preview
        if preview and (omission := preview.reply.omission):
            self._go_to(next((key for key in self._fields if means(omission.clause, key)), self._current()))
            return
        refusal = await self._table.run(line, previewed=preview.token if preview else None)
        if isinstance(refusal, Stale):
            self.action_back()  # The line waits in the bar, under its new preview.
        elif refusal:
            self._calculator.show_display(Display(refusal=str(refusal)))
        else:
            self._table.bar.remember(line)
            self.action_back()
