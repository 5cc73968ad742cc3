"""The progress of complex actions."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.content import Content

from gm_tool.core.language import _
from gm_tool.core.report import Row
from gm_tool.session.view import View
from gm_tool.tui.drawing.reports import bar
from gm_tool.tui.drawing.text import fitted
from gm_tool.tui.widgets.panel import Panel

BAR_WIDTH = 6
MOST_IN_SIGHT = 3


class TasksPanel(Panel):
    wanted_height = 0

    def show_view(self, view: View) -> None:
        self.wanted_height = min(len(view.progress), MOST_IN_SIGHT)
        self.display = bool(view.progress)
        self.show(_("Tasks"), partial(_lines, view.progress), view.progress)


def _lines(tasks: Sequence[Row], width: int, height: int) -> Iterator[Content]:
    figures = max((len(task.text) for task in tasks), default=0)
    for task in reversed(tasks):
        name = fitted(task.label, width - BAR_WIDTH - figures - 2)
        yield Content.assemble(name, " ", bar(task.share or 0, BAR_WIDTH), f" {task.text:>{figures}}")
