"""The page that is handed round. Space uncovers and Enter covers, so that a key pressed twice shows nothing."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import signed
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.report import Row
from gm_tool.session.commands.rights import choice_token
from gm_tool.session.host import Host
from gm_tool.session.views.view import Reach, View
from gm_tool.tui.drawing.cards import inline_dice, pictures
from gm_tool.tui.drawing.large_type import large
from gm_tool.tui.drawing.reports import middle_lines, row_lines
from gm_tool.tui.drawing.text import ACCENT, BLANK, ERROR, MUTED, SPACE, STRONG, beside, prose, styled, wrapped
from gm_tool.tui.panels.roster import seat_lines, stacks_heading
from gm_tool.tui.pass_round.choice import Choosing
from gm_tool.tui.pass_round.route import Route
from gm_tool.tui.screens.page import Overlay
from gm_tool.tui.widgets.buttons import Key, KeyBar, button, clickable, packed
from gm_tool.tui.widgets.panel import Panel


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
        yield from seat_lines(seats, {}, stacks_heading(view.table), width, height)


def _table(view: View, width: int) -> Iterator[Content]:
    table = view.table
    if table.hand:
        pot = styled(f"{_('Pot')}: {table.pot_in_words}", ACCENT)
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


class PassRound(Overlay):
    BINDINGS = [
        Binding("space", "uncover", priority=True),
        Binding("enter", "confirm", priority=True),
        Binding("right,down,tab", "step(1)", priority=True),
        Binding("left,up,shift+tab", "step(-1)", priority=True),
        Binding("backspace", "erase", priority=True),
        *(Binding(digit, f"digit('{digit}')", priority=True) for digit in "0123456789"),
    ]

    def __init__(self, host: Host, route: Route, first: PersonId) -> None:
        super().__init__()
        self._host, self._session, self._route, self._who = host, host.session, route, first
        self._panel, self._keys = Panel(), KeyBar()
        self._choosing: Choosing | None = None
        """None while the cards are covered."""
        self._token = self._said = self._problem = ""

    def compose(self) -> ComposeResult:
        yield self._panel
        yield self._keys

    def on_mount(self) -> None:
        self._show()

    def follow(self) -> None:
        if self._choosing and self._token != choice_token(self._session.position, self._who):
            self._lay_open()
        else:
            self._show()

    def _show(self) -> None:
        name, leave = self._session.position.name(self._who), Key("Esc", _p("key", "Back to the GM"), "screen.back")
        if self._choosing is None:
            self._panel.show(_("Pass it round"), partial(cover_lines, name, self._said))
            self._keys.show(Key(_p("key", "Space"), _p("key", "Look"), "screen.uncover"), leave)
            return
        view = self._session.view(self._who, Reach.OWN)
        title = _("For your eyes only: {name}", name=name)
        self._panel.show(title, partial(hand_lines, view, self._choosing, self._problem))
        arrows = [Key("← →", _p("key", "Choose"), "screen.step(1)")] if self._choosing.has_moves else []
        self._keys.show(Key("Enter", _p("key", "Done"), "screen.confirm"), *arrows, leave)

    def _lay_open(self) -> None:
        with self._host.lock:
            position = self._session.position
            self._choosing, self._token = Choosing(position, self._who), choice_token(position, self._who)
            self._route.note_look(self._who)
        self._problem = ""
        self._show()

    def action_uncover(self) -> None:
        if self._choosing is None:
            self._lay_open()

    def action_select(self, place: int) -> None:
        if self._choosing:
            self._choosing.select(place)
            self._show()

    def action_step(self, step: int) -> None:
        if self._choosing:
            self.action_select(self._choosing.place + step)

    def action_tick(self, card: int) -> None:
        if self._choosing:
            self._choosing.tick(card)
            self._show()

    def action_digit(self, digit: str) -> None:
        if self._choosing:
            self._choosing.take_digit(digit)
            self._show()

    def action_erase(self) -> None:
        if self._choosing:
            self._choosing.amount = self._choosing.amount[:-1]
            self._show()

    def action_confirm(self) -> None:
        if not (choosing := self._choosing):
            return
        if line := choosing.line():
            try:
                self._said = self._host.submit(Actor(self._who), line, self._token).say
            except Refusal as refusal:
                self._problem = str(refusal)
                self._show()
                return
        self._route.note_choice(self._who, choosing)
        holder = self._route.next_holder(self._who)
        if holder == self._who or (line and self._route.has_new_cards(self._who)):
            self._lay_open()
        elif holder is None:
            self.action_back()
        else:
            self._who, self._choosing = holder, None
            self._show()
