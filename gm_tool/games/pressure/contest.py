"""The terms of one test, and its verdict. Both are stored in saves."""

from enum import StrEnum

from msgspec import Struct

from gm_tool.core.cards import Card, Cards
from gm_tool.core.hand import PersonId
from gm_tool.core.playing_cards import JOKER
from gm_tool.core.state import GM

ACTIVE, PASSIVE = 0, 1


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
        return self.modifier + self.wound + self.sleeve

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


class Contest(Struct, frozen=True, omit_defaults=True):
    sides: tuple[Side, Side]
    """Active, then passive."""
    need: int = 1
    need_given: bool = False
    power: int = 0
    task: str = ""
    choices: tuple[BeatChoice, ...] = ()

    @property
    def laid(self) -> Cards:
        return self.sides[ACTIVE].laid + self.sides[PASSIVE].laid

    @property
    def stand_ins(self) -> Cards:
        return self.sides[ACTIVE].stand_ins + self.sides[PASSIVE].stand_ins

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
