"""What can happen to people outside the pot."""

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.text import first_of, quoted
from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.person import Person
from gm_tool.core.model.position import Position, chips
from gm_tool.core.model.state import State
from gm_tool.core.people.dues import tell_due

MOST_NAMES_TOLD = 12


def tell_stats(stats: dict[str, int]) -> str:
    return ", ".join(f"{stat} {value}" for stat, value in stats.items())


def tell_owed(debt: Debt) -> str:
    return tell_due(debt.due)


def tell_waiting_chips(position: Position, who: PersonId, amount: int) -> str:
    if amount and position.state.playing_at(who) is not None:
        return _("{name} gets the chips once the hand ends.", name=position.name(who))
    return ""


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


class Update(Struct, frozen=True, omit_defaults=True):
    """`chips` and `stats` take the place of what they had. The rest is added to it."""

    who: PersonId
    chips: int
    stats: dict[str, int]
    full_stats: dict[str, int] | None = None
    """An older save has none, and then all of `stats` count as set."""
    items: tuple[str, ...] = ()
    worth: dict[str, int] = {}
    details: dict[str, str] = {}

    def applied_to(self, person: Person) -> Person:
        return replace(
            person,
            chips=self.chips,
            banked=person.banked + self.chips - person.chips,
            stats=self.stats,
            full_stats={**person.full_stats, **(self.stats if self.full_stats is None else self.full_stats)},
            items=person.items + self.items,
            worth={**person.worth, **self.worth},
            details={**person.details, **self.details},
        )


class Imported(Event, frozen=True, tag="imported"):
    added: tuple[Person, ...]
    updated: tuple[Update, ...]
    first_id: PersonId | None = None
    debts: tuple[Debt, ...] = ()

    def apply(self, state: State) -> State:
        people = {update.who: update.applied_to(state.people[update.who]) for update in self.updated}
        for who, person in zip(state.people.ids_for(len(self.added), self.first_id), self.added, strict=True):
            people[who] = replace(person, banked=person.chips, full_stats=person.full_stats or person.stats)
        state = state.with_people(people)
        for debt in self.debts:
            state = state.with_debt(debt)
        return state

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


class SeatedTogether(Event, frozen=True, tag="seated-together"):
    """They take the last seats, in this order. None of them has a seat here yet."""

    people: tuple[PersonId, ...]

    def apply(self, state: State) -> State:
        here = state.focus
        state = state.with_people({who: replace(state.people[who], seated=True, table=here) for who in self.people})
        state = state.with_table(seats=(*(who for who in state.seats if who not in self.people), *self.people))
        for table in state.tables:
            state = state.at(table).with_seats_closed()
        state = state.at(here)
        return replace(state, people=state.people.with_order_among(state.seats))

    def tell(self, position: Position) -> str:
        names = first_of([position.name(who) for who in self.people], MOST_NAMES_TOLD)
        return _("Seated at table {table}: {names}.", table=position.state.table.name, names=names)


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
        person = state.people[self.who]
        stats, full_stats = {**person.stats, **self.stats}, {**person.full_stats, **self.stats}
        return state.with_person(self.who, stats=stats, full_stats=full_stats)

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


class StacksSet(Event, frozen=True, tag="stacks-set"):
    """Each of these people buys in or cashes out the difference."""

    changes: dict[PersonId, int]
    stack: int

    def apply(self, state: State) -> State:
        for who, change in self.changes.items():
            state = Banked(who, change).apply(state)
        return state

    def tell(self, position: Position) -> str:
        names = position.names(self.changes)
        if len(self.changes) == 1:
            return _("{name} now has {chips}.", name=names, chips=chips(self.stack))
        return _("{names} now have {chips} each.", names=names, chips=chips(self.stack))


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
        return state.with_item_moved(self.item, self.giver, self.taker)

    def tell(self, position: Position) -> str:
        said = []
        if self.giver is not None:
            said.append(_("{name} gives up {thing}.", name=position.name(self.giver), thing=quoted(self.item)))
        if self.taker is not None:
            said.append(_("{name} gets {thing}.", name=position.name(self.taker), thing=quoted(self.item)))
        return " ".join(said)


class Sold(Event, frozen=True, tag="sold"):
    """With no buyer it goes to the house, and the price is a buy-in."""

    seller: PersonId
    item: str
    price: int
    buyer: PersonId | None = None

    def apply(self, state: State) -> State:
        if self.buyer is None:
            state = state.with_item_moved(self.item, self.seller, None)
            banked = state.people[self.seller].banked + self.price
            return state.with_person(self.seller, banked=banked).with_chips_received(self.seller, self.price)
        state = state.with_item_moved(self.item, self.seller, self.buyer)
        return state.with_handed_over(self.buyer, self.seller, Due(chips=self.price))

    def tell(self, position: Position) -> str:
        sale = {"seller": position.name(self.seller), "thing": quoted(self.item), "chips": chips(self.price)}
        if self.buyer is None:
            said = _("{seller} sells {thing} to the house for {chips}.", **sale)
        else:
            said = _("{seller} sells {thing} to {buyer} for {chips}.", buyer=position.name(self.buyer), **sale)
        return f"{said} {tell_waiting_chips(position, self.seller, self.price)}".rstrip()


class Valued(Event, frozen=True, tag="valued"):
    """An item gets a standing worth, or with 0 loses it."""

    who: PersonId
    item: str
    worth: int

    def apply(self, state: State) -> State:
        return state.with_worth(self.who, self.item, self.worth)

    def tell(self, position: Position) -> str:
        if not self.worth:
            return _("{thing} has no standing worth now.", thing=quoted(self.item))
        return _("{thing} is worth {worth}.", thing=quoted(self.item), worth=self.worth)


class DetailSet(Event, frozen=True, tag="detail-set"):
    """An empty text removes it."""

    who: PersonId
    key: str
    text: str

    def apply(self, state: State) -> State:
        details = {**state.people[self.who].details, self.key: self.text}
        return state.with_person(self.who, details={key: text for key, text in details.items() if text})

    def tell(self, position: Position) -> Narration:
        return Narration(aside=f"{position.name(self.who)} · {self.key}: {self.text or '—'}")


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
