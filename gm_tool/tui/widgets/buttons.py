"""Words to click. They are spans of text, not widgets, so that a new set of them costs no layout."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from gm_tool.core.language.catalog import _, _p
from gm_tool.tui.drawing.text import ACCENT, SPACE, styled
from gm_tool.tui.widgets.lines import Lines

ACTION = "action"


def clickable(text: Content, action: str) -> Content:
    """`BaseApp` runs the action. Textual's own links would paint the text in one colour."""
    return text.stylize(Style.from_meta({ACTION: action}))


def button(label: str, action: str) -> Content:
    return clickable(styled(f"[{label}]", "$typed on $surface"), action)


def as_many_as_fit(parts: Iterable[Content], width: int) -> Content:
    kept: list[Content] = []
    for part in parts:
        width -= part.cell_length + 1 if kept else part.cell_length
        if width < 0:
            break
        kept.append(part)
    return SPACE.join(kept)


def packed(parts: Iterable[Content], width: int, gap: Content = SPACE) -> list[Content]:
    """In lines, with no part broken."""
    lines: list[list[Content]] = []
    room = -1
    for part in parts:
        if part.cell_length > room:
            lines.append([])
            room = width
        lines[-1].append(part)
        room -= part.cell_length + gap.cell_length
    return [gap.join(line) for line in lines]


class Key(NamedTuple):
    key: str
    label: str
    action: str


def back_key() -> Key:
    return Key("Esc", _p("key", "Back"), "screen.back")


def quit_key() -> Key:
    return Key("^Q", _p("key", "Quit"), "app.quit")


def scroll_key() -> Key:
    return Key("PgDn", _("Scroll"), "screen.turn_page(1)")


class KeyBar(Lines):
    """The bottom line. Where it is too short, the last keys are left out."""

    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self._keys = keys

    def show(self, *keys: Key) -> None:
        if keys != self._keys:
            self._keys = keys
            self.repaint()

    def lines_in_sight(self) -> list[Content]:
        parts = [clickable(Content.assemble((key, ACCENT), f" {label}"), action) for key, label, action in self._keys]
        airy = Content("  ").join(parts)
        return [airy if airy.cell_length <= self.size.width else as_many_as_fit(parts, self.size.width)]
