"""The widget under every panel and bar."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gm_tool.tui.drawing.text import BLANK


class Lines(Widget):
    """Lines of text. Only those that differ are painted again, since painting is half of a step's time."""

    _painted: Sequence[Content] = ()

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Widget.auto_links, False)

    def lines_in_sight(self) -> Sequence[Content]:
        raise NotImplementedError

    def repaint(self) -> None:
        """After any change to the lines, other than one of size."""
        width = self.size.width
        pairs = zip_longest(self._painted, self.lines_in_sight() if width else (), fillvalue=BLANK)
        if changed := [Region(0, y, width, 1) for y, (old, new) in enumerate(pairs) if not old.is_same(new)]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._painted = self.lines_in_sight()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._painted[y] if y < len(self._painted) else BLANK
        return Strip(line.expand_tabs().render_segments(self.visual_style) if line else [])
