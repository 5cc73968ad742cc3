"""The schema of a preset. A game's rules are a struct whose fields are the preset's keys."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

from gm_tool.core.language.catalog import ENGLISH, _, current_language, mark
from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.language.refusal import Refusal

_Title = Annotated[str, Meta(max_length=200)]
Text = _Title | dict[str, _Title]
"""One text, or one for each language."""
Problems = Iterator[tuple[str, str | Refusal]]
"""Each is a key, or a path into its value such as `steps.2`, with what is wrong there and the cure."""
Stakes = Annotated[Literal["chips", "wishes"], Meta(description=mark("What amounts count: chips, or wishes on credit"))]
Ante = Annotated[int, Meta(ge=0, le=AMOUNT, description=mark("What everyone pays to be dealt in"))]


def in_language(text: Text, language: str | None = None) -> str:
    """In the user's language if it is given in that, else in English, else in the first that it has."""
    if isinstance(text, str):
        return text
    return text.get(language or current_language()) or text.get(ENGLISH) or next(iter(text.values()), "")


class Rules(Struct, frozen=True):
    authors_keys: ClassVar[tuple[str, ...]] = ()
    """Those that make the game what it is. Help and completion leave them to the page for authors."""

    title: Annotated[Text, Meta(description=mark("The name on the screen and the sheet"))] = ""
    notes: Annotated[str | dict[str, str], Meta(description=mark("House text for the sheet"))] = ""

    def problems(self) -> Problems:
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
    betting: Annotated[
        Literal["house", "casino"],
        Meta(description=mark("house, or casino for a card room's blinds, smallest bets and short all-ins")),
    ] = "house"

    def problems(self) -> Problems:
        if list(self.blinds) != sorted(self.blinds):
            yield "blinds", _("List the blinds from the smallest up: {blinds}.", blinds=sorted(self.blinds))


class Banker(Struct, frozen=True, omit_defaults=True):
    ties: Annotated[
        Literal["banker", "push"], Meta(description=mark("The banker wins a tie, or with push the stake goes back"))
    ] = "banker"
    stands: Annotated[
        Annotated[int, Meta(ge=-1000, le=1000)] | None,
        Meta(description=mark("The banker takes cards below this total, and no more")),
    ] = None
    stays: Annotated[bool, Meta(description=mark("Whether the deal stays with the banker"))] = False


class Payoff(NamedTuple):
    """What a banker pays a winner: 3 `won` to 2 `staked`."""

    won: int
    staked: int

    @property
    def ratio(self) -> float:
        return self.won / self.staked

    def on(self, stake: int) -> int:
        return stake * self.won // self.staked

    def largest_stake(self, funds: int) -> int:
        """The largest whose winnings, which are rounded down, these funds can pay."""
        return ((funds + 1) * self.staked - 1) // self.won


EVENS = Payoff(1, 1)


class Carry(Struct, frozen=True, omit_defaults=True):
    ante: Annotated[int, Meta(ge=0, le=AMOUNT, description=mark("What everyone pays into it at each deal"))] = 0
    won_by: Annotated[
        tuple[Annotated[str, Meta(min_length=1, max_length=60)], ...],
        Meta(max_length=40, description=mark("The hands that take it along with the pot. By default, any winner")),
    ] = ()
    total: Annotated[tuple[int, ...] | int, Meta(description=mark("The total that takes it, or a list of them"))] = ()
    bust_pays: Annotated[
        int, Meta(ge=0, le=100, description=mark("The percentage of the pot that a bust hand pays into it"))
    ] = 0
    all_bust: Annotated[bool, Meta(description=mark("Whether the pot joins it when every hand is bust"))] = False
    ties: Annotated[bool, Meta(description=mark("Whether a tied pot joins it, instead of being shared"))] = False

    @property
    def totals(self) -> tuple[int, ...]:
        return (self.total,) if isinstance(self.total, int) else self.total

    @property
    def goes_to_any_winner(self) -> bool:
        return not (self.won_by or self.totals)

    def is_won_by(self, facts: Mapping[str, Any]) -> bool:
        return self.goes_to_any_winner or facts.get("rank") in self.won_by or facts.get("total") in self.totals
