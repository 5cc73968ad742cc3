"""What can happen to people outside the pot."""

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, and_list
from gm_tool.core.language.text import quoted
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.person import Person
from gm_tool.core.model.position import Position, chips, wishes
from gm_tool.core.model.state import State


def tell_stats(stats: dict[str, int]) -> str:
    return ", ".join(f"{stat} {value}" for stat, value in stats.items())


def tell_owed(debt: Debt) -> str:
    counted = [wishes(debt.wishes)] if debt.wishes else []
    return and_list(counted + [Thing(text, wish=True).label for text in debt.described])


def tell_debt(position: Position, debt: Debt) -> str:
    debtor, creditor = position.name(debt.debtor), position.name(debt.creditor)
    return _("{debtor} owes {creditor} {owed}.", debtor=debtor, creditor=creditor, owed=tell_owed(debt))


class Joined(Event, frozen=True, tag="joined"):
    names: tuple[str, ...]
    chips: int
    first_id: PersonId | None = None

    def apply(self, state: State) -> State:
        ids = state.people.ids_for(len(self.names), self.first_id)
        people = (Person(name, self.chips, table=state.focus, banked=self.chips) for name in self.names)
        return state.with_people(dict(zip(ids, people, strict=True))).with_table(seats=(*state.seats, *ids))

    def tell(self, position: Position) -> str:
        names = and_list(self.names)
        if position.table_rules.stakes == "wishes" or position.state.shows_tests:
            said = _("New at the table: {names}.", names=names)
        elif len(self.names) == 1:
            said = _("New at the table: {name}, with {chips}.", name=names, chips=chips(self.chips))
        else:
            said = _("New at the table: {names}, with {chips} each.", names=names, chips=chips(self.chips))
        return f"{said} {_('Their first hand is the next one.')}" if position.state.hand else said


class Update(Struct, frozen=True):
    who: PersonId
    chips: int
    stats: dict[str, int]


class Imported(Event, frozen=True, tag="imported"):
    added: tuple[Person, ...]
    updated: tuple[Update, ...]
    first_id: PersonId | None = None

    def apply(self, state: State) -> State:
        people = {}
        for update in self.updated:
            person = state.people[update.who]
            banked = person.banked + update.chips - person.chips
            people[update.who] = replace(person, chips=update.chips, stats=update.stats, banked=banked)
        for who, person in zip(state.people.ids_for(len(self.added), self.first_id), self.added, strict=True):
            people[who] = replace(person, banked=person.chips)
        return state.with_people(people)

    def tell(self, position: Position) -> str:
        return _("Cast imported: {added} new, {updated} updated.", added=len(self.added), updated=len(self.updated))


class Left(Event, frozen=True, tag="left"):
    who: PersonId

    def apply(self, state: State) -> State:
        return state.with_person(self.who, seated=False)

    def tell(self, position: Position) -> str:
        return _("{name} leaves the table.", name=position.name(self.who))


class GaveUpSeat(Event, frozen=True, tag="gave-up-seat"):
    who: PersonId

    def apply(self, state: State) -> State:
        return state.with_person(self.who, table=None).with_seats_closed()

    def tell(self, position: Position) -> str:
        return _("{name} gives up the seat.", name=position.name(self.who))


class Seated(Event, frozen=True, tag="seated"):
    """Someone sits down, or moves. `seat` counts from 1."""

    who: PersonId
    seat: int

    def apply(self, state: State) -> State:
        old_table, others = state.people[self.who].table, [who for who in state.seats if who != self.who]
        seats = (*others[: self.seat - 1], self.who, *others[self.seat - 1 :])
        state = state.with_person(self.who, seated=True, table=state.focus).with_table(seats=seats)
        if old_table is not None:
            state = state.at(old_table).with_seats_closed().at(self.table)
        return replace(state, people=state.people.with_seat_order(self.who, seats))

    def tell(self, position: Position) -> str:
        return _("{name} takes seat {seat}.", name=position.name(self.who), seat=self.seat)


class Renamed(Event, frozen=True, tag="renamed"):
    who: PersonId
    old: str
    new: str

    def apply(self, state: State) -> State:
        return state.with_person(self.who, name=self.new, first_name=state.people[self.who].first_name or self.old)

    def tell(self, position: Position) -> str:
        return _("{old} is now called {new}.", old=self.old, new=self.new)


class StatsSet(Event, frozen=True, tag="stats-set"):
    who: PersonId
    stats: dict[str, int]

    def apply(self, state: State) -> State:
        return state.with_person(self.who, stats={**state.people[self.who].stats, **self.stats})

    def tell(self, position: Position) -> str:
        return f"{position.name(self.who)}: {tell_stats(self.stats)}."


