"""One entry of the table of commands, which feeds the parser, completion, help and the manual."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.move import Move
from gm_tool.core.model.person import TableId


class Topic(Enum):
    PEOPLE = mark("People")
    DEBTS = mark("Chips, things and debts")
    HAND = mark("A hand")
    RULINGS = mark("The GM's rulings")
    TESTS = mark("Pressure tests")
    CALCULATOR = mark("The calculator")
    SESSION = mark("The session")
    SCREEN = mark("The screen")
    TABLES = mark("Several tables")
    SCENES = mark("Scenes")
    NPCS = mark("NPCs")
    PHONES = mark("Phones")


class Kind(Enum):
    ORDER = auto()
    """The GM's alone."""
    MOVE = auto()
    """A player's. Its `run` only reads the words, and gives the move to be played. `NAME:` may say whose it is."""
    CREDITORS = auto()
    """The GM's order about a debt, which its creditor may send too. Its words begin with the pair's names."""
    CALCULATION = auto()
    """It changes nothing and may be slow, so nobody else waits for it."""


class Command(Struct, frozen=True):
    name: str
    run: Callable[[Draft, Words], Move | None]
    topic: Topic
    form: str
    """How it is written. Like `summary` and `example`, it is marked for translation."""
    summary: str
    example: str
    short: str = ""
    keywords: tuple[str, ...] = ()
    """Its own words, for completion."""
    takes: tuple[Literal["name", "label", "stat", "thing", "hand", "preset", "topic", "rule", "table"], ...] = ()
    """The other kinds of word that completion offers after it, in order. A label is a name with a colon."""
    kind: Kind = Kind.ORDER
    is_personal: bool = False
    """Whether `NAME:` may stand before it, though it is no move."""
    table: Callable[[Draft], TableId] | None = None
    """Where it acts, if not at the current table or that of the player who is named."""

    @property
    def takes_name(self) -> bool:
        return self.kind in (Kind.MOVE, Kind.CREDITORS) or self.is_personal


def plain(move: Move) -> Callable[[Draft, Words], Move]:
    """The `run` of a move that takes no words."""
    return lambda _draft, _words: move
