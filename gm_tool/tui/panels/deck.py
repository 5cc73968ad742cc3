"""The dice, and where the decks' cards are."""

from textual.content import Content

from gm_tool.core.language import _
from gm_tool.session.view import View
from gm_tool.tui.drawing.cards import dice_pictures, inline_dice
from gm_tool.tui.drawing.text import wrapped
from gm_tool.tui.widgets.panel import Panel


class DeckPanel(Panel):
    wanted_height = 0

    def show_view(self, view: View, width: int, is_roomy: bool) -> None:
        dice = (
            dice_pictures(view.table.dice) if is_roomy else list[Content](filter(None, [inline_dice(view.table.dice)]))
        )
        lines = [*dice, *(line for text in view.deck for line in wrapped(text, width))]
        self.wanted_height = len(lines)
        title = _("Deck: virtual") if view.table.virtual else _("Deck: real cards")
        self.show(title, lambda _width, _height: lines, (view.table.dice, view.deck, width, is_roomy))