class Banked(Event, frozen=True, tag="banked"):
    """A buy-in, or below zero a cash-out."""

    who: PersonId
    amount: int

    def apply(self, state: State) -> State:
        banked = state.people[self.who].banked + self.amount
        return state.with_person(self.who, banked=banked).with_chips(self.who, self.amount)

    def tell(self, position: Position) -> str:
        name, total = position.name(self.who), position.state.people[self.who].chips
        if self.amount > 0:
            return _("{name} buys in for {amount} and has {total}.", name=name, amount=self.amount, total=total)
        return _("{name} cashes out {amount} and has {total}.", name=name, amount=-self.amount, total=total)


class BuyInHeld(Event, frozen=True, tag="buy-in-held"):
    who: PersonId
    amount: int

    def apply(self, state: State) -> State:
        return state.with_hand(buy_ins=(*state.current_hand.buy_ins, (self.who, self.amount)))

    def tell(self, position: Position) -> str:
        return _("{name} buys in for {amount} once this hand ends.", name=position.name(self.who), amount=self.amount)


class ChipsPaid(Event, frozen=True, tag="chips-paid"):
    payer: PersonId
    payee: PersonId
    amount: int

    def apply(self, state: State) -> State:
        return state.with_chips(self.payer, -self.amount).with_chips(self.payee, self.amount)

    def tell(self, position: Position) -> str:
        payer, payee = position.name(self.payer), position.name(self.payee)
        return _("{payer} pays {payee} {chips}.", payer=payer, payee=payee, chips=chips(self.amount))


class ItemMoved(Event, frozen=True, tag="item-moved"):
    """With no giver the item enters the game, and with no taker it leaves."""

    item: str
    giver: PersonId | None = None
    taker: PersonId | None = None

    def apply(self, state: State) -> State:
        if self.giver is not None:
            state = state.without_item(self.giver, self.item)
        return state if self.taker is None else state.with_item(self.taker, self.item)

    def tell(self, position: Position) -> str:
        said = []
        if self.giver is not None:
            said.append(_("{name} gives up {thing}.", name=position.name(self.giver), thing=quoted(self.item)))
        if self.taker is not None:
            said.append(_("{name} gets {thing}.", name=position.name(self.taker), thing=quoted(self.item)))
        return " ".join(said)


class Owed(Event, frozen=True, tag="owed"):
    debt: Debt

    def apply(self, state: State) -> State:
        return state.with_debt(self.debt)

    def tell(self, position: Position) -> str:
        return tell_debt(position, self.debt)


class Settled(Event, frozen=True, tag="settled"):
    debt: Debt

    def apply(self, state: State) -> State:
        return state.without_debt(self.debt)

    def tell(self, position: Position) -> str:
        debtor, creditor = position.name(self.debt.debtor), position.name(self.debt.creditor)
        said = _(
            "{debtor} has granted {creditor} {owed}.",
            debtor=debtor,
            creditor=creditor,
            owed=tell_owed(self.debt),
        )
        left = position.state.debt(self.debt.debtor, self.debt.creditor)
        return f"{said} {_('Still owed: {owed}.', owed=tell_owed(left))}" if left in position.state.debts else said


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


class Awarded(Event, frozen=True, tag="awarded"):
    place: int
    thing: Thing
    owner: PersonId
    winner: PersonId

    def place_in(self, state: State) -> int:
        """The list may have closed up since, if an earlier hand at another table was taken back."""
        alike = (
            place for place, each in enumerate(state.unawarded) if (each.thing, each.owner) == (self.thing, self.owner)
        )
        return min(alike, key=lambda place: abs(place - self.place))

    def apply(self, state: State) -> State:
        place = self.place_in(state)
        left = state.unawarded[:place] + state.unawarded[place + 1 :]
        return replace(state, unawarded=left).with_thing(self.thing, self.owner, self.winner)

    def tell(self, position: Position) -> str:
        return tell_thing_won(position, self.thing, self.owner, self.winner)


def tell_thing_won(position: Position, thing: Thing, owner: PersonId, winner: PersonId) -> str:
    if owner == winner:
        return _("{name} takes back {thing}.", name=position.name(owner), thing=thing.label)
    if thing.wish:
        return tell_debt(position, Debt(owner, winner, described=(thing.text,)))
    return _("{name} gets {thing}.", name=position.name(winner), thing=thing.label)
