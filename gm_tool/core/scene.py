"""A scene of a role-playing evening, and what lingers on its characters."""

from msgspec import Struct

from gm_tool.core.hand import PersonId


class Condition(Struct, frozen=True):
    name: str
    points: int
    rounds: int | None = None
    """How many more rounds may begin before it ends."""


class Scene(Struct, frozen=True):
    name: str
    order: tuple[PersonId, ...]
    turn: PersonId | None
    round: int = 1
