"""The two sides of the pass-round: the cover, and one player's cards."""

from collections.abc import Iterator

from msgspec.structs import replace
from textual.content import Content

from gm_tool.core.language import _
from gm_tool.core.position import chips, wishes
from gm_tool.core.report import Row
from gm_tool.core.text import signed
from gm_tool.session.view import View
from gm_tool.tui.drawing.cards import inline_dice, pictures
from gm_tool.tui.drawing.large_type import large
from gm_tool.tui.drawing.middle import middle_lines
from gm_tool.tui.drawing.reports import row_lines
from gm_tool.tui.drawing.text import ACCENT, BLANK, ERROR, MUTED, SPACE, STRONG, beside, prose, styled, wrapped
from gm_tool.tui.panels.roster import seat_lines
from gm_tool.tui.pass_round.choosing import Choosing
from gm_tool.tui.widgets.buttons import button, clickable, packed


def cover_lines(name: str, said: str, width: int, height: int) -> Iterator[Content]:
    yield from wrapped(styled(said, MUTED), width)
    yield BLANK
    yield styled(_("Pass the laptop to: {name}", name=name), STRONG)
    yield BLANK
    yield from large(name, ACCENT, width, 5)
    yield BLANK
    yield button(_("Press Space when nobody else can see"), "screen.uncover")


def hand_lines(view: View, choosing: Choosing, problem: str, width: int, height: int) -> Iterator[Content]:
    """`view` is the player's. What they choose comes first, and the others' seats get the room that is left."""
    choice = [*_pickable(choosing), BLANK, *_moves(view, choosing, width)]
    choice += wrapped(prose(problem, ERROR, keep_marks=True), width)
    rows = _other_rows(view, choosing)
    table = [] if choosing.is_for_test else list(_table(view, width))
    seats = [] if choosing.is_for_test else [seat for seat in view.table.seats if seat.is_dealt_in]
    yield from table
    yield from row_lines(rows, width, height - len(choice) - len(table))
    yield from choice
    yield from row_lines(view.side_rows, width) if choosing.is_for_test else ()
    if seats:
        yield from seat_lines(seats, {}, not view.table.for_wishes, width, height)


def _table(view: View, width: int) -> Iterator[Content]:
    table = view.table
    if table.hand:
        pot = styled(f"{_('Pot')}: {wishes(table.pot) if table.for_wishes else chips(table.pot)}", ACCENT)
        yield SPACE.join(filter(None, [pot, inline_dice(table.dice)]))
        yield from middle_lines(table, width, 0)


def _other_rows(view: View, choosing: Choosing) -> list[Row]:
    """A card is drawn once: among those to tick, or else in the last row that holds it."""
    at_table = view.table.own_cards
    rows = view.own_cards[len(at_table) :] if choosing.is_for_test or not at_table else at_table
    drawn, left = list(choosing.faces), []
    for row in reversed(rows):
        cards = list(row.cards)
        for face in drawn:
            if face in cards:
                cards.remove(face)
        drawn += cards
        if cards or not row.cards:
            left.append(replace(row, cards=tuple(cards)))
    return left[::-1]


def _pickable(choosing: Choosing) -> list[Content]:
    cards = []
    for place, face in enumerate(choosing.faces):
        number = str((place + 1) % 10)
        mark = (
            styled(f"[{number}✓]", f"reverse {ACCENT}") if place in choosing.ticked else styled(f"[{number} ]", MUTED)
        )
        cards.append([clickable(line, f"screen.tick({place})") for line in (*pictures([face]), mark)])
    return beside(*cards)


def _moves(view: View, choosing: Choosing, width: int) -> Iterator[Content]:
    if not choosing.has_moves:
        yield button(_("Press Enter to cover your cards"), "screen.confirm")
        return
    if choosing.is_for_test or any(seat.has_turn and seat.who == view.viewer for seat in view.table.seats):
        yield from wrapped(styled(view.prompt.text, ACCENT), width)
    acts = [
        clickable(styled(f"> {choosing.label(act)} <", "bold reverse"), "screen.confirm")
        if place == choosing.place
        else button(choosing.label(act), f"screen.select({place})")
        for place, act in enumerate(choosing.acts)
    ]
    yield from packed(acts, width)
    yield from wrapped(styled(_advice(choosing), MUTED), width)


def _advice(choosing: Choosing) -> str:
    option, total = choosing.act.option, choosing.total()
    if option and option.target is not None and total is not None:
        return _(
            "Tick cards by their numbers. Total {total}, target {target}.",
            total=signed(total),
            target=signed(option.target),
        )
    if choosing.cards:
        return _("Tick cards by their numbers.")
    if any(act.option and act.option.takes == "amount" for act in choosing.acts):
        return _("Choose with the arrows, or type an amount. You may also say your move aloud.")
    return _("Choose with the arrows.")
