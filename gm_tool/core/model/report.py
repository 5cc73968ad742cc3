"""What a game has to show or to ask, in a form that any screen or page can draw."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from gm_tool.core.language.catalog import _p

Tone = Literal["plain", "red", "green"]


class Face(Struct, frozen=True):
    """How a card or a die looks."""

    rank: str
    suit: str = ""
    tone: Tone = "plain"
    struck: bool = False

    @property
    def label(self) -> str:
        return self.rank + self.suit

    @property
    def marked_label(self) -> str:
        """A beaten card is in brackets, so that neither colour nor a line through it has to say so."""
        return f"[{self.label}]" if self.struck else self.label


FACE_DOWN = Face("")


class Row(Struct, frozen=True):
    label: str = ""
    cards: tuple[Face, ...] = ()
    text: str = ""
    share: float | None = None
    """A chance from 0 to 1, drawn as a bar with its figure."""
    strong: bool = False


class Grid(Struct, frozen=True):
    """A table of chances, each from 0 to 1."""

    title: str
    corner: str
    """What the rows and the columns stand for."""
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[float, ...]], ...]


class Report(Struct, frozen=True):
    headline: str
    rows: tuple[Row, ...] = ()
    notes: tuple[str, ...] = ()
    banner: str = ""
    """A word or two for large type, such as the winner's name."""
    grids: tuple[Grid, ...] = ()
    subject: str = ""
    """What it was for."""


class Result(Struct, frozen=True):
    """One RESULT: `data` for scripts, `report` for people."""

    kind: Literal["judgement", "payout", "test", "odds", "advice", "match", "roll"]
    data: dict[str, Any]
    report: Report
    owner: int | None = None
    """Whose hidden cards it rests on, if anyone's."""
    is_correction: bool = False
    """Whether it takes the place of an earlier one."""


class Offer(Struct, frozen=True):
    """A move that would be accepted now. A `line` that ends in a space needs more typing."""

    move: str
    label: str
    line: str
    for_everyone: bool = False


class Prompt(Struct, frozen=True):
    """What the table is waiting for."""

    text: str
    offers: tuple[Offer, ...] = ()


def percent(share: float) -> str:
    """A chance to a tenth of a point, never rounded to certain or impossible."""
    if not 0 < share < 1:
        return f"{share:.0%}"
    if share < 0.001:
        figure = "<0.1%"
    elif share > 0.999:
        figure = ">99.9%"
    else:
        figure = f"{share:.1%}"
    return figure.replace(".", _p("decimal mark", "."))


class Field(Struct, frozen=True):
    key: str
    value: str = ""
    hint: str = ""
    choices: tuple[str, ...] = ()
    """Values to complete."""
    switch: bool = False
    """A switch's value is empty while it is off."""


class FormRow(Struct, frozen=True):
    label: str
    fields: tuple[Field, ...]


class Form(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[FormRow, ...]
    """Each has a field for every column, or a single one. Tab goes through them row by row."""
    line: Callable[[Mapping[str, str]], str]
    """The command for these values, by key."""
