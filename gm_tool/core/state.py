"""The whole evening at one moment. It is immutable, and does not grow with the number of hands."""

from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.cards import Cards, without
from gm_tool.core.hand import Hand, PersonId, Thing

GM: PersonId = -1
"""The game master, as a holder of cards and as the viewer who may see everything."""
HERO: PersonId = -2
"""A holder of cards who acts against the GM, and is not on the roster."""
ONLOOKER: PersonId = -3
TABLE_SLOT = "table"


def may_see(viewer: PersonId, owner: PersonId) -> bool:
    return viewer in (GM, owner)


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    chips: int
    seated: bool = True
    has_seat: bool = True
    """Someone who is out keeps their seat. An imported character has none yet."""
    items: tuple[str, ...] = ()
    stats: dict[str, int] = {}


class Debt(Struct, frozen=True, omit_defaults=True):
    debtor: PersonId
    creditor: PersonId
    wishes: int = 0
    described: tuple[str, ...] = ()


class Unawarded(Struct, frozen=True):
    thing: Thing
    owner: PersonId
    hand: int


class Preset(Struct, frozen=True):
    """A game's rules as plain values, as the session stores them."""

    name: str
    game: str
    values: dict[str, Any]


class Part(Struct, frozen=True, tag_field="type"):
    """A game's own state. Every field has a default. A table game's part lasts for one hand."""


P = TypeVar("P", bound=Part)


class State(Struct, frozen=True):
    people: tuple[Person, ...] = ()
    """A person's place here is their id, which never changes."""
    order: tuple[PersonId, ...] = ()
    debts: tuple[Debt, ...] = ()
    unawarded: tuple[Unawarded, ...] = ()
    presets: dict[str, Preset] = {}
    chosen: dict[str, str] = {}
    """The preset in use: under `TABLE_SLOT` for the table game, and under its name for each side game."""
    virtual: bool = False
    hand: Hand | None = None
    hands_played: int = 0
    dealer: PersonId | None = None
    deal_passes: bool = False
    """Whether the next deal goes to the left of `dealer`, or to `dealer` again."""
    have_dealt: tuple[PersonId, ...] = ()
    rigged: Cards = ()
    counters: dict[str, int] = {}
    parts: dict[str, Any] = {}

    @property
    def seats(self) -> list[PersonId]:
        return [who for who in self.order if self.people[who].has_seat]

    @property
    def table_preset(self) -> Preset:
        return self.presets[self.chosen[TABLE_SLOT]]

    @property
    def current_hand(self) -> Hand:
        assert self.hand is not None
        return self.hand

    @property
    def stat_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(stat for person in self.people for stat in person.stats))

    def ready_to_play(self, for_wishes: bool) -> list[PersonId]:
        """Who would be dealt in, in seat order."""
        return [who for who in self.seats if self.people[who].seated and (for_wishes or self.people[who].chips)]

    def is_playing(self, who: PersonId) -> bool:
        return self.hand is not None and who in self.hand.players and who not in self.hand.folded

    def debt(self, debtor: PersonId, creditor: PersonId) -> Debt:
        pair = (debtor, creditor)
        return next((debt for debt in self.debts if (debt.debtor, debt.creditor) == pair), Debt(*pair))

    def part(self, kind: type[P]) -> P:
        part: P | None = self.parts.get(str(kind.__struct_config__.tag))
        return kind() if part is None else part

    def with_part(self, part: Part) -> Self:
        return replace(self, parts={**self.parts, str(part.__struct_config__.tag): part})

    def with_hand(self, **changes: Any) -> Self:
        return replace(self, hand=replace(self.current_hand, **changes))

    def with_person(self, who: PersonId, **changes: Any) -> Self:
        changed = replace(self.people[who], **changes)
        return replace(self, people=(*self.people[:who], changed, *self.people[who + 1 :]))

    def with_chips(self, who: PersonId, change: int) -> Self:
        return self.with_person(who, chips=self.people[who].chips + change)

    def with_item(self, who: PersonId, item: str) -> Self:
        return self.with_person(who, items=(*self.people[who].items, item))

    def without_item(self, who: PersonId, item: str) -> Self:
        return self.with_person(who, items=without(self.people[who].items, [item]))

    def with_debt(self, added: Debt) -> Self:
        old = self.debt(added.debtor, added.creditor)
        new = replace(old, wishes=old.wishes + added.wishes, described=old.described + added.described)
        return self._swap_debt(old, new)

    def without_debt(self, struck: Debt) -> Self:
        old = self.debt(struck.debtor, struck.creditor)
        described = list(old.described)
        for text in struck.described:
            described.remove(text)
        return self._swap_debt(old, replace(old, wishes=old.wishes - struck.wishes, described=tuple(described)))

    def with_thing(self, thing: Thing, owner: PersonId, winner: PersonId) -> Self:
        """An item goes to the winner. A wish is owed to them, or is void if it is their own."""
        if not thing.wish:
            return self.with_item(winner, thing.text)
        return self if owner == winner else self.with_debt(Debt(owner, winner, described=(thing.text,)))

    def _swap_debt(self, old: Debt, new: Debt) -> Self:
        debts = [new if debt is old else debt for debt in self.debts] if old in self.debts else [*self.debts, new]
        return replace(self, debts=tuple(debt for debt in debts if debt.wishes or debt.described))
