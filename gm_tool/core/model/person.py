"""The cast: everyone in the session, whichever table they sit at, and how the app plays an NPC's seat."""

from collections.abc import Collection, ItemsView, Iterator, Mapping, Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.scene import Condition

Percent = Annotated[int, Meta(ge=0, le=100)]
WISH_LIMIT = 3
"""A wish that an NPC owes is a promise by the GM, so play for wishes always has a limit."""


class Style(Struct, frozen=True):
    """The keys of a style file. `npc/styles/sharp.yaml` says what each means."""

    caution: Annotated[int, Meta(ge=-100, le=100)] = 0
    bets_from: Percent = 50
    aggression: Percent = 100
    bet_size: Annotated[int, Meta(ge=1, le=1000)] = 100
    bluffs: Percent = 0
    belief: Annotated[int, Meta(ge=0, le=300)] = 100
    care: Percent = 100
    throws: Percent = 0
    cheats: bool = False


class Persona(Struct, frozen=True, omit_defaults=True):
    style: str
    limit: int | None = None
    numbers: Style = Style()
    """Kept in the save, so that it plays on without the style's file."""

    def limit_for(self, for_wishes: bool) -> int | None:
        return WISH_LIMIT if for_wishes and self.limit is None else self.limit


TableId = int


class Request(Struct, frozen=True):
    """A move that waits for the GM's yes."""

    line: str
    gist: str
    """The line without its hidden cards."""
    occasion: str
    """Stands for the moment that it was asked for. Once that has passed, the request has lapsed."""


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    chips: int
    seated: bool = True
    table: TableId | None = None
    """Where their seat is. Someone who is out keeps it; an imported character has none yet."""
    items: tuple[str, ...] = ()
    stats: dict[str, int] = {}
    chips_to_come: int = 0
    """Given back by one table while they were in a hand at another."""
    banked: int = 0
    """Chips bought in, less those cashed out."""
    paid: int = 0
    """What they have paid of their loss outside the game; below zero, received of their winnings."""
    conditions: tuple[Condition, ...] = ()
    is_extra: bool = False
    npc: Persona | None = None
    first_name: str = ""
    """What they were called before any `rename`. With their id, it tells which phone's link is theirs."""
    request: Request | None = None
    worth: dict[str, int] = {}
    """The standing worth of those of their items that have one."""
    details: dict[str, str] = {}
    """The GM's notes on them, by key. No other viewer gets these."""
    full_stats: dict[str, int] = {}
    """What `stat`, `extra` or `import` last set, and `restore` goes back to."""
    adjusted: tuple[str, ...] = ()
    """The stats that `adjust` has changed. The screen shows them as counters."""

    @property
    def has_seat(self) -> bool:
        return self.table is not None

    @property
    def worth_held(self) -> dict[str, int]:
        """`worth` without the items that they have put in a pot."""
        return {item: worth for item, worth in self.worth.items() if item in self.items}


class Roster(Struct, frozen=True):
    """People by id, in the order in which they are listed. An id never changes, and some may be unused."""

    by_id: dict[PersonId, Person] = {}
    by_name: dict[str, PersonId] = {}
    """The names are case-folded."""
    next_id: PersonId = 0
    dismissed: dict[PersonId, Person] = {}
    """They are no longer listed or found by name, but the books and past results still know them by id."""

    def __getitem__(self, who: PersonId) -> Person:
        return self.by_id[who] if who in self.by_id else self.dismissed[who]

    def __iter__(self) -> Iterator[Person]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)

    def items(self) -> ItemsView[PersonId, Person]:
        return self.by_id.items()

    @property
    def everyone(self) -> dict[PersonId, Person]:
        """With those who were dismissed, whose winnings and losses still count."""
        return {**self.by_id, **self.dismissed}

    def ids_for(self, count: int, first: PersonId | None) -> range:
        """Those of newcomers. An event of format 1 names no first id, and takes the next."""
        start = self.next_id if first is None else first
        return range(start, start + count)

    def with_people(self, people: Mapping[PersonId, Person]) -> Self:
        """Each is added, or takes the place of the one with that id."""
        if gone := {who: person for who, person in people.items() if who in self.dismissed}:
            listed = {who: person for who, person in people.items() if who not in gone}
            return replace(self, dismissed={**self.dismissed, **gone}).with_people(listed)
        old_names = {who: self.by_id[who].name for who in people if who in self.by_id}
        named = {who: person.name for who, person in people.items() if person.name != old_names.get(who)}
        if not named:
            return replace(self, by_id={**self.by_id, **people})
        by_name = dict(self.by_name)
        for who, name in named.items():
            if who in old_names:
                del by_name[old_names[who].casefold()]
            by_name[name.casefold()] = who
        return replace(self, by_id={**self.by_id, **people}, by_name=by_name, next_id=max(self.next_id, max(named) + 1))

    def without(self, gone: Collection[PersonId]) -> Self:
        return replace(
            self,
            by_id={who: person for who, person in self.by_id.items() if who not in gone},
            by_name={name: who for name, who in self.by_name.items() if who not in gone},
            dismissed={**self.dismissed, **{who: self.by_id[who] for who in gone}},
        )

    def with_order_among(self, seats: Sequence[PersonId]) -> Self:
        """These people change places among themselves, so that they are listed as they sit."""
        listed = [who for who in seats if who in self.by_id]
        places, in_order = set(listed), iter(listed)
        order = [next(in_order) if who in places else who for who in self.by_id]
        return replace(self, by_id={who: self.by_id[who] for who in order})

    def with_seat_order(self, who: PersonId, seats: Sequence[PersonId]) -> Self:
        """Move one person, so that a table's people are listed as they sit."""
        neighbours = set(seats)
        if [other for other in self.by_id if other in neighbours] == list(seats):
            return self
        order = [other for other in self.by_id if other != who]
        later = seats[seats.index(who) + 1 :]
        order.insert(order.index(later[0]) if later else len(order), who)
        return replace(self, by_id={other: self.by_id[other] for other in order})
