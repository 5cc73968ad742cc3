"""One table of the event, with all that is its own: seats, rules, cards and chance."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.cards import Cards
from gm_tool.core.model.hand import Hand, PersonId, Thing
from gm_tool.core.model.match import Match
from gm_tool.core.model.person import TableId
from gm_tool.core.model.scene import Scene

FIRST_TABLE: TableId = 0
MAIN_DESK = ""
"""The keyboard's and the scripts'. Each browser on the GM's link is another."""


class Shown(Enum):
    """What a table's screens and pages are turned to."""

    HAND = auto()
    """Its card game, whether or not a hand is being played."""
    TEST = auto()
    SCENE = auto()


class Preset(Struct, frozen=True):
    """A game's rules as plain values, as the session stores them."""

    name: str
    game: str
    values: dict[str, Any]


class Table(Struct, frozen=True):
    name: str = "1"
    first_name: str = ""
    """What it was called before any `rename`."""
    seats: tuple[PersonId, ...] = ()
    """A seat given up during a hand stays here until the hand is over, so that the others keep their numbers."""
    presets: dict[str, Preset] = {}
    """Every preset that has been chosen here, with this table's house rules."""
    chosen: str = ""
    virtual: bool = False
    hand: Hand | None = None
    hands_played: int = 0
    dealer: PersonId | None = None
    deal_passes: bool = False
    """Whether the next deal goes to the left of `dealer`, or to `dealer` again."""
    have_dealt: tuple[PersonId, ...] = ()
    rigged: Cards = ()
    carry: dict[PersonId, int] = {}
    """A second pot that waits for a later hand, by who paid it in."""
    wish_carry: dict[PersonId, int] = {}
    """The same, in play for wishes."""
    match: Match | None = None
    next_antes: dict[PersonId, Thing] = {}
    """Things that stand in for antes at the next deal."""
    runs_itself: bool = False
    """Whether its dealer may deal without the GM."""
    counters: dict[str, int] = {}
    parts: dict[str, Any] = {}
    """The table game's own state, which lasts for one hand."""
    side_parts: dict[str, Any] = {}
    """The side games' state at this table, such as its open test."""
    test_desk: str = MAIN_DESK
    """Whose GM declared the latest test here."""
    scene: Scene | None = None
    shows_tests: bool = False
    """Whether it is turned from its card game to tests."""

    @property
    def preset(self) -> Preset:
        return self.presets[self.chosen]

    def is_playing(self, who: PersonId) -> bool:
        return self.hand is not None and who in self.hand.players and who not in self.hand.folded

    def without_seats(self, gone: Collection[PersonId]) -> Self:
        """If the dealer is among them, the deal goes to the next seat."""
        seats = tuple(who for who in self.seats if who not in gone)
        if self.dealer is None or self.dealer not in gone:
            return replace(self, seats=seats)
        after = self.seats.index(self.dealer)
        heir = next((who for who in self.seats[after:] + self.seats[:after] if who not in gone), None)
        return replace(self, seats=seats, dealer=heir, deal_passes=False)
