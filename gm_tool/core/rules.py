"""The schema of a preset. A game's rules are a struct whose fields are the preset's keys."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tool.core.language import _, mark
from gm_tool.core.limits import AMOUNT

Stakes = Annotated[Literal["chips", "wishes"], Meta(description=mark("What amounts count: chips, or wishes on credit"))]
Ante = Annotated[int, Meta(ge=0, le=AMOUNT, description=mark("What everyone pays to be dealt in"))]


class Rules(Struct, frozen=True):
    title: Annotated[str, Meta(max_length=200, description=mark("The name on the screen and the sheet"))] = ""
    notes: Annotated[str, Meta(description=mark("House text for the sheet"))] = ""

    def problems(self) -> Iterator[tuple[str, str]]:
        """Keys whose values are of the right type but cannot be played, each with the reason."""
        return iter(())


class TableRules(Rules, frozen=True):
    stakes: Stakes = "chips"
    stack: Annotated[int, Meta(ge=0, le=AMOUNT, description=mark("The chips that a new player gets"))] = 100
    ante: Ante = 5
    blinds: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=AMOUNT)], ...],
        Meta(max_length=10, description=mark("Forced bets of the seats left of the dealer")),
    ] = ()
    min_raise: Annotated[
        Literal["any", "last-raise"],
        Meta(description=mark("The smallest raise: any, or as large as the last bet or raise")),
    ] = "any"

    def problems(self) -> Iterator[tuple[str, str]]:
        if list(self.blinds) != sorted(self.blinds):
            yield "blinds", _("List the blinds from the smallest up: {blinds}.", blinds=sorted(self.blinds))
