"""The demo table's lesson."""

from textual.content import Content

from gm_tool.core.language import _
from gm_tool.tui.coach import Lesson
from gm_tool.tui.drawing.text import styled, wrapped
from gm_tool.tui.widgets.buttons import button
from gm_tool.tui.widgets.panel import Panel


class CoachPanel(Panel):
    wanted_height = 0

    def show_lesson(self, lesson: Lesson | None, width: int) -> None:
        self.display = lesson is not None
        lines: list[Content] = []
        if lesson:
            *lines, last = wrapped(styled(lesson.text, "bold $success"), width)
            to_type = button(lesson.line, f"screen.offer({lesson.line!r})")
            joined = Content.assemble(last, " ", to_type)
            lines += [joined] if joined.cell_length <= width else [last, to_type]
        self.wanted_height = len(lines)
        self.show(_("Try this: type it and press Enter"), lambda _width, _height: lines, (lesson, width))
