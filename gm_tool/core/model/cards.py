"""Cards of any deck. A card is its JSON spelling, such as `Ah` or `+5c`."""

from collections.abc import Iterable
from typing import NamedTuple

Card = str
Cards = tuple[Card, ...]

HAND_SIZE = 5
UNSEEN: Card = "?"
"""A real card that nobody has named. Moving these about keeps the deck's counts right."""


class Holding(NamedTuple):
    """One player's cards."""

    loose: Cards = ()
    fixed: Cards = ()
    """Those that lie face up or, after a selection, were set aside."""
    has_selected: bool = False

    @property
    def cards(self) -> Cards:
        return self.fixed + self.loose

    @property
    def counted(self) -> Cards:
        """Those that would be shown."""
        return self.fixed if self.has_selected else self.fixed + self.loose


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """What is left once one copy of each taken card is gone."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)
