"""Settling the chips after play: who pays whom, and `paid` for a transfer that has been made."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import PAID
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import typable
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips
from gm_tool.core.model.state import State, Transfer
from gm_tool.core.people.names import read_pair

MOST_LISTED = 4


def chips_in_play(state: State) -> Counter[PersonId]:
    """Those that are in no stack just now, but still count as their owner's: in a pot, a carry, or on their way."""
    away = Counter({who: person.chips_to_come for who, person in state.people.items() if person.chips_to_come})
    for table in state.tables.values():
        away.update(table.carry)
        if table.hand and not (table.hand.for_wishes or table.match):
            away.update({who: table.hand.unpaid_by(who) for who in table.hand.players})
    return away


def nets(state: State) -> dict[PersonId, int]:
    """Chips that are owed count for the creditor and against the debtor, so a loan changes nobody's net."""
    away = chips_in_play(state)
    for debt in state.debts:
        away[debt.creditor] += debt.chips
        away[debt.debtor] -= debt.chips
    return {who: person.chips + away[who] - person.banked for who, person in state.people.everyone.items()}


def transfers_of(state: State) -> tuple[Transfer, ...]:
    due = {who: rest for who, net in nets(state).items() if (rest := net + state.people[who].paid)}
    listed = Counter[PersonId]()
    for transfer in state.transfers:
        listed[transfer.payee] += transfer.chips
        listed[transfer.payer] -= transfer.chips
    return state.transfers if listed == Counter(due) else tuple(settling(due))


def settling(due: Mapping[PersonId, int]) -> Iterator[Transfer]:
    """Fewer transfers than there are people: equal and opposite results pair off, then the largest do."""
    owing = {who: -amount for who, amount in due.items() if amount < 0}
    owed = {who: amount for who, amount in due.items() if amount > 0}
    while owing and owed:
        by_amount = {amount: who for who, amount in owed.items()}
        payer = max(owing, key=lambda who: (owing[who] in by_amount, owing[who]))
        payee = by_amount.get(owing[payer], by_amount[max(by_amount)])
        amount = min(owing[payer], owed[payee])
        yield Transfer(payer, payee, amount)
        for side, who in ((owing, payer), (owed, payee)):
            side[who] -= amount
            if not side[who]:
                del side[who]


class TransferMade(Event, frozen=True, tag="transfer-made"):
    made: Transfer
    left: tuple[Transfer, ...]

    def apply(self, state: State) -> State:
        for who, amount in ((self.made.payer, self.made.chips), (self.made.payee, -self.made.chips)):
            state = state.with_person(who, paid=state.people[who].paid + amount)
        return replace(state, transfers=self.left)

    def tell(self, position: Position) -> str:
        payer, payee = position.name(self.made.payer), position.name(self.made.payee)
        said = _(
            "Settled outside the game: {payer} → {payee}, {chips}.",
            payer=payer,
            payee=payee,
            chips=chips(self.made.chips),
        )
        rest = _between(self.left, self.made.payer, self.made.payee)
        return f"{said} {_('Still owed: {owed}.', owed=chips(rest.chips))}" if rest else said


def _between(transfers: tuple[Transfer, ...], payer: PersonId, payee: PersonId) -> Transfer | None:
    return next((each for each in transfers if (each.payer, each.payee) == (payer, payee)), None)


def tell_transfer(position: Position, transfer: Transfer) -> str:
    payer, payee = position.name(transfer.payer), position.name(transfer.payee)
    return _("{payer} → {payee}: {chips}", payer=payer, payee=payee, chips=chips(transfer.chips))


def tell_chips_owed() -> str:
    return _("Chips that are owed are counted in the net results and the transfers, so they are no further payment.")


def _with_dismissed_parties(state: State, transfers: tuple[Transfer, ...]) -> State:
    """Someone who was dismissed may still have to pay or be paid, so their name must be found."""
    people, parties = state.people, {who for each in transfers for who in (each.payer, each.payee)}
    gone = {
        who: person
        for who, person in people.dismissed.items()
        if who in parties and people.by_name.get(person.name.casefold()) not in parties
    }
    return replace(state, people=replace(people, dismissed={}).with_people(gone)) if gone else state


def paid(draft: Draft, words: Words) -> None:
    listed = transfers_of(draft.state)
    payer, payee = read_pair(_with_dismissed_parties(draft.state, listed), words)
    amount = words.amount(_("an amount")) if words else None
    words.finish()
    if not (row := _between(listed, payer, payee)):
        theirs = [tell_transfer(draft, each) for each in listed if {each.payer, each.payee} & {payer, payee}]
        raise Illegal(
            _("The ledger lists no transfer {payer} → {payee}.", payer=draft.name(payer), payee=draft.name(payee)),
            _("It lists {transfers}.", transfers="; ".join(theirs[:MOST_LISTED])) if theirs else "",
            _("Wishes are struck off with `settle`."),
        )
    made = row if amount is None else replace(row, chips=amount)
    if made.chips > row.chips:
        raise Illegal(_("That is more than is owed."), _("It lists {transfers}.", transfers=tell_transfer(draft, row)))
    rows = (replace(row, chips=row.chips - made.chips) if each == row else each for each in listed)
    draft.emit(TransferMade(made, tuple(each for each in rows if each.chips)))


def remark_on_payment(position: Position, payer: PersonId, payee: PersonId, amount: int) -> str:
    """For a `pay` that looks like one of the ledger's transfers, which it would make larger."""
    row = _between(transfers_of(position.state), payer, payee)
    if row is None or amount > row.chips:
        return ""
    return _(
        "This moves chips in the game. For the ledger's transfer, `undo` and write `paid {payer} {payee} {amount}`.",
        payer=typable(position.name(payer)),
        payee=typable(position.name(payee)),
        amount=amount,
    )


COMMANDS = (
    Command(
        PAID,
        paid,
        Topic.DEBTS,
        mark("paid FROM TO [N]"),
        mark("Strike off a transfer that the ledger lists, or N of it, once it is made outside the game."),
        mark("paid Boris Anna"),
        takes=("name",),
    ),
)
