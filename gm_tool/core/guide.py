"""A game's rules as they are told to players: one description for the screen and for print."""

from msgspec import Struct


class Guide(Struct, frozen=True):
    title: str


class PrintableDeck(Struct, frozen=True):
    title: str


def guide_text(guide: Guide) -> str:
    """Plain text, for `help rules` and for a chat."""
    return guide.title
