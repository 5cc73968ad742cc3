"""What the GM's screen and the players' screen share: their looks, and keys that act in the order typed."""

import asyncio
import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter, NoColor
from textual.reactive import Reactive
from textual.theme import Theme

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Refusal
from gm_tool.session.faults import contained
from gm_tool.session.preferences import Preferences
from gm_tool.tui.clipboard import system_text
from gm_tool.tui.keyboard import take_over_reading
from gm_tool.tui.themes import DARK, THEMES, AsciiFilter
from gm_tool.tui.widgets.buttons import ACTION
from gm_tool.tui.widgets.line_input import LineInput

POLL_SECONDS = 0.25
BURST_SECONDS, DRAWING_SECONDS = 0.3, 0.02
WIDE, TALL = 120, 32


class BaseApp(App[None], inherit_bindings=False):
    TITLE = "gm-tool"
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(TALL, "-tall")]
    BINDINGS = [Binding("ctrl+q,ctrl+й,f10", "quit", priority=True)]
    theme = Reactive(DARK.name)

    def __init__(self, looks: Preferences) -> None:
        super().__init__()
        take_over_reading()
        self.is_ascii = looks.ascii
        self._is_in_burst, self._drawn_at, self._letters = False, 0.0, ""
        self._ascii, self._no_colour = AsciiFilter(), NoColor()
        self.animation_level = "none"
        for theme in THEMES.values():
            self.register_theme(theme)
        if looks.theme in THEMES and looks.theme != self.theme:
            # A plain assignment would have every style worked out a second time during start-up.
            self.set_reactive(BaseApp.theme, looks.theme)
            self.stylesheet.set_variables(self.get_css_variables())

    def get_theme(self, theme_name: str) -> Theme:
        """Textual asks for it before any can be registered."""
        return THEMES[theme_name]

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own answer to NO_COLOR is shades of grey, which still paint over the terminal's colours.
        filters = [self._no_colour] if self.no_color else super().get_line_filters()
        return [*filters, self._ascii] if self.is_ascii else filters

    def on_ready(self) -> None:
        if not self.is_headless:
            # What start-up loaded lives for good; sparing the collector from it keeps pauses out of play.
            gc.freeze()
            gc.enable()

    def tell(self, text: str) -> None:
        """Where the screen has a place for a remark."""

    async def action_paste(self) -> None:
        if isinstance(field := self.focused, LineInput):
            text = await system_text()
            if text is None:
                self.tell(_("The clipboard cannot be read from here. Paste with Ctrl+Shift+V or the right button."))
            else:
                await field.paste(text)

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get(ACTION):
            with self.carrying_on(action):
                await self.run_action(action)

    async def on_event(self, event: events.Event) -> None:
        """Text goes into the field from here, where priority bindings run too.

        Passed on as messages, the letters of a fast typist would overtake the Enter before them.
        """
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if is_typed:
            self.app_focus = True
            if self.focused is None:  # A click on nothing takes it away.
                self.screen.focus_next()
            if isinstance(event, events.Key) and event.is_printable and isinstance(self.focused, LineInput):
                self._take_letter(event.character or "")
                return
        if isinstance(event, events.InputEvent | events.Paste):
            self._write_letters()
        if not is_typed:
            await super().on_event(event)
            return
        await self._draw_during_a_burst()
        with self.carrying_on(event.key if isinstance(event, events.Key) else "paste"):
            if isinstance(event, events.Paste) and isinstance(self.focused, LineInput):
                await self.focused.paste(event.text)
            else:
                await super().on_event(event)

    def _take_letter(self, letter: str) -> None:
        """Those of a burst go into the field together, since each change to it costs several messages."""
        self._letters += letter
        if not self.message_queue_size:
            self._write_letters()
        elif len(self._letters) == 1:
            self.call_later(self._write_letters)

    def _write_letters(self) -> None:
        letters, self._letters = self._letters, ""
        if letters and isinstance(self.focused, LineInput):
            self.focused.write(letters)

    @contextmanager
    def carrying_on(self, doing: str) -> Iterator[None]:
        """Whatever a key or a click runs into, the table stays up."""
        try:
            with contained(doing):
                yield
        except Refusal as refusal:
            self.tell(str(refusal))

    async def _draw_during_a_burst(self) -> None:
        """Some terminals send a paste as keys. The screen would stand still until the last of them."""
        if not self.message_queue_size or not self._is_in_burst:
            self._is_in_burst, self._drawn_at = bool(self.message_queue_size), time.monotonic()
        elif time.monotonic() > self._drawn_at + BURST_SECONDS:
            await asyncio.sleep(DRAWING_SECONDS)
            self._drawn_at = time.monotonic()
