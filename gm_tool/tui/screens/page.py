"""A page that covers the table: something to read, with a few keys."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from gm_tool.tui.widgets.buttons import Key, KeyBar, back_key, scroll_key
from gm_tool.tui.widgets.panel import Panel

PAST_THE_END = 10_000


class Overlay(Screen[None], inherit_bindings=False):
    """Anything that Esc closes."""

    BINDINGS = [Binding("escape", "back", priority=True)]

    def follow(self) -> None:
        """The evening has moved on."""

    def action_back(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()


class Page(Overlay):
    BINDINGS = [
        Binding("down", "scroll_lines(1)", priority=True),
        Binding("up", "scroll_lines(-1)", priority=True),
        Binding("end", f"scroll_lines({PAST_THE_END})", priority=True),
        Binding("home", f"scroll_lines({-PAST_THE_END})", priority=True),
        Binding("pagedown,space", "turn_page(1)", priority=True),
        Binding("pageup", "turn_page(-1)", priority=True),
        Binding("enter,f1,f3,f5", "back", priority=True),
    ]

    def __init__(self, panel: Panel, *keys: Key) -> None:
        super().__init__()
        self.panel = panel
        self._keys = (back_key(), *keys, scroll_key())

    def compose(self) -> ComposeResult:
        yield self.panel
        yield KeyBar(*self._keys)

    def action_scroll_lines(self, lines: int) -> None:
        self.panel.scroll_by(lines)

    def action_turn_page(self, pages: int) -> None:
        self.panel.turn_page(pages)
