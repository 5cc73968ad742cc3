"""The outcome calculator: a preview of the line being typed, or else the answer to the last one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace
from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import shorten
from gm_tool.core.model.command import Command
from gm_tool.core.model.report import Report, Result, Row
from gm_tool.session.reply import Reply
from gm_tool.session.session import Preview
from gm_tool.tui.background import Background
from gm_tool.tui.drawing.reports import report_lines, row_lines
from gm_tool.tui.drawing.text import ACCENT, ERROR, MUTED, SPACE, STRONG, WARNING, prose, styled, wrapped
from gm_tool.tui.widgets.buttons import button, packed
from gm_tool.tui.widgets.panel import Panel

TAB = "Tab "
MOST_LINES_ASKED_FOR, MOST_LINES_OF_CHOICES = 40, 2


class Display(Struct, frozen=True):
    """What the calculator has to show."""

    choices: tuple[str, ...] = ()
    """Words that could be typed next."""
    refusal: str = ""
    warning: str = ""
    """Why the line needs a second look."""
    said: str = ""
    offers: tuple[str, ...] = ()
    """Whole lines that Tab puts in the bar."""
    reports: tuple[Report, ...] = ()
    sides: tuple[Row, ...] = ()
    """Those of an open test."""
    odds: tuple[Report, ...] = ()
    chances: tuple[Report, ...] = ()
    """An open test's odds, which nobody asked for. They get one line, and the rest is a key away."""
    remark: str = ""
    command: Command | None = None
    to_come: Callable[[], "Display"] | None = None
    """Slow work, for another thread, that gives what is to be shown in this one's place."""
    preview: Preview | None = None
    """What it was made from, for a line that is being typed."""

    @classmethod
    def of(cls, reply: Reply) -> "Display":
        """A report says all that its words do. Whispers are left out: they are shown only when asked for."""
        reports = tuple(_report(result) for result in reply.results if result.kind != "odds")
        odds = tuple(result.report for result in reply.results if result.kind == "odds")
        said = "" if reply.results else " ".join(filter(None, [reply.say, reply.aside]))
        return cls(said=said, offers=reply.offers, reports=reports, odds=odds)

    @property
    def gist(self) -> str:
        return " ".join([self.said, *(report.headline for report in self.reports)]).strip()

    def height_at(self, width: int) -> int:
        """The lines that it must have, for its words, a verdict, the hands and an open test's chances."""
        if not (self.reports or self.sides or self.said or self.offers or self.warning):
            return 0
        essence = replace(self, odds=(), remark="", command=None)
        lines = sum(1 for _line in islice(_lines(essence, width, 0), MOST_LINES_ASKED_FOR))
        return lines + 1 if self.sides and self.to_come else lines


def _report(result: Result) -> Report:
    """A match's scores go on one line, since under the last hand's rows they would pass for more hands."""
    report = result.report
    if result.kind != "match":
        return report
    scores = _("Scores: {scores}.", scores=", ".join(f"{row.label} {row.text}" for row in report.rows))
    return replace(report, headline=f"{report.headline} {scores}", rows=())


class CalculatorPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._background = Background()
        self.chances: tuple[Report, ...] = ()

    def show_display(self, display: Display, is_preview: bool = False) -> None:
        self._background.cancel()
        self.chances = display.chances
        if display.to_come:
            self._background.start(display.to_come, partial(self.show_display, is_preview=is_preview))
        title = _("Calculator: before Enter") if is_preview else _("Calculator")
        self.show(title, partial(_lines, display), replace(display, preview=None))

    def more_hint(self) -> str:
        return "↓ PgDn"


def _offer_lines(offers: Sequence[str], width: int) -> list[Content]:
    """Where they differ only in a number at the end, that is all that is shown of each."""
    beginnings, _spaces, ends = zip(*(line.rpartition(" ") for line in offers), strict=True)
    is_a_series = len(offers) > 1 and len(set(beginnings)) == 1 and all(map(str.isdecimal, ends))
    labels = ends if is_a_series else [shorten(line.strip(), width - len(TAB) - 3) for line in offers]
    buttons = (button(label, f"screen.take({line!r})") for label, line in zip(labels, offers, strict=True))
    first, *more = packed(buttons, width - len(TAB))
    return [styled(TAB, MUTED) + first, *(line.pad_left(len(TAB)) for line in more)]


def _chance_lines(report: Report, width: int) -> Iterator[Content]:
    return wrapped(SPACE.join([styled(report.headline, ACCENT), button("PgDn", "screen.chances")]), width)


def _lines(display: Display, width: int, height: int) -> Iterator[Content]:
    lines = []
    if display.choices:
        words = [button(word, f"screen.choose({word!r})") for word in display.choices]
        lines += packed([styled("Tab", MUTED), *words], width)[:MOST_LINES_OF_CHOICES]
    if display.refusal:
        lines += wrapped(prose(display.refusal, ERROR, keep_marks=True), width)
    if display.warning:
        lines += wrapped(prose(display.warning, WARNING, keep_marks=True), width)
    if display.said:
        lines += wrapped(display.said, width)
    offers = _offer_lines(display.offers, width) if display.offers else []
    chances = [line for report in display.chances for line in _chance_lines(report, width)]
    lines += report_lines(display.reports, width, height - len(lines) - len(offers))
    lines += offers
    for_odds = len(chances) + sum(len(each.rows) + 1 for each in display.odds)
    lines += row_lines(display.sides, width, height - len(lines) - for_odds)
    lines += chances
    lines += report_lines(display.odds, width, height - len(lines))
    yield from lines
    if display.remark:
        yield from wrapped(prose(display.remark, MUTED, keep_marks=True), width)
    if command := display.command:
        yield from wrapped(styled(_(command.form), STRONG), width)
        yield from wrapped(prose(_("Example: `{example}`", example=_(command.example))), width)
        yield from wrapped(prose(_(command.summary), MUTED), width)
