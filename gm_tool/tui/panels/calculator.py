"""The outcome calculator: a preview of the line being typed, or else the answer to the last one."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace
from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.core.model.command import Command
from gm_tool.core.model.report import Report, Row
from gm_tool.session.reply import Reply
from gm_tool.tui.background import Background
from gm_tool.tui.drawing.reports import report_lines, row_lines
from gm_tool.tui.drawing.text import ERROR, MUTED, STRONG, prose, styled, wrapped
from gm_tool.tui.widgets.buttons import button, packed
from gm_tool.tui.widgets.panel import Panel

MOST_LINES_ASKED_FOR, MOST_LINES_OF_CHOICES = 40, 2
LINES_OF_CHANCES = 7


class Display(Struct, frozen=True):
    """What the calculator has to show, in the order shown."""

    choices: tuple[str, ...] = ()
    """Words that could be typed next."""
    refusal: str = ""
    said: str = ""
    reports: tuple[Report, ...] = ()
    sides: tuple[Row, ...] = ()
    """Those of an open test."""
    odds: tuple[Report, ...] = ()
    remark: str = ""
    command: Command | None = None
    to_come: Callable[[], "Display"] | None = None
    """Slow work, for another thread, that gives what is to be shown in this one's place."""

    @classmethod
    def of(cls, reply: Reply) -> "Display":
        """A report says all that its words do. Whispers are left out: they are shown only when asked for."""
        reports = tuple(result.report for result in reply.results if result.kind != "odds")
        odds = tuple(result.report for result in reply.results if result.kind == "odds")
        said = "" if reply.results else " ".join(filter(None, [reply.say, reply.aside]))
        return cls(said=said, reports=reports, odds=odds)

    def height_at(self, width: int) -> int:
        """The lines that it must have, for its words, a verdict, the hands and an open test's chances."""
        if not (self.reports or self.sides or self.said):
            return 0
        essence = replace(self, odds=(), remark="", command=None)
        lines = sum(1 for _line in islice(_lines(essence, width, 0), MOST_LINES_ASKED_FOR))
        return lines + LINES_OF_CHANCES if self.sides and self.to_come else lines


class CalculatorPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._background = Background()

    def show_display(self, display: Display, is_preview: bool = False) -> None:
        self._background.cancel()
        if display.to_come:
            self._background.start(display.to_come, partial(self.show_display, is_preview=is_preview))
        title = _("Calculator: before Enter") if is_preview else _("Calculator")
        self.show(title, partial(_lines, display), display)

    def more_hint(self) -> str:
        return "↓ PgDn"


def _lines(display: Display, width: int, height: int) -> Iterator[Content]:
    lines = []
    if display.choices:
        words = [button(word, f"screen.choose({word!r})") for word in display.choices]
        lines += packed([styled("Tab", MUTED), *words], width)[:MOST_LINES_OF_CHOICES]
    if display.refusal:
        lines += wrapped(prose(display.refusal, ERROR, keep_marks=True), width)
    if display.said:
        lines += wrapped(display.said, width)
    lines += report_lines(display.reports, width, height - len(lines))
    lines += row_lines(display.sides, width, height - len(lines) - sum(len(each.rows) + 1 for each in display.odds))
    lines += report_lines(display.odds, width, height - len(lines))
    yield from lines
    if display.remark:
        yield from wrapped(prose(display.remark, MUTED, keep_marks=True), width)
    if command := display.command:
        yield from wrapped(styled(_(command.form), STRONG), width)
        yield from wrapped(prose(_("Example: `{example}`", example=_(command.example))), width)
        yield from wrapped(prose(_(command.summary), MUTED), width)
