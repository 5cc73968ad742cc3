"""What pressure tests leave behind: the open test, the latest one, tasks and the virtual deck."""

from typing import Any

from msgspec import Struct

from gm_tool.core.model.cards import Cards
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import Part
from gm_tool.games.pressure.contest import Change, Contest, Verdict


class Task(Struct, frozen=True):
    """A complex action."""

    name: str
    need: int
    gained: int = 0
    last_need: int | None = None

    @property
    def done(self) -> bool:
        return self.gained >= self.need


class Deck(Struct, frozen=True):
    stock: Cards = ()
    discards: Cards = ()
    hands: dict[PersonId, Cards] = {}
    """The longest unused comes first."""

    @property
    def cards(self) -> Cards:
        return sum(self.hands.values(), self.stock + self.discards)


class Judged(Struct, frozen=True):
    contest: Contest
    verdict: Verdict
    changes: tuple[Change, ...] = ()


class Latest(Struct, frozen=True):
    """What a correction needs."""

    pairs: tuple[Judged, ...]
    rules: dict[str, Any]
    """Those that it was played under."""
    new_stats: tuple[tuple[PersonId, str], ...] = ()
    """Those that nobody had until its consequences made them."""


class Tests(Part, frozen=True, tag="pressure"):
    open: Contest | None = None
    open_is_virtual: bool = False
    is_replay: bool = False
    """Whether the open test is the next round of the latest, and nobody has laid yet."""
    declared: int = 0
    """How many tests and replays have been opened."""
    latest: Latest | None = None
    tasks: dict[str, Task] = {}
    deck: Deck = Deck()
