"""How the app plays a seat. It is the GM's secret."""

from typing import Annotated

from msgspec import Meta, Struct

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
