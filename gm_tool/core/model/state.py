"""The whole evening at one moment. It is immutable, and does not grow with the number of hands."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tool.core.model.cards import without
from gm_tool.core.model.debt import Debt, Due, debt_between, with_debt, without_debt
from gm_tool.core.model.hand import Hand, PersonId, Thing
from gm_tool.core.model.person import Person, Roster, TableId
from gm_tool.core.model.scene import Scene
from gm_tool.core.model.table import FIRST_TABLE, Shown, Table
from gm_tool.core.model.table import Preset as Preset

GM: PersonId = -1
"""The game master, as a holder of cards and as the viewer who may see everything."""
HERO: PersonId = -2
"""A holder of cards who acts against the GM, and is not on the roster."""
ONLOOKER: PersonId = -3
TABLE_SLOT = "table"


def may_see(viewer: PersonId, owner: PersonId) -> bool:
    return viewer in (GM, owner)


class Unawarded(Struct, frozen=True):
    thing: Thing
    owner: PersonId
    hand: int
    table: TableId


class Transfer(Struct, frozen=True):
    payer: PersonId
    payee: PersonId
    chips: int


class Part(Struct, frozen=True, tag_field="type"):
    """A game's own state at one table. Every field has a default. A table game's part lasts for one hand."""

    is_shared: ClassVar[bool] = False
    """Whether a side game keeps it for all the tables."""


P = TypeVar("P", bound=Part)


class State(Struct, frozen=True):
    people: Roster = Roster()
    debts: tuple[Debt, ...] = ()
    unawarded: tuple[Unawarded, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    """The list that people have begun to pay by. It holds for as long as it still settles everyone."""
    tables: dict[TableId, Table] = field(default_factory=lambda: {FIRST_TABLE: Table()})
    tables_opened: int = 1
    focus: TableId = FIRST_TABLE
    """The table that is being looked at. `table`, `hand`, `seats` and their like all mean that one."""
    side_presets: dict[str, Preset] = {}
    side_chosen: dict[str, str] = {}
    """The preset in use for each side game, by the game's name."""
    side_counters: dict[str, int] = {}
    side_parts: dict[str, Any] = {}
    """What the side games keep for all the tables, such as tasks."""
    moves_made: dict[PersonId, int] = {}
    """How many moves each player has sent in by themselves."""

    def at(self, table: TableId) -> Self:
        """The same state, looking at that table, or at the first if that one is not open."""
        focus = table if table in self.tables else min(self.tables)
        return self if focus == self.focus else replace(self, focus=focus)

    @property
    def table(self) -> Table:
        return self.tables[self.focus]

    @property
    def hand(self) -> Hand | None:
        return self.tables[self.focus].hand

    @property
    def current_hand(self) -> Hand:
        hand = self.tables[self.focus].hand
        assert hand is not None
        return hand

    @property
    def scene(self) -> Scene | None:
        return self.table.scene

    @property
    def shows_tests(self) -> bool:
        return self.table.shows_tests

    def table_with(self, has_it: Callable[["State"], object]) -> TableId | None:
        """This table if it has what is sought, such as a scene; or else the only one that has."""
        if has_it(self):
            return self.focus
        found = [number for number in self.tables if has_it(self.at(number))]
        return found[0] if len(found) == 1 else None

    @property
    def virtual(self) -> bool:
        return self.table.virtual

    @property
    def seats(self) -> tuple[PersonId, ...]:
        return self.table.seats

    @property
    def dealer(self) -> PersonId | None:
        return self.table.dealer

    @property
    def hands_played(self) -> int:
        return self.table.hands_played

    # Games written on `gm_tool.kit` are handed the state, and find these on it as they did with one table.
    deal_passes = property(attrgetter("table.deal_passes"))
    have_dealt = property(attrgetter("table.have_dealt"))
    rigged = property(attrgetter("table.rigged"))
    order = property(lambda self: tuple(self.people.by_id))
    counters = property(lambda self: {**self.table.counters, **self.side_counters})
    parts = property(lambda self: {**self.table.parts, **self.table.side_parts, **self.side_parts})

    @property
    def shown(self) -> Shown:
        """A hand in play keeps the table, even while a test interrupts it."""
        if self.hand or not self.shows_tests:
            return Shown.HAND
        return Shown.SCENE if self.scene else Shown.TEST

    @property
    def shown_preset(self) -> Preset:
        return self.table_preset if self.shown is Shown.HAND else self.preset_in(next(iter(self.side_chosen)))

    @property
    def table_preset(self) -> Preset:
        return self.table.preset

    @property
    def presets(self) -> dict[str, Preset]:
        return {**self.table.presets, **self.side_presets}

    @property
    def chosen(self) -> dict[str, str]:
        """The preset in use: under `TABLE_SLOT` for the table game, and under its name for each side game."""
        return {TABLE_SLOT: self.table.chosen, **self.side_chosen} if self.table.chosen else self.side_chosen

    def preset_in(self, slot: str) -> Preset:
        return self.table.preset if slot == TABLE_SLOT else self.side_presets[self.side_chosen[slot]]

    def is_of_side_game(self, tag: str) -> bool:
        """For the tag of a part or an event, or a purpose of chance, which all start with their game's name."""
        return tag.partition(".")[0] in self.side_chosen

    @property
    def stat_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(stat for person in self.people for stat in person.stats))

    def is_present(self, who: PersonId) -> bool:
        """Whether they sit at this table, and are not out."""
        return self.people[who].seated and self.people[who].table == self.focus

    def is_playing(self, who: PersonId) -> bool:
        return self.table.is_playing(who)

    def playing_at(self, who: PersonId) -> TableId | None:
        return next((number for number, table in self.tables.items() if table.is_playing(who)), None)

    def table_of(self, who: PersonId) -> TableId:
        """Where a move of theirs belongs: where they play, or sit, or else here."""
        for table in (self.playing_at(who), self.people[who].table if who >= 0 else None):
            if table is not None:
                return table
        return self.focus

    def debt(self, debtor: PersonId, creditor: PersonId) -> Debt:
        return debt_between(self.debts, debtor, creditor)

    def part(self, kind: type[P]) -> P:
        tag = str(kind.__struct_config__.tag)
        if kind.is_shared:
            parts = self.side_parts
        else:
            parts = self.table.side_parts if self.is_of_side_game(tag) else self.table.parts
        part: P | None = parts.get(tag)
        return kind() if part is None else part

    def with_part(self, part: Part) -> Self:
        tag = str(part.__struct_config__.tag)
        if part.is_shared:
            return replace(self, side_parts={**self.side_parts, tag: part})
        if self.is_of_side_game(tag):
            return self.with_table(side_parts={**self.table.side_parts, tag: part})
        return self.with_table(parts={**self.table.parts, tag: part})

    def with_table(self, **changes: Any) -> Self:
        return replace(self, tables={**self.tables, self.focus: replace(self.table, **changes)})

    def with_hand(self, **changes: Any) -> Self:
        return self.with_table(hand=replace(self.current_hand, **changes))

    def without_hand(self) -> Self:
        """Seats that were given up close, and chips that waited for the end arrive."""
        players, state = self.current_hand.players, self.with_table(hand=None).with_seats_closed()
        for who in players:
            if (due := state.people[who].chips_to_come) and state.playing_at(who) is None:
                state = state.with_person(who, chips_to_come=0).with_chips(who, due)
        return state

    def with_seats_closed(self) -> Self:
        gone = {who for who in self.seats if self.people[who].table != self.focus}
        if self.hand or not gone:
            return self
        return replace(self, tables={**self.tables, self.focus: self.table.without_seats(gone)})

    def with_people(self, people: Mapping[PersonId, Person]) -> Self:
        return replace(self, people=self.people.with_people(people))

    def with_person(self, who: PersonId, **changes: Any) -> Self:
        return self.with_people({who: replace(self.people[who], **changes)})

    def with_chips(self, who: PersonId, change: int) -> Self:
        """Chips for someone who is in a hand at another table wait, since that hand's stacks must not change."""
        person = self.people[who]
        if change > 0 and self.playing_at(who) not in (None, self.focus):
            return self.with_person(who, chips_to_come=person.chips_to_come + change)
        return self.with_person(who, chips=person.chips + change)

    def with_chips_received(self, who: PersonId, amount: int) -> Self:
        """From outside any hand, so they wait for the end of whichever hand the person is in."""
        person = self.people[who]
        if self.playing_at(who) is not None:
            return self.with_person(who, chips_to_come=person.chips_to_come + amount)
        return self.with_person(who, chips=person.chips + amount)

    def with_item(self, who: PersonId, item: str) -> Self:
        return self.with_person(who, items=(*self.people[who].items, item))

    def without_item(self, who: PersonId, item: str) -> Self:
        return self.with_person(who, items=without(self.people[who].items, [item]))

    def with_worth(self, who: PersonId, item: str, worth: int) -> Self:
        old = self.people[who].worth
        if old.get(item, 0) == worth:
            return self
        return self.with_person(who, worth={each: n for each, n in {**old, item: worth}.items() if n})

    def with_item_moved(self, item: str, giver: PersonId | None, taker: PersonId | None) -> Self:
        """With no giver it enters the game, and with no taker it leaves. It need not be on the giver's list."""
        state = self if giver is None else self.without_item(giver, item)
        return state._with_item_arrived(item, giver, taker)

    def _with_item_arrived(self, item: str, giver: PersonId | None, taker: PersonId | None) -> Self:
        """Its worth follows it. That stays with the giver for as long as the item lies in a pot."""
        state = self if taker is None else self.with_item(taker, item)
        if giver is None or not (worth := state.people[giver].worth.get(item)):
            return state
        if item not in state.people[giver].items:
            state = state.with_worth(giver, item, 0)
        return state if taker is None else state.with_worth(taker, item, worth)

    def with_handed_over(self, giver: PersonId, taker: PersonId, due: Due) -> Self:
        """Its chips and items change hands."""
        state = self.with_chips(giver, -due.chips).with_chips_received(taker, due.chips) if due.chips else self
        for item in due.things:
            state = state.with_item_moved(item, giver, taker)
        return state

    def with_debt(self, added: Debt) -> Self:
        return replace(self, debts=with_debt(self.debts, added))

    def without_debt(self, struck: Debt) -> Self:
        return replace(self, debts=without_debt(self.debts, struck))

    def with_thing(self, thing: Thing, owner: PersonId, winner: PersonId) -> Self:
        """An item goes to the winner. A wish is owed to them, or is void if it is their own."""
        if not thing.wish:
            return self._with_item_arrived(thing.text, owner, winner)
        return self if owner == winner else self.with_debt(Debt(owner, winner, described=(thing.text,)))
