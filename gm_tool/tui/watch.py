"""The screen to turn towards the players. It reads the save, and draws only what its viewer may know."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.report import Report
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.model.table import Shown
from gm_tool.core.table.match_events import tell_progress
from gm_tool.session.history.log import log_of
from gm_tool.session.preferences import Preferences
from gm_tool.session.reply import Reply
from gm_tool.session.session import Session
from gm_tool.session.views.view import View
from gm_tool.tui.base_app import POLL_SECONDS, BaseApp
from gm_tool.tui.drawing.large_type import large
from gm_tool.tui.drawing.reports import middle_lines, report_lines, row_lines
from gm_tool.tui.drawing.text import ACCENT, BLANK, MUTED, STRONG, beside, styled, width_of, wrapped
from gm_tool.tui.nearby import latest_here
from gm_tool.tui.panels.cast import height_for, member_lines, members_of
from gm_tool.tui.panels.heading import parts_of
from gm_tool.tui.panels.roster import seat_lines, stacks_heading
from gm_tool.tui.widgets.panel import Panel

TALL_FROM = 36
GAP = 5


class WatchApp(BaseApp):
    BINDINGS = [Binding("escape,ctrl+c", "quit", priority=True)]

    def __init__(self, session: Session, viewer: PersonId, looks: Preferences, follows_viewer: bool = False) -> None:
        """One that follows its viewer shows whichever table they sit at."""
        super().__init__(looks)
        self._session, self._viewer, self._follows_viewer = session, viewer, follows_viewer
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
        session = self._session
        if self._follows_viewer and self._viewer in session.state.people.by_id:
            session.turn_to(session.state.table_of(self._viewer))
        view = session.view(self._viewer)
        latest = next((entry.told for entry in log_of(latest_here(session), ONLOOKER)), Reply())
        name = [view.table.name] if len(view.tables) > 1 else []
        match = [tell_progress(view.table.match)] if view.table.match else []
        self._panel.show(" · ".join([*name, *parts_of(view), *match]), partial(_lines, view, latest))


def _block(caption: str, text: str, style: str, width: int, height: int) -> list[Content]:
    return [styled(caption, MUTED), *large(text, style, width, 5 if height >= TALL_FROM else 3)]


def _in_a_row(blocks: Sequence[list[Content]], width: int) -> list[Content]:
    """The last goes below, if there is no room beside the others."""
    *others, last = blocks
    lines = beside(*others, gap=GAP)
    return beside(lines, last, gap=GAP) if width_of(lines) + GAP + width_of(last) <= width else [*lines, *last]


def _figures(view: View, width: int, height: int) -> list[Content]:
    """The pot, the dice and the turn; or a scene's round and turn."""
    table, scene, block = view.table, view.scene, partial(_block, width=width, height=height)
    if view.table.shows is Shown.SCENE and scene and scene.turn is not None:
        turn = block(_("Turn"), view.cast[scene.turn].name, STRONG)
        return _in_a_row([block(_("Round"), str(scene.round), ACCENT), turn], width)
    if not table.hand:
        return []
    blocks = [block(_("Wishes in the pot") if table.for_wishes else _("Pot"), str(table.pot), ACCENT)]
    if table.dice:
        blocks.append(block(_("Dice"), " ".join(die.label for die in table.dice), "bold $success"))
    return _in_a_row([*blocks, block(_("Turn"), table.hand.turn, STRONG)], width)


def _verdict(reports: list[Report], width: int, height: int, room: int) -> list[Content]:
    """The winner's name is in large type where the hands leave room for that."""
    banner = large(reports[0].banner, ACCENT, width, 5 if height >= TALL_FROM else 3)
    lines = list(report_lines(reports, width, room - len(banner)))
    return [*banner, *lines] if len(banner) + len(lines) <= room else lines


def _people(view: View, width: int, height: int) -> list[Content]:
    if not view.shows_cards:
        members = members_of(view)
        return list(member_lines(members, width, height_for(members)))[: height_for(members)]
    seats = [seat for seat in view.table.seats if seat.seated]
    return list(seat_lines(seats, {}, stacks_heading(view.table), width, height))


def _stakes(view: View, width: int) -> Iterator[Content]:
    things = [
        *([_("Carry: {amount}", amount=view.table.carry)] if view.table.carry else []),
        *(each.label for each in view.table.things),
        *(_("To award: {thing}", thing=each.label) for each in view.unawarded),
    ]
    if things:
        yield from wrapped(", ".join(things), width, "+ ")


def _lines(view: View, latest: Reply, width: int, height: int) -> Iterator[Content]:
    reports = [result.report for result in latest.results]
    figures, people = _figures(view, width, height), [BLANK, *_people(view, width, height)]
    asked = list(wrapped(styled(view.prompt.text, ACCENT), width)) if view.table.phase or view.side_rows else []
    asked += _stakes(view, width)
    room = height - len(figures) - len(asked) - len(people) - 1
    middle = middle_lines(view.table, width, room - 2)
    room -= len(middle)
    said = list(wrapped(latest.say, width))[-max(1, room) :]
    told = _verdict(reports, width, height, room) if reports else said
    if len(told) > room and reports:
        figures, room = [], room + len(figures)
    rows = row_lines([*view.side_rows, *view.own_cards, *view.progress], width, room - len(told))
    yield from (*figures, *middle, BLANK, *told, *asked, *rows, *people)
