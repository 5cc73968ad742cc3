"""All the books, kept up through one replay of the evening. The ledger and the recap are both drawn from them."""

from collections.abc import Iterable
from datetime import datetime

from gm_tool.catalogue.games import find_game
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.session.events import Noted
from gm_tool.session.history.timeline import Moment
from gm_tool.session.ledger.accounts import Accounts
from gm_tool.session.ledger.chapters import Chronicle
from gm_tool.session.ledger.debt_book import DebtBook
from gm_tool.session.ledger.entries import entries_of
from gm_tool.session.ledger.handovers import Handovers
from gm_tool.session.ledger.results import Results


class Books:
    def __init__(self, moments: Iterable[Moment]) -> None:
        accounts, handovers, state = Accounts(), Handovers(), State()
        self.debts, self.results, self.chronicle = DebtBook(), Results(), Chronicle()
        self.notes: list[tuple[datetime, str]] = []
        """The GM's. They are the only secret here."""
        for entry in entries_of(moments):
            for book in (accounts, handovers, self.debts, self.results, self.chronicle):
                book.enter(entry)
            if isinstance(entry.event, Noted):
                self.notes.append((entry.at, entry.event.text))
            state = entry.after
        self.position = Position(state, find_game)
        self.hands, self.has_moved_chips, self.handovers = accounts.hands, accounts.has_moved_chips, handovers.made
        debts = (*state.debts, *(each.debt for each in self.debts.ended))
        in_debts = {who for debt in debts for who in (debt.debtor, debt.creditor)}
        self.accounts = accounts.closed(state, self.handovers, in_debts)
