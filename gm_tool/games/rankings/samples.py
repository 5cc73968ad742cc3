"""Dealt hands for a sheet's examples. They are the same every time."""

from collections.abc import Iterator
from random import Random

from gm_tool.core.model.cards import Cards
from gm_tool.core.model.report import Face
from gm_tool.games.rankings.decks import Deck


def shuffles(deck: Deck, count: int) -> Iterator[Cards]:
    random = Random(1)
    for _shuffle in range(count):
        yield tuple(sorted(deck.cards, key=lambda _card: random.random()))


def faces(deck: Deck, cards: Cards) -> tuple[Face, ...]:
    return tuple(map(deck.face, cards))
