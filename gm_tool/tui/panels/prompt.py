"""What the table is waiting for, with the legal moves to click."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from textual.content import Content

from gm_tool.core.model.report import Offer, Prompt
from gm_tool.tui.drawing.text import ACCENT, SPACE, prose, wrapped
from gm_tool.tui.widgets.buttons import as_many_as_fit, button
from gm_tool.tui.widgets.lines import Lines


class PromptLine(Lines):
    _shown: tuple[Prompt, int] | None = None
    _lines: Sequence[Content] = ()

    @property
    def wanted_height(self) -> int:
        return max(1, len(self._lines))

    def show(self, prompt: Prompt, width: int) -> None:
        """On one line if it can be, and otherwise with the moves on a line of their own."""
        if (prompt, width) == self._shown:
            return
        self._shown = (prompt, width)
        text, moves = prose(prompt.text, ACCENT, keep_marks=True), SPACE.join(_buttons(prompt.offers))
        if text.cell_length + 1 + moves.cell_length <= width:
            lines = [SPACE.join([text, moves])]
        elif moves.cell_length <= width:
            lines = [*wrapped(text, width), moves]
        else:
            lines = [*wrapped(text, width), as_many_as_fit(_buttons(prompt.offers, is_cramped=True), width)]
        self._lines = lines
        self.repaint()

    def lines_in_sight(self) -> Sequence[Content]:
        return self._lines


def _buttons(offers: Sequence[Offer], is_cramped: bool = False) -> Iterator[Content]:
    """A run of one move says its word once: `[draw 0] [1] [2]`, or when cramped just `[draw…]`."""
    for word, group in groupby(offers, key=lambda offer: offer.line.split()[0]):
        first, *more = group
        if more and is_cramped:
            yield button(f"{word}…", f"screen.offer({word + ' '!r})")
            continue
        yield button(first.label, f"screen.offer({first.line!r})")
        for offer in more:
            yield button(offer.label.removeprefix(f"{word} "), f"screen.offer({offer.line!r})")
