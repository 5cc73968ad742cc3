"""What one viewer may see of the evening, as plain values. Screens, pages and JSON are built from this alone."""

from enum import Enum, auto
from typing import Any

from msgspec import Struct

from gm_tool.core.language.catalog import _, _n, _p
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.match import Match
from gm_tool.core.model.move import Option
from gm_tool.core.model.person import Person, TableId
from gm_tool.core.model.position import chips, wishes
from gm_tool.core.model.report import Face, Prompt, Row
from gm_tool.core.model.scene import Scene
from gm_tool.core.model.table import Shown
from gm_tool.core.people.events import tell_owed
from gm_tool.core.table.match_events import tell_progress


class Reach(Enum):
    """How much of other people's affairs a view holds. Whose cards it shows is another matter."""

    OWN = auto()
    """A phone's: nobody else's stats, items, conditions or debts."""
    CAST = auto()
    """All that is told aloud in the room."""
    GM = auto()
    """Also who is an NPC."""


class SeatView(Struct, frozen=True):
    who: PersonId
    number: int
    name: str
    seated: bool
    chips: int
    """In a match, their score."""
    items: tuple[str, ...]
    is_dealer: bool
    has_left: bool = False
    """They have given up this seat, which stays until the hand is over."""
    is_dealt_in: bool = False
    has_turn: bool = False
    folded: bool = False
    all_in: bool = False
    bet: int = 0
    buy_in: int = 0
    cards: tuple[Face, ...] = ()
    mark: str = ""

    @property
    def badge(self) -> str:
        # Translators: one letter that marks the dealer's seat.
        dealer = _p("dealer", "D")
        return (dealer if self.is_dealer else " ") + (">" if self.has_turn else " ")

    @property
    def status(self) -> str:
        if self.folded:
            status = _("folded") if self.seated else _("away")
        elif self.all_in:
            status = _("all-in")
        else:
            status = "" if self.seated else _("away")
        buy_in = _("+{amount} to come", amount=self.buy_in) if self.buy_in else ""
        return ", ".join(filter(None, [status, "" if self.folded else self.mark, buy_in]))


class PotView(Struct, frozen=True):
    name: str
    amount: int
    claimants: tuple[str, ...]


class ThingView(Struct, frozen=True):
    thing: Thing
    owner: str

    @property
    def label(self) -> str:
        return f"{self.thing.label} ({self.owner})"


class DebtView(Struct, frozen=True):
    debtor: str
    creditor: str
    debt: Debt

    @property
    def sentence(self) -> str:
        return _(
            "{debtor} owes {creditor} {owed}.", debtor=self.debtor, creditor=self.creditor, owed=tell_owed(self.debt)
        )

    @property
    def label(self) -> str:
        # Translators: a debt in a list. Write a sentence with no full stop, unless an arrow reads as well.
        return _("{debtor} → {creditor}: {owed}", debtor=self.debtor, creditor=self.creditor, owed=tell_owed(self.debt))


class HandView(Struct, frozen=True):
    """The hand for programs, by name and card code. Its fields are keys of STATE."""

    number: int
    phase: str
    dealer: str
    turn: str
    to_call: int
    bets: dict[str, int]
    legal: tuple[str, ...]
    pot: int
    things: tuple[str, ...]
    folded: tuple[str, ...]
    all_in: tuple[str, ...]
    cards: dict[str, Cards]
    stock: int | None


class TableView(Struct, frozen=True):
    id: TableId
    name: str
    game: str
    preset: str
    title: str
    hand_number: int
    shows: Shown
    phase: str
    """In words. Empty between hands."""
    for_wishes: bool
    virtual: bool
    seats: tuple[SeatView, ...]
    pots: tuple[PotView, ...]
    carry: int
    things: tuple[ThingView, ...]
    deck: tuple[str, ...]
    dice: tuple[Face, ...]
    board: tuple[Face, ...]
    pile: tuple[Face, ...]
    hand: HandView | None
    game_data: dict[str, Any]
    """The game's own keys for STATE's `hand`."""
    own_cards: tuple[Row, ...]
    scene: Scene | None
    test: dict[str, Any] | None
    """Its open test, as STATE gives it."""
    match: Match | None
    waits_for: str
    needs_gm: bool
    """Whether play here stands still until the GM rules, awards or deals."""

    @property
    def pot(self) -> int:
        return sum(pot.amount for pot in self.pots)

    @property
    def pot_in_words(self) -> str:
        if self.match:
            return _n("{count} point", "{count} points", self.pot)
        return wishes(self.pot) if self.for_wishes else chips(self.pot)

    @property
    def heading(self) -> str:
        hand = [_("hand {number}", number=self.hand_number), self.phase] if self.phase else []
        return " · ".join([self.title, *hand, *([tell_progress(self.match)] if self.match else [])])


class View(Struct, frozen=True):
    viewer: PersonId
    reach: Reach
    table: TableView
    """The one that the viewer has turned to."""
    tables: tuple[TableView, ...]
    cast: dict[PersonId, Person]
    """Everyone on the roster, with a seat or without."""
    debts: tuple[Debt, ...]
    unawarded: tuple[ThingView, ...]
    scene: Scene | None
    """This table's. A player has the one that they are in, wherever that is."""
    deck: tuple[str, ...]
    """The table's deck and the side games'."""
    own_cards: tuple[Row, ...]
    """A player's own hidden cards, in every game."""
    side_rows: tuple[Row, ...]
    side_terms: tuple[str, ...]
    progress: tuple[Row, ...]
    side_data: dict[str, Any]
    """The side games' keys for STATE."""
    prompt: Prompt
    """A player is offered their own moves alone."""
    legal: tuple[Option, ...]
    """The viewer's own moves."""

    @property
    def shows_cards(self) -> bool:
        return self.table.shows is Shown.HAND

    def named(self, debt: Debt) -> DebtView:
        return DebtView(self.cast[debt.debtor].name, self.cast[debt.creditor].name, debt)

    @property
    def debts_here(self) -> list[Debt]:
        """Those of the people at this table, the newest first. With one table, everyone's."""
        debts = self.debts
        if len(self.tables) > 1:
            here = {seat.who for seat in self.table.seats}
            debts = tuple(debt for debt in debts if debt.debtor in here or debt.creditor in here)
        return sorted(debts, key=lambda debt: -debt.serial)
