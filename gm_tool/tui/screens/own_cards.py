"""One player's virtual cards, on a screen that can be turned towards them."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.session.views.view import View
from gm_tool.tui.drawing.cards import dice_pictures
from gm_tool.tui.drawing.reports import row_lines
from gm_tool.tui.drawing.text import BLANK, MUTED, styled, wrapped
from gm_tool.tui.screens.page import Page
from gm_tool.tui.widgets.panel import Panel


def own_cards_page(name: str, view: View) -> Page:
    """`view` is that player's."""
    return Page(Panel(_("For your eyes only: {name}", name=name), partial(_lines, view)))


def _lines(view: View, width: int, height: int) -> Iterator[Content]:
    yield BLANK
    yield from row_lines(view.own_cards, width, height)
    if not view.own_cards:
        yield from wrapped(styled(_("The app holds no cards of yours just now."), MUTED), width)
    yield from dice_pictures(view.table.dice)
