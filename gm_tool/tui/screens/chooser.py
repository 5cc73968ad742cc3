"""A list that narrows as one types."""

import re
from collections.abc import Callable, Iterable
from inspect import isawaitable
from itertools import islice
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from gm_tool.core.language.catalog import _p
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import fold
from gm_tool.session.faults import contained
from gm_tool.tui.drawing.text import ACCENT, ERROR, MUTED, STRONG, columns, prose, styled
from gm_tool.tui.screens.page import Overlay
from gm_tool.tui.widgets.buttons import Key, KeyBar, back_key
from gm_tool.tui.widgets.line_input import LineInput

MOST_LISTED = 200
LONGEST_LABEL = 34


class Candidate(NamedTuple):
    label: str
    detail: str | Content
    act: Callable[[], object]
    """It may refuse. It may give something to await, or text to show."""
    also_found_by: str = ""


def narrowed(choices: Iterable[Candidate], typed: str) -> list[Candidate]:
    """Those that hold every word typed. First come those whose label begins with it, then those that hold it whole."""
    phrase, words = fold(typed), fold(typed).split()
    found = (
        choice
        for choice in choices
        if all(word in fold(f"{choice.label} {choice.detail} {choice.also_found_by}") for word in words)
    )

    def distance(choice: Candidate) -> tuple[bool, ...]:
        label = fold(choice.label)
        return (
            phrase not in (label, fold(str(choice.detail))),
            not label.startswith(phrase),
            not re.search(rf"{re.escape(phrase)}\b", label),
        )

    return sorted(found, key=distance)[:MOST_LISTED] if phrase else list(islice(found, MOST_LISTED))


def _detail(choice: Candidate) -> Content:
    return prose(choice.detail, MUTED, keep_marks=True) if isinstance(choice.detail, str) else choice.detail


class Chooser(Overlay):
    BINDINGS = [
        Binding("down,tab", "move('cursor_down')", priority=True),
        Binding("up,shift+tab", "move('cursor_up')", priority=True),
        Binding("pagedown", "move('page_down')", priority=True),
        Binding("pageup", "move('page_up')", priority=True),
        Binding("enter", "choose", priority=True),
    ]

    def __init__(self, title: str, hint: str, choices: Callable[[str], Iterable[Candidate]], *keys: Key) -> None:
        """`choices` gives those for the text that has been typed."""
        super().__init__()
        self._title, self._find, self._keys = title, choices, keys or (back_key(),)
        self._field, self._list, self._message = LineInput(hint=hint), OptionList(compact=True), Static(id="message")
        self._list.can_focus = False
        self._choices: list[Candidate] = []
        self._listed_for: str | None = None

    def compose(self) -> ComposeResult:
        yield Static(styled(self._title, ACCENT), id="title")
        yield self._field
        yield self._list
        yield self._message
        yield KeyBar(Key("Enter", _p("key", "Choose"), "screen.choose"), *self._keys)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self._narrow()
        if self._choices:
            self._list.highlighted = self.first_choice()

    def first_choice(self) -> int:
        return 0

    @property
    def choice(self) -> Candidate | None:
        return None if self._list.highlighted is None else self._choices[self._list.highlighted]

    def remark(self, text: Content) -> None:
        self._message.update(text)

    def list_anew(self) -> None:
        place, self._listed_for = self._list.highlighted, None
        self._narrow()
        if place and self._choices:
            self._list.highlighted = min(place, len(self._choices) - 1)

    @on(Input.Changed)
    def _narrow(self) -> None:
        if self._listed_for != self._field.value:
            self._listed_for = self._field.value
            self._choices = list(self._find(self._listed_for.strip()))
            labels = (styled(each.label, STRONG).truncate(LONGEST_LABEL, ellipsis=True) for each in self._choices)
            rows = columns([label] for label in labels)
            details = (_detail(choice) for choice in self._choices)
            self._list.set_options(Content("  ").join(row) for row in zip(rows, details, strict=True))
            self._list.highlighted = 0 if self._choices else None

    async def action_move(self, how: str) -> None:
        self._narrow()
        await self._list.run_action(how)

    @on(OptionList.OptionSelected)
    async def action_choose(self) -> None:
        self._narrow()
        if (choice := self.choice) is None:
            return
        try:
            with contained(choice.label):
                outcome = choice.act()
                outcome = await outcome if isawaitable(outcome) else outcome
        except Refusal as refusal:
            self.remark(prose(str(refusal), ERROR, keep_marks=True))
        else:
            self.remark(styled(outcome if isinstance(outcome, str) else "", "$success"))
