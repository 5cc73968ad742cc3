"""One entry of the table of commands, which feeds the parser, completion, help and the manual."""

from collections.abc import Callable
from enum import Enum

from msgspec import Struct

from gm_tool.core.draft import Draft
from gm_tool.core.language import mark
from gm_tool.core.report import Offer
from gm_tool.core.vocabulary import local
from gm_tool.core.words import Words


class Topic(Enum):
    PEOPLE = mark("People")
    DEBTS = mark("Chips, things and debts")
    HAND = mark("A hand")
    RULINGS = mark("The GM's rulings")
    TESTS = mark("Pressure tests")
    CALCULATOR = mark("The calculator")
    SESSION = mark("The session")
    SCREEN = mark("The screen")


class Command(Struct, frozen=True):
    name: str
    run: Callable[[Draft, Words], None]
    topic: Topic
    form: str
    """How it is written. Like `summary` and `example`, it is marked for translation."""
    summary: str
    example: str
    short: str = ""
    keywords: tuple[str, ...] = ()
    """Its own words, for completion."""
    is_move: bool = False
    """Whether `NAME:` may say who makes it."""


def offer(move: str, *words: object) -> Offer:
    """A move to make at a click."""
    line = " ".join([local(move), *map(str, words)])
    return Offer(move, line, line)


def opening(move: str, hint: str = "") -> Offer:
    """A move whose first word is put into the command bar, for the GM to finish."""
    return Offer(move, f"{local(move)} {hint}" if hint else f"{local(move)}…", f"{local(move)} ")
