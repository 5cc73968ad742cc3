"""Cards of any deck. A card is its JSON spelling, such as `Ah` or `+5c`."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

HAND_SIZE = 5
UNSEEN: Card = "?"
"""A real card that nobody has named. Moving these about keeps the deck's counts right."""


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """What is left once one copy of each taken card is gone."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)
