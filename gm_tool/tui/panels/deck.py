"""What lies in the middle of the table: the board, the discard pile and the dice. Then where the other cards are."""

from collections.abc import Iterator

from textual.content import Content

from gm_tool.core.language import _
from gm_tool.session.view import TableView, View
from gm_tool.tui.drawing.cards import dice_pictures, inline_dice, labelled
from gm_tool.tui.drawing.text import wrapped
from gm_tool.tui.widgets.panel import Panel


class DeckPanel(Panel):
    wanted_height = least_height = 0

    def show_view(self, view: View, width: int, is_roomy: bool) -> None:
        table = view.table
        middle = list(_middle(table, width, is_roomy))
        lines = [*middle, *(line for text in view.deck for line in wrapped(text, width))]
        self.wanted_height, self.least_height = len(lines), max(1, len(middle))
        title = _("Deck: virtual") if table.virtual else _("Deck: real cards")
        self.show(
            title, lambda _width, _height: lines, (table.board, table.pile, table.dice, view.deck, width, is_roomy)
        )


def _middle(table: TableView, width: int, is_roomy: bool) -> Iterator[Content]:
    yield from labelled(_("Board"), table.board, width)
    yield from labelled(_("Top discard"), table.pile, width)
    if table.dice:
        yield from dice_pictures(table.dice) if is_roomy else [inline_dice(table.dice)]
