"""Adding cards up: what each counts, and which of them go into a total."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import comb, prod

from gm_tool.core.cards import Card
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.keys import Totals, listed, words_of
from gm_tool.games.rankings.ranking import Layout, Ranking


class Counting(Ranking):
    def __init__(self, deck: Deck, key: Totals, layout: Layout) -> None:
        super().__init__(deck, layout)
        self.key = key
        self.any_suit = {card for word in words_of(key.any_suit) for card in deck.named(word)}

    @cached_property
    def points(self) -> dict[Card, tuple[int, ...]]:
        """What each card may count. It is empty for a card that has no value."""
        given = {card: listed(value) for word, value in self.key.values.items() for card in self.deck.named(word)}
        usual = {rank: () if kind.points is None else (kind.points,) for rank, kind in self.deck.ranks.items()}
        by_rank = usual | given
        return {card: given.get(card, by_rank[self.deck.rank_of(card)]) for card in self.deck.spellings}

    @cached_property
    def plain_points(self) -> dict[Card, int] | None:
        """If a hand can have only one total, what each card adds to it."""
        if self.key.sum_of == "all" and all(len(values) == 1 for values in self.points.values()):
            return {card: values[0] for card, values in self.points.items()}
        return None

    def fits_suit(self, card: Card, letter: str) -> bool:
        """A card with no suit of its own counts as every suit."""
        deck = self.deck
        return deck.suit_of(card) in (letter, "") or card in self.any_suit or deck.rank_of(card) in self.any_suit

    def totals(self, cards: Sequence[Card]) -> Iterable[int]:
        """Every total that these cards can be said to have."""
        if self.plain_points:
            return (sum(map(self.plain_points.__getitem__, cards)),)
        found = set()
        for group in self._groups(cards):
            sums = {0}
            for card in group:
                sums = {total + value for total in sums for value in self.points[card]}
            found |= sums
        return found or {0}

    def _groups(self, cards: Sequence[Card]) -> Iterator[Sequence[Card]]:
        sum_of, deck = self.key.sum_of, self.deck
        if sum_of == "all":
            yield cards
        if sum_of in ("suit", "suit-or-rank"):
            yield from filter(
                None, ([card for card in cards if self.fits_suit(card, suit.letter)] for suit in deck.suits)
            )
        if sum_of in ("rank", "suit-or-rank"):
            yield from (
                [card for card in cards if deck.rank_of(card) == rank] for rank in set(map(deck.rank_of, cards))
            )

    def spread(self, size: int) -> int:
        """About the most totals that a hand of this size can be said to have."""
        choices = [values for values in set(self.points.values()) if len(values) > 1]
        width = max((max(values) - min(values) for values in choices), default=0)
        return min(width * size + 1, prod(comb(size + len(values) - 1, size) for values in choices))

    def reach(self) -> range:
        """No hand has a total outside this."""
        most = self.layout.most + self.layout.board
        lows = sorted(min(self.points[card]) for card in self.deck.cards)[:most]
        highs = sorted((max(self.points[card]) for card in self.deck.cards), reverse=True)[:most]
        sizes = range(self.layout.fewest + self.layout.board if self.key.sum_of == "all" else 0, most + 1)
        return range(min(sum(lows[:size]) for size in sizes), max(sum(highs[:size]) for size in sizes) + 1)
