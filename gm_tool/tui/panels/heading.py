"""The top line: which evening, which hand, and whether all is on the disk."""

from textual.content import Content
from textual.widgets import Static

from gm_tool.tui.drawing.text import BLANK, fitted


class Heading(Static):
    _parts = (BLANK, BLANK, BLANK)

    def show(self, name: Content, place: Content, status: Content = BLANK) -> None:
        parts = (name, place, status)
        if not all(map(Content.is_same, parts, self._parts)):
            self._parts = parts
            self.refresh()

    def render(self) -> Content:
        """The session's name gives way first."""
        name, place, status = self._parts
        room = self.size.width - status.cell_length - 1
        spare = room - place.cell_length - 3
        left = Content.assemble(name.truncate(spare, ellipsis=True), " · ", place) if spare > 3 else place
        return Content.assemble(fitted(left, room), " ", status)
