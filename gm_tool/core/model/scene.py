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

    @property
    def label(self) -> str:
        """For where there is little room."""
        label = f"{self.name} {signed(self.points)}"
        return f"{label} ({self.rounds})" if self.rounds else label

    @property
    def sentence(self) -> str:
        label = f"{self.name} {signed(self.points)}"
        if self.rounds is None:
            return label
        return _n("{condition}, for {count} round", "{condition}, for {count} rounds", self.rounds, condition=label)

    def a_round_later(self) -> Self:
        return replace(self, rounds=self.rounds - 1) if self.rounds else self


class Scene(Struct, frozen=True):
    name: str
    order: tuple[PersonId, ...]
    turn: PersonId | None
    """None while nobody is left to act."""
    round: int = 1
