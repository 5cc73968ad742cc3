"""The screen to turn towards the players. It reads the save, and draws only what its viewer may know."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.report import Report
from gm_tool.core.state import ONLOOKER
from gm_tool.session.log import log_of
from gm_tool.session.reply import Reply
from gm_tool.session.session import Session
from gm_tool.session.view import View
from gm_tool.storage.preferences import Preferences
from gm_tool.tui.base_app import POLL_SECONDS, BaseApp
from gm_tool.tui.drawing.large_type import large
from gm_tool.tui.drawing.reports import report_lines, row_lines
from gm_tool.tui.drawing.text import ACCENT, BLANK, MUTED, STRONG, beside, styled, width_of, wrapped
from gm_tool.tui.panels.roster import seat_lines
from gm_tool.tui.widgets.panel import Panel

TALL_FROM = 36
GAP = 5


class WatchApp(BaseApp):
    BINDINGS = [Binding("escape,ctrl+c", "quit", priority=True)]

    def __init__(self, session: Session, viewer: PersonId, looks: Preferences) -> None:
        super().__init__(looks)
        self._session, self._viewer = session, viewer
        self._panel = Panel()

    def compose(self) -> ComposeResult:
        yield self._panel

    def on_mount(self) -> None:
        self._show()
        self.set_interval(POLL_SECONDS, self._follow)

    def _follow(self) -> None:
        if self._session.poll():
            self._show()

    def _show(self) -> None:
        view = self._session.view(self._viewer)
        latest = next(log_of(self._session.timeline.latest_first(), ONLOOKER)).told
        self._panel.show(view.table.heading, partial(_lines, view, latest))


def _block(caption: str, text: str, style: str, width: int, height: int) -> list[Content]:
    return [styled(caption, MUTED), *large(text, style, width, 5 if height >= TALL_FROM else 3)]


def _figures(view: View, width: int, height: int) -> list[Content]:
    """The pot and the dice, and the turn beside them or below."""
    blocks = [
        _block(
            _("Wishes in the pot") if view.table.for_wishes else _("Pot"), str(view.table.pot), ACCENT, width, height
        )
    ]
    if view.table.dice:
        blocks.append(_block(_("Dice"), " ".join(die.label for die in view.table.dice), "bold $success", width, height))
    lines = beside(*blocks, gap=GAP)
    turn = _block(_("Turn"), next(seat.name for seat in view.table.seats if seat.has_turn), STRONG, width, height)
    return beside(lines, turn, gap=GAP) if width_of(lines) + GAP + width_of(turn) <= width else [*lines, *turn]


def _verdict(reports: list[Report], width: int, height: int) -> list[Content]:
    banner = large(reports[0].banner, ACCENT, width, 5 if height >= TALL_FROM else 3)
    return [*banner, *report_lines(reports, width, height // 2 - len(banner))]


def _lines(view: View, latest: Reply, width: int, height: int) -> Iterator[Content]:
    reports = [result.report for result in latest.results]
    lines = _figures(view, width, height) if view.table.phase else []
    lines += [BLANK, *(_verdict(reports, width, height - len(lines)) if reports else wrapped(latest.say, width))]
    if view.table.phase or view.side_rows:
        lines += wrapped(styled(view.prompt.text, ACCENT), width)
    things = [
        *(each.label for each in view.table.things),
        *(_("To award: {thing}", thing=e.label) for e in view.unawarded),
    ]
    lines += wrapped(", ".join(things), width, "+ ") if things else ()
    seats = list(
        seat_lines([seat for seat in view.table.seats if seat.seated], not view.table.for_wishes, width, height)
    )
    lines += row_lines([*view.own_cards, *view.progress], width, height - len(lines) - len(seats) - 1)
    yield from (*lines, BLANK, *seats)
