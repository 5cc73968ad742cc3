"""The top line: which evening, which hand, and whether all is on the disk. Below it, the strip of tables."""

from collections.abc import Sequence

from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.session.views.view import View
from gm_tool.tui.drawing.text import ERROR, MUTED, SPACE, STRONG, WARNING, fitted, styled
from gm_tool.tui.evening import OpenEvening
from gm_tool.tui.panels.strip import strip_lines
from gm_tool.tui.secrecy import Secrecy
from gm_tool.tui.widgets.buttons import clickable
from gm_tool.tui.widgets.lines import Lines

READABLE_NAME = 16
SHORTEST_PART = 8
DOT = Content(" · ")


class Heading(Lines):
    _lines: Sequence[Content] = ()

    @property
    def wanted_height(self) -> int:
        return len(self._lines)

    def show(self, name: str, parts: Sequence[str], view: View, status: Content, width: int) -> None:
        room = width - status.cell_length - 1
        top = Content.assemble(fitted(_place(styled(name, STRONG), parts, room), room), " ", status)
        lines = [top, *strip_lines(view, width)]
        if len(lines) != len(self._lines):
            self.styles.height = len(lines)
        self._lines = lines
        self.repaint()

    def lines_in_sight(self) -> Sequence[Content]:
        return self._lines


def parts_of(view: View) -> list[str]:
    """The title, and then where play stands."""
    table, scene = view.table, view.scene
    if view.shows_cards:
        return (
            [table.title, _("hand {number}", number=table.hand_number), table.phase] if table.phase else [table.title]
        )
    if scene is None:
        return [_("Pressure test")]
    turn = [] if scene.turn is None else [view.cast[scene.turn].name]
    return [scene.name, _("round {number}", number=scene.round), *turn]


def _place(name: Content, parts: Sequence[str], room: int) -> Content:
    """A long name gives way first, but stays readable. Then the title does."""
    if not parts:
        return name
    title, *rest = map(styled, parts)

    def excess() -> int:
        return DOT.join([name, title, *rest]).cell_length - room

    name = name.truncate(max(READABLE_NAME, name.cell_length - excess()), ellipsis=True)
    left = title.cell_length - excess()
    if left < min(SHORTEST_PART, title.cell_length):
        return DOT.join([name, *rest])
    return DOT.join([name, title.truncate(left, ellipsis=True), *rest])


def status_of(evening: OpenEvening, secrecy: Secrecy, waiting: str) -> Content:
    if evening.host.guard.is_in_danger:
        saving = clickable(styled(_("SAVE AT RISK: press Ctrl+S"), f"reverse {ERROR}"), "screen.rescue")
    elif evening.coach:
        saving = styled(_("not kept"), MUTED)
    else:
        saving = styled(_("saved") + " ✓", "$success")
    secrets = {Secrecy.HIDING: _("secrets hidden"), Secrecy.PEEKING: _("CARDS FACE UP")}.get(secrecy, "")
    request = clickable(styled(f"F8: {waiting}" if waiting else "", f"reverse {WARNING}"), "app.phones")
    return SPACE.join(filter(None, [request, styled(secrets, WARNING), saving]))
