"""Why one of two hands of the same name wins."""

from collections.abc import Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.model.rules import in_language
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.named.patterns import Pattern


def place_name(deck: Deck, place: int) -> str:
    """The rank at this place in the order of sets and runs."""
    rank = next(rank for rank, kind in deck.ranks.items() if kind.place == place)
    return deck.spell([rank]).lstrip("+-")


def deciding_set(deck: Deck, pattern: Pattern, best: Sequence[int], other: Sequence[int]) -> str:
    """`best` and `other` are the places of two hands' sets and run. It is empty if those are level."""
    for place, rival in zip(pattern.top_places(best), pattern.top_places(other), strict=True):
        if place != rival:
            hand, card, beaten = in_language(pattern.hand.name), place_name(deck, place), place_name(deck, rival)
            if pattern.lowest_set:
                return _(
                    "both have {hand}; the lower card wins, {card} against {other}", hand=hand, card=card, other=beaten
                )
            return _(
                "both have {hand}; the higher card wins, {card} against {other}", hand=hand, card=card, other=beaten
            )
    return ""
