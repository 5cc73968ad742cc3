"""A run of hands that are played for a score, and not for real chips."""

from msgspec import Struct

from gm_tool.core.model.hand import PersonId


class Match(Struct, frozen=True):
    hands: int | None
    """How many it lasts. A knockout goes on until one player has it all."""
    scores: dict[PersonId, int]
    played: int = 0
