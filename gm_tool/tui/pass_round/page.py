"""The page that is handed round. Space uncovers and Enter covers, so that a key pressed twice shows nothing."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from gm_tool.core.actor import Actor
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _, _p
from gm_tool.core.refusal import Refusal
from gm_tool.session.host import Host
from gm_tool.session.rights import choice_token
from gm_tool.session.view import Reach
from gm_tool.tui.pass_round.choosing import Choosing
from gm_tool.tui.pass_round.drawing import cover_lines, hand_lines
from gm_tool.tui.pass_round.route import Route
from gm_tool.tui.screens.page import Overlay
from gm_tool.tui.widgets.buttons import Key, KeyBar
from gm_tool.tui.widgets.panel import Panel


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
