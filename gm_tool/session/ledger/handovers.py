"""Every item that has passed from one person to another, and how."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.people.debt_events import Lost, Settled
from gm_tool.core.people.events import Awarded, ItemMoved, Sold
from gm_tool.core.table.payout_events import PaidOut
from gm_tool.session.ledger.entries import Entry

Way = Literal["won", "given", "sold", "settled", "corrected"]


class Handover(Struct, frozen=True):
    at: datetime
    thing: str
    giver: PersonId
    taker: PersonId | None
    """None for the house."""
    how: Way
    hand: int | None = None
    table: str | None = None
    price: int = 0


class Handovers:
    def __init__(self) -> None:
        self.made: list[Handover] = []

    def enter(self, entry: Entry) -> None:
        match entry.event:
            case ItemMoved(item, giver, taker) if entry.corrects and giver is not None:
                self._correct(entry, item, giver, taker)
            case ItemMoved(item, giver, taker) if giver is not None and taker is not None:
                self.made.append(Handover(entry.at, item, giver, taker, "given"))
            case Awarded(_place, thing, owner, winner):
                self._win(entry, thing, owner, winner)
            case PaidOut(_payments, things):
                for each in things:
                    self._win(entry, each.thing, each.owner, each.winner)
            case Lost(loser, winner, handed):
                how: Way = "corrected" if entry.corrects else "won"
                self.made += (Handover(entry.at, item, loser, winner, how) for item in handed.things)
            case Settled(debt):
                self.made += (Handover(entry.at, item, debt.debtor, debt.creditor, "settled") for item in debt.things)
            case Sold(seller, item, price, buyer):
                self.made.append(Handover(entry.at, item, seller, buyer, "sold", price=price))

    def _win(self, entry: Entry, thing: Thing, owner: PersonId, winner: PersonId | None) -> None:
        if winner not in (None, owner) and not thing.wish:
            self.made.append(Handover(entry.at, thing.text, owner, winner, "won", *entry.hand))

    def _correct(self, entry: Entry, item: str, holder: PersonId, rightful: PersonId | None) -> None:
        """The books then read as if the hand had gone rightly: whoever got the item by mistake never had it."""
        for place, each in enumerate(self.made):
            if (each.thing, each.taker, (each.hand, each.table)) == (item, holder, entry.hand):
                is_undone = rightful in (None, each.giver)
                self.made[place : place + 1] = [] if is_undone else [replace(each, taker=rightful)]
                return
        self._win(entry, Thing(item), holder, rightful)
