"""A titled box of lines that scrolls."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from textual import events
from textual.content import Content
from textual.geometry import Size

from gm_tool.core.language.refusal import Refusal
from gm_tool.session.faults import contained
from gm_tool.tui.drawing.text import ERROR, styled, wrapped
from gm_tool.tui.widgets.lines import Lines

Drawing = Callable[[int, int], Iterable[Content]]
"""Gives the lines for a width and a height. They are taken only as far as they are scrolled to."""
WHEEL_LINES = 2


class Panel(Lines):
    newest_first = False
    """Whether the drawing's first line goes at the bottom, as in a log."""

    def __init__(self, title: str = "", drawing: Drawing = lambda _width, _height: ()) -> None:
        super().__init__()
        self._title, self._drawing = title, drawing
        self._shown: object = None
        self._drawn_for: Size | None = None
        self._lines: list[Content] = []
        self._to_come: Iterator[Content] = iter(())
        self.scrolled = 0
        self._full_title = ""

    def show(self, title: str, drawing: Drawing, of: object = None) -> None:
        """`of` is all that the drawing depends on. While that stays the same, nothing is drawn again."""
        if of is None or (title, of) != self._shown:
            self._shown = (title, of)
            self._title, self._drawing, self._drawn_for, self.scrolled = title, drawing, None, 0
            self._redraw()

    def forget(self) -> None:
        """Draw anew at the next `show`, as after a change of language."""
        self._shown = None

    @property
    def has_more(self) -> bool:
        end = self.scrolled + self.size.height
        return len(self._first(end + 1)) > end

    def scroll_by(self, lines: int) -> None:
        """Down the screen, or up it if `lines` is negative."""
        wanted = max(0, self.scrolled + (-lines if self.newest_first else lines))
        self.scrolled = max(0, len(self._first(wanted + self.size.height)) - self.size.height)
        self._redraw()

    def turn_page(self, pages: int) -> None:
        self.scroll_by(pages * max(1, self.size.height - 1))

    def more_hint(self) -> str:
        return "↑" if self.newest_first else "↓"

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-WHEEL_LINES)

    def on_resize(self, event: events.Resize) -> None:
        self.scroll_by(0)

    def lines_in_sight(self) -> list[Content]:
        lines = self._first(self.scrolled + self.size.height)[self.scrolled :]
        return lines[::-1] if self.newest_first else lines

    def _redraw(self) -> None:
        self._entitle(f"{self._title} {self.more_hint()}" if self.size and self.has_more else self._title)
        self.repaint()

    def _entitle(self, title: str) -> None:
        has_frame = bool(self.styles.border_left[0])  # Textual puts spaces round the title only in a frame.
        if (title := title if has_frame else f" {title} ") != self._full_title:
            self._full_title, self.border_title = title, styled(title)

    def _first(self, count: int) -> list[Content]:
        if self._drawn_for != (size := self.size):
            self._drawn_for, self._lines, self._to_come = size, [], self._draw(*size)
        self._lines += islice(self._to_come, max(0, count - len(self._lines)))
        return self._lines[:count]

    def _draw(self, width: int, height: int) -> Iterator[Content]:
        try:
            with contained(self._title):
                yield from self._drawing(width, height)
        except Refusal as refusal:
            yield from wrapped(styled(str(refusal), ERROR), width)
