"""What can happen to a debt, and results that were settled away from the pot."""

from typing import Literal

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.text import quoted
from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips
from gm_tool.core.model.state import State
from gm_tool.core.people.dues import tell_due
from gm_tool.core.people.events import tell_debt, tell_waiting_chips

Cause = Literal["reported", "match", "correction"]


def _sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def _still_owed(position: Position, debtor: PersonId, creditor: PersonId) -> str:
    left = position.state.debt(debtor, creditor).due
    return _("Still owed: {owed}.", owed=tell_due(left)) if left else ""


def _wording(position: Position, debt: Debt) -> dict[str, str]:
    return {"debtor": position.name(debt.debtor), "creditor": position.name(debt.creditor), "owed": tell_due(debt.due)}


class Owed(Event, frozen=True, tag="owed"):
    debt: Debt

    def apply(self, state: State) -> State:
        return state.with_debt(self.debt)

    def tell(self, position: Position) -> str:
        return tell_debt(position, self.debt)


class Lost(Event, frozen=True, tag="lost"):
    """A stake that was lost outside any pot."""

    loser: PersonId
    winner: PersonId
    handed: Due = Due()
    owed: Due = Due()
    cause: Cause = "reported"

    def apply(self, state: State) -> State:
        state = state.with_handed_over(self.loser, self.winner, self.handed)
        return state.with_debt(Debt.of(self.loser, self.winner, self.owed)) if self.owed else state

    def tell(self, position: Position) -> str:
        loser, winner = position.name(self.loser), position.name(self.winner)
        waiting = tell_waiting_chips(position, self.winner, self.handed.chips)
        if self.cause == "correction":
            told = []
            if self.handed:
                told.append(_("{giver} hands {taker} {what}.", giver=loser, taker=winner, what=tell_due(self.handed)))
            told.append(waiting)
            if self.owed:
                told.append(tell_debt(position, Debt.of(self.loser, self.winner, self.owed)))
            return _sentences(*told)
        stake = tell_due(self.handed + self.owed)
        said = _("{loser} loses {stake} to {winner}.", loser=loser, stake=stake, winner=winner)
        in_all = position.state.debt(self.loser, self.winner).due
        owed = _("Now owed: {owed}.", owed=tell_due(in_all)) if self.owed and in_all != self.owed.promises else ""
        return _sentences(said, waiting, owed)


class Lent(Event, frozen=True, tag="lent"):
    lender: PersonId
    borrower: PersonId
    amount: int

    def apply(self, state: State) -> State:
        state = state.with_handed_over(self.lender, self.borrower, Due(chips=self.amount))
        return state.with_debt(Debt(self.borrower, self.lender, chips=self.amount))

    def tell(self, position: Position) -> str:
        lender, borrower = position.name(self.lender), position.name(self.borrower)
        in_all = position.state.debt(self.borrower, self.lender).due
        return _sentences(
            _("{lender} lends {borrower} {chips}.", lender=lender, borrower=borrower, chips=chips(self.amount)),
            tell_waiting_chips(position, self.borrower, self.amount),
            _("Now owed: {owed}.", owed=tell_due(in_all)) if in_all != Due(chips=self.amount) else "",
        )


class Settled(Event, frozen=True, tag="settled"):
    """Wishes are granted, and chips and items change hands."""

    debt: Debt

    def apply(self, state: State) -> State:
        return state.without_debt(self.debt).with_handed_over(self.debt.debtor, self.debt.creditor, self.debt.due)

    def tell(self, position: Position) -> str:
        debt = self.debt
        if debt.chips or debt.things:
            said = _("{debtor} has paid {creditor} a debt: {owed}.", **_wording(position, debt))
        else:
            said = _("{debtor} has granted {creditor} {owed}.", **_wording(position, debt))
        waiting = tell_waiting_chips(position, debt.creditor, debt.chips)
        return _sentences(said, waiting, _still_owed(position, debt.debtor, debt.creditor))


class Claimed(Event, frozen=True, tag="claimed"):
    """One plain wish gets a text."""

    debtor: PersonId
    creditor: PersonId
    text: str

    def apply(self, state: State) -> State:
        state = state.with_debt(Debt(self.debtor, self.creditor, described=(self.text,)))
        return state.without_debt(Debt(self.debtor, self.creditor, wishes=1))

    def tell(self, position: Position) -> str:
        debtor, creditor, text = position.name(self.debtor), position.name(self.creditor), quoted(self.text)
        return _("{creditor} calls in a wish from {debtor}: {text}.", creditor=creditor, debtor=debtor, text=text)


class Forgiven(Event, frozen=True, tag="forgiven"):
    debt: Debt

    def apply(self, state: State) -> State:
        return state.without_debt(self.debt)

    def tell(self, position: Position) -> str:
        said = _("{creditor} forgives {debtor} {owed}.", **_wording(position, self.debt))
        return _sentences(said, _still_owed(position, self.debt.debtor, self.debt.creditor))


class Assigned(Event, frozen=True, tag="assigned"):
    debt: Debt
    heir: PersonId
    """The new creditor."""

    def apply(self, state: State) -> State:
        return state.without_debt(self.debt).with_debt(Debt.of(self.debt.debtor, self.heir, self.debt.due))

    def tell(self, position: Position) -> str:
        heir = position.name(self.heir)
        return _(
            "{creditor} passes a debt on: {debtor} now owes {heir} {owed}.", heir=heir, **_wording(position, self.debt)
        )


class Voided(Event, frozen=True, tag="voided"):
    """A correction has shown that this was never owed."""

    debt: Debt

    def apply(self, state: State) -> State:
        return state.without_debt(self.debt)

    def tell(self, position: Position) -> str:
        return _("{debtor} no longer owes {creditor} {owed}.", **_wording(position, self.debt))


class Netted(Event, frozen=True, tag="netted"):
    """Each of these debts is struck off, and so is its mirror image."""

    cancelled: tuple[Debt, ...]

    def apply(self, state: State) -> State:
        for debt in self.cancelled:
            state = state.without_debt(debt).without_debt(Debt(debt.creditor, debt.debtor, debt.wishes))
        return state

    def tell(self, position: Position) -> str:
        return " ".join(
            _n(
                "{names} cancel {count} wish each way.",
                "{names} cancel {count} wishes each way.",
                debt.wishes,
                names=position.names([debt.debtor, debt.creditor]),
            )
            for debt in self.cancelled
        ) or _("No two people owe each other plain wishes, so nothing cancels.")
