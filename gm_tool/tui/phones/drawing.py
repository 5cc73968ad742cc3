"""The phones' page: a code to scan, and beside it who has joined and what to do if they cannot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content

from gm_tool.core.language import _
from gm_tool.tui.drawing.text import ACCENT, BLANK, MUTED, STRONG, TYPED, WARNING, beside, prose, styled, wrapped
from gm_tool.web.codes import code_of

GAP = 2
NARROWEST_TEXT = 24
# Both the sign and its ground are coloured, so that no theme, and no gap between lines, spoils the code.
_CELLS = {
    ("0", "0"): ("█", "#ffffff on #ffffff"),
    ("0", "1"): ("▀", "#ffffff on #000000"),
    ("1", "0"): ("▄", "#ffffff on #000000"),
    ("1", "1"): (" ", "#000000 on #000000"),
}


class Invitation(NamedTuple):
    link: str
    advice: str
    network: str
    pleas: tuple[str, ...]
    people: tuple[tuple[str, bool], ...]
    """Each name, and whether its phone is connected."""
    is_ascii: bool


def code_lines(link: str, is_ascii: bool) -> list[Content]:
    """Two modules to a cell; or with no block signs to draw with, two cells to a module."""
    rows = code_of(link)
    if is_ascii:
        grounds = {"0": ("##", _CELLS["0", "0"][1]), "1": ("  ", _CELLS["1", "1"][1])}
        return [Content.assemble(*(grounds[bit] for bit in row)) for row in rows]
    pairs = zip(rows[::2], [*rows[1::2], rows[-1]], strict=False)
    return [Content.assemble(*(_CELLS[bits] for bits in zip(upper, lower, strict=True))) for upper, lower in pairs]


def _pleas(pleas: Sequence[str], width: int) -> Iterator[Content]:
    if pleas:
        yield from wrapped(styled(pleas[0], f"reverse {WARNING}"), width)
        more = _("{count} more after this.", count=len(pleas) - 1) if len(pleas) > 1 else ""
        yield from wrapped(styled(f"{_('Enter: yes. Del: no.')} {more}", WARNING), width)


def _help(width: int) -> Iterator[Content]:
    yield styled(_("If a phone cannot connect"), ACCENT)
    for cure in (
        _("Put it on the laptop's Wi-Fi, and turn off mobile data: phones leave a Wi-Fi with no internet."),
        _("On Windows, allow Python in the firewall, on public networks too."),
        _("Guest networks keep devices apart. Use a hotspot, then F7."),
    ):
        yield from wrapped(prose(cure, MUTED), width, "- ")


def _words(invitation: Invitation, width: int) -> Iterator[Content]:
    yield from _pleas(invitation.pleas, width) if invitation.pleas else wrapped(invitation.advice, width)
    names = [styled(f"✓ {name}", STRONG) if is_on else styled(name, MUTED) for name, is_on in invitation.people]
    if names:
        yield from wrapped(Content(", ").join(names), width)
    yield from wrapped(styled(invitation.network, TYPED), width)
    yield BLANK
    yield from _help(width)


def invitation_lines(invitation: Invitation, width: int, height: int) -> Iterator[Content]:
    code = code_lines(invitation.link, invitation.is_ascii)
    room = width - code[0].cell_length - GAP
    if len(code) > height or room < -GAP:
        too_small = _("The code does not fit. Enlarge the window, print badges, or type this link into the phone:")
        yield from wrapped(styled(too_small, WARNING), width)
        yield from wrapped(styled(invitation.link, TYPED), width)
        yield from _words(invitation, width)
        return
    yield from beside(code, list(_words(invitation, room)), gap=GAP) if room >= NARROWEST_TEXT else code
    yield from wrapped(styled(invitation.link, TYPED), width)
    if room < NARROWEST_TEXT:
        yield from _words(invitation, width)
