"""A scene of a role-playing evening, and what lingers on its characters."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _n
from gm_tool.core.language.text import signed
from gm_tool.core.model.hand import PersonId


class Condition(Struct, frozen=True):
    name: str
    points: int
    rounds: int | None = None
    """It ends when this many new rounds have begun."""
    turns: int | None = None
    """It ends when its bearer has finished this many turns."""
    is_counting: bool = False
    """Whether a turn of its bearer's has begun since it was set. One that was under way then does not count."""

    @property
    def _with_points(self) -> str:
        return f"{self.name} {signed(self.points)}" if self.points else self.name

    @property
    def label(self) -> str:
        """For where there is little room."""
        left = self.rounds or self.turns
        return f"{self._with_points} ({left})" if left else self._with_points

    @property
    def sentence(self) -> str:
        label = self._with_points
        if self.rounds:
            return _n("{condition}, for {count} round", "{condition}, for {count} rounds", self.rounds, condition=label)
        if self.turns:
            return _n("{condition}, for {count} turn", "{condition}, for {count} turns", self.turns, condition=label)
        return label

    def a_turn_later(self) -> Self:
        return replace(self, turns=self.turns - 1) if self.turns and self.is_counting else self

    def a_round_later(self) -> Self:
        return replace(self, rounds=self.rounds - 1) if self.rounds else self


class Scene(Struct, frozen=True):
    name: str
    order: tuple[PersonId, ...]
    turn: PersonId | None
    """None while nobody is left to act."""
    round: int = 1
    initiative: dict[PersonId, int] = {}
    """The numbers that were given, so that a latecomer's finds its place among them."""
    is_mid_round: bool = False
    """Whether a turn has passed, or a test been made, since the round began."""
