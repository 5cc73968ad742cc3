"""The terms of one test, and its verdict. Both are stored in saves."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.playing_cards import JOKER
from gm_tool.core.model.state import GM

ACTIVE, PASSIVE = 0, 1


class Modifier(Struct, frozen=True):
    name: str
    points: int


class Side(Struct, frozen=True, omit_defaults=True):
    who: PersonId = GM
    label: str = ""
    """What the calculator was told to call a side that is not on the roster."""
    cards: Cards | None = None
    """None until the side has laid. A joker with a chosen card is spelled `X=Ah`."""
    auto: bool = False
    """Whether the app lays for this side, once the other's cards are known."""
    mixed: bool = False
    bonus: int = 0
    working: str = ""
    """The bonus as it was made up, such as `2×strength 6`."""
    typed_bonus: str = ""
    modifier: int = 0
    wound: int = 0
    """The character's own stat `mod`."""
    standing: tuple[Modifier, ...] = ()
    """The character's penalties and conditions."""
    helpers: tuple[str, ...] = ()
    help: int = 0
    sleeve: int = 0
    sleeve_names: tuple[str, ...] = ()
    sleeve_power: int = 0
    any_colour: bool = False
    destiny: bool = False

    @property
    def has_laid(self) -> bool:
        return self.auto or self.cards is not None

    @property
    def extra_points(self) -> int:
        """What counts whatever cards are laid."""
        return self.modifier + self.wound + sum(each.points for each in self.standing) + self.help + self.sleeve

    @property
    def stand_ins(self) -> Cards:
        """The cards that the owner chose for jokers."""
        return tuple(card[2:] for card in self.cards or () if card.startswith(f"{JOKER}="))

    @property
    def laid(self) -> Cards:
        """The cards, with every joker as a plain `X`."""
        return tuple(JOKER if card[0] == JOKER else card for card in self.cards or ())


class BeatChoice(Struct, frozen=True):
    """An owner's choice of what a card beats. Cards are given by their places among those laid."""

    side: int
    beater: int
    target: int | None


class Deed(Struct, frozen=True, omit_defaults=True):
    """One of the preset's actions, with the consequences that it had when it was declared."""

    name: str
    each_success: dict[str, int] = {}
    on_failure: dict[str, int] = {}
    on_self: bool = False
    """Whether the actor is their own target. The GM then lays against them."""


class Contest(Struct, frozen=True, omit_defaults=True):
    """One side against another, or many against one. The judge takes one of its `pairs` at a time."""

    sides: tuple[Side, Side]
    """Active, then passive."""
    need: int = 1
    need_given: bool = False
    power: int = 0
    task: str = ""
    choices: tuple[BeatChoice, ...] = ()
    about: str = ""
    deed: Deed | None = None
    others: tuple[Side, ...] = ()
    """In a test of many against one, the rest of the many."""
    crowd: int = ACTIVE
    """The side that has the many."""

    @classmethod
    def between(cls, active: Sequence[Side], passive: Sequence[Side]) -> Self:
        crowd = PASSIVE if len(passive) > 1 else ACTIVE
        return cls((active[0], passive[0]), others=(*active[1:], *passive[1:]), crowd=crowd)

    @classmethod
    def of_pairs(cls, pairs: Sequence[Self]) -> Self:
        return replace(pairs[0], others=tuple(pair.sides[pair.crowd] for pair in pairs[1:]), choices=())

    def members(self, number: int) -> tuple[Side, ...]:
        return (self.sides[number], *self.others) if number == self.crowd else (self.sides[number],)

    @property
    def everyone(self) -> tuple[Side, ...]:
        """In the order named, which is the order of laying."""
        return self.members(ACTIVE) + self.members(PASSIVE)

    @property
    def holders(self) -> tuple[PersonId, ...]:
        return tuple(side.who for side in self.everyone)

    @property
    def waiting(self) -> tuple[Side, ...]:
        return tuple(side for side in self.everyone if not side.has_laid)

    @property
    def pairs(self) -> list[Self]:
        return [
            replace(self, sides=(active, passive), others=())
            for active in self.members(ACTIVE)
            for passive in self.members(PASSIVE)
        ]

    def with_everyone(self, sides: Sequence[Side]) -> Self:
        split = len(self.members(ACTIVE))
        return replace(self, sides=(sides[0], sides[split]), others=(*sides[1:split], *sides[split + 1 :]))

    def with_side(self, place: int, side: Side) -> Self:
        """`place` is among `everyone`."""
        return self.with_everyone([*self.everyone[:place], side, *self.everyone[place + 1 :]])

    @property
    def laid(self) -> Cards:
        return tuple(card for side in self.everyone for card in side.laid)

    @property
    def stand_ins(self) -> Cards:
        return tuple(card for side in self.everyone for card in side.stand_ins)

    @property
    def all_power(self) -> int:
        return self.power + self.sides[ACTIVE].sleeve_power


class Outcome(StrEnum):
    BAD_LUCK = "bad-luck"
    FAILURE = "failure"
    STALEMATE = "stalemate"
    CHECK = "check"
    CHECKMATE = "checkmate"
    GOOD_LUCK = "good-luck"


class BonusFate(StrEnum):
    """Why a bonus did or did not count."""

    ONE_COLOUR = "one-colour"
    NO_CARDS = "no-cards"
    ANY_COLOUR = "any-colour"
    MIXED = "mixed"
    DESTINY = "destiny"


class Tally(Struct, frozen=True, omit_defaults=True):
    """How one side's total came about."""

    points: int
    """Of the cards that remain."""
    bonus: int
    """What counted."""
    fate: BonusFate
    total: int
    beats: tuple[tuple[int, int], ...] = ()
    """Pairs of places: a card of this side's, and the opposing card that it discarded."""
    stand_ins: tuple[Card, ...] = ()
    """What its jokers stand for, in the order laid."""


class Verdict(Struct, frozen=True):
    tallies: tuple[Tally, Tally]
    effect: int
    successes: int
    gained: int
    outcome: Outcome

    def beaten(self, side: int) -> list[int]:
        """The places of this side's cards that were discarded."""
        return sorted(target for _beater, target in self.tallies[1 - side].beats)


class Change(Struct, frozen=True):
    """What a verdict adds to a stat."""

    who: PersonId
    stat: str
    amount: int
