"""Where the GM types: with history, completion, and pasted lines run one by one."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence

from textual.binding import Binding

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import printable
from gm_tool.tui.widgets.line_input import LineInput

PROGRESS_SECONDS, DRAWING_SECONDS = 0.2, 0.02


class CommandBar(LineInput):
    BINDINGS = [
        Binding("up", "recall(-1)", priority=True),
        Binding("down", "recall(1)", priority=True),
        Binding("tab", "complete(1)", priority=True),
        Binding("shift+tab", "complete(-1)", priority=True),
    ]

    def __init__(
        self,
        enter: Callable[[str], Awaitable[None]],
        endings: Callable[[str], Sequence[str]],
        show_paste: Callable[[str], None],
    ) -> None:
        """`enter` runs a line, and puts it back if it is refused. `endings` gives the lines that it could become.

        `show_paste` is given a long paste's progress now and then, and no text once it is over.
        """
        super().__init__()
        self.history_is_hidden = self.is_pasting = False
        self._enter, self._endings, self._show_paste = enter, endings, show_paste
        self._history: list[str] = []
        self._recalled = 0
        self._draft = ""
        self._cycle: Sequence[str] = ()

    def start_history(self, lines: Iterable[str]) -> None:
        self._history = []
        for line in lines:
            self.remember(line)
        self._recalled = len(self._history)

    def remember(self, line: str) -> None:
        if line and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled, self._cycle = len(self._history), ()

    async def action_submit(self) -> None:
        line = self.value
        self.put("")
        await self._enter(line)

    def action_recall(self, step: int) -> None:
        place = self._recalled + step
        if not self.history_is_hidden and 0 <= place <= len(self._history):
            if self._recalled == len(self._history):
                self._draft = self.value
            self._recalled = place
            self.put([*self._history, self._draft][place])

    def action_complete(self, step: int) -> None:
        """Pressed again, it goes on to the next ending."""
        if len(self._cycle) > 1 and self.value in self._cycle:
            self.put(self._cycle[(self._cycle.index(self.value) + step) % len(self._cycle)])
        elif endings := self._endings(self.value):
            self._cycle = endings
            self.put(endings[0 if step > 0 else -1])

    async def paste(self, text: str) -> None:
        """A refused line stays in the bar, and those after it are not run."""
        *whole, last = re.split("\r\n|\r|\n", text.replace("\t", " "))
        self.is_pasting, shown_at = True, time.monotonic()
        try:
            for done, line in enumerate(whole):
                if time.monotonic() > shown_at + PROGRESS_SECONDS:
                    self._show_paste(_("Pasted lines done: {done} of {count}…", done=done, count=len(whole)))
                    await asyncio.sleep(DRAWING_SECONDS)
                    shown_at = time.monotonic()
                if done:
                    await self._enter(printable(line))
                else:
                    self.write(line)
                    await self.action_submit()
                if self.value:
                    return
            self.write(last)
        finally:
            self.is_pasting = False
            self._show_paste("")
