"""What every draw of five-card poker can end in, counted rank by rank instead of card by card."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb, prod
from operator import mul
from typing import TypeGuard

from msgspec import Struct

from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.playing_cards import ACE, JOKER, SUITS, rank_of, suit_of
from gm_tool.games.rankings.decks import PlayingCards
from gm_tool.games.rankings.discards import sampled_discards
from gm_tool.games.rankings.judge import Dice, Judge
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.poker.scores import Rank

RIVALS = 5
"""The best of this many dealt hands stands in for a few opponents who have drawn."""

Shape = tuple[int, ...]
"""How many cards there are of each rank, the most first."""
Leads = int
"""A count for each rank that may lead a shape, each in its own field of one integer, so that all are added at once."""

_FIELD = 32
_FULL_FIELD = 2**_FIELD - 1
_FIELDS = struct.Struct(f"<{ACE + 1}I")
_RANKS = tuple(Rank)
_BY_SHAPE: dict[Shape, Rank] = {
    (4, 1): Rank.FOUR_OF_A_KIND,
    (5,): Rank.FOUR_OF_A_KIND,  # With a joker, which cannot be a fifth of the kind.
    (3, 2): Rank.FULL_HOUSE,
    (3, 1, 1): Rank.THREE_OF_A_KIND,
    (2, 2, 1): Rank.TWO_PAIR,
    (2, 1, 1, 1): Rank.PAIR,
    (1, 1, 1, 1, 1): Rank.HIGH_CARD,
}


class Draw(Struct, frozen=True):
    discard: Cards
    draws: int
    ranks: dict[Rank, int]
    """The number of draws that end in each rank, the highest rank first. None of them is 0."""
    strength: float
    """The chance that the final hand beats `RIVALS` hands, each dealt from a full deck."""


class Unseen:
    """The cards that may be drawn. It shares its work between the ways to draw from them."""

    def __init__(self, cards: Cards, deck: Cards) -> None:
        self.lowest, self.jokers = rank_of(deck[0]), cards.count(JOKER)
        self.in_suit: dict[str, set[int]] = {suit: set() for suit in SUITS}
        self.copies = dict.fromkeys(range(self.lowest, ACE + 1), 0)
        for card in cards:
            if card != JOKER:
                self.in_suit[suit_of(card)].add(rank_of(card))
                self.copies[rank_of(card)] += 1
        # The hand's own ranks have the fewest copies left. With those last, all draws start from the same counts.
        self.ranks = sorted(self.copies, key=self.copies.__getitem__, reverse=True)
        self._known: dict[tuple[int, ...], dict[Shape, Leads]] = {(): {(): 1}}

    def endings(self, kept: Cards) -> dict[Rank, Leads]:
        """The draws that fill up these cards to each rank, by the card that decides first within it."""
        natural = [card for card in kept if card != JOKER]
        held, wanted = list(map(rank_of, natural)), HAND_SIZE - len(kept)
        suits = set(map(suit_of, natural)) or set(SUITS)
        shapes = self._shapes(tuple(map(held.count, self.ranks)))
        endings: dict[Rank, Leads] = dict.fromkeys(_RANKS, 0)
        for new_jokers in range(min(self.jokers, wanted) + 1):
            drawn, jokers = wanted - new_jokers, len(kept) - len(natural) + new_jokers
            choices = comb(self.jokers, new_jokers)
            for shape, rank in _ranks_by_shape(jokers):
                endings[rank] += shapes.get(shape, 0) * choices
            if len(different := frozenset(held)) == len(held):
                unmatched = _BY_SHAPE[(1 + jokers, *[1] * (HAND_SIZE - 1 - jokers))]
                suited = [self.in_suit[suit] - different for suit in suits if len(suits) == 1 or not held]
                for highest, rank, lead, ways in self._straights_and_flushes(different, suited, drawn, jokers):
                    endings[unmatched] -= ways * choices << _FIELD * highest
                    endings[rank] += ways * choices << _FIELD * lead
        return endings

    def _shapes(self, held: tuple[int, ...]) -> dict[Shape, Leads]:
        """The ways to each shape from the first ranks, given how many of each are held.

        A shape is led by the highest rank among its largest groups.
        """
        if held not in self._known:
            rank, shorter = self.ranks[len(held) - 1], self._shapes(held[:-1])
            had, copies, shift = held[-1], self.copies[rank], _FIELD * rank
            lower = (1 << shift) - 1
            shapes = self._known[held] = {} if had else dict(shorter)
            for shape, leads in shorter.items():
                for grown, choices, outgrows in _growth(shape, had, copies):
                    led = leads
                    if outgrows >= 0:
                        overtaken = leads if outgrows else leads & lower
                        led += (overtaken % _FULL_FIELD << shift) - overtaken  # The remainder sums the fields.
                    shapes[grown] = shapes.get(grown, 0) + led * choices
        return self._known[held]

    def _straights_and_flushes(
        self, held: frozenset[int], suited: list[set[int]], drawn: int, jokers: int
    ) -> Iterator[tuple[int, Rank, int, int]]:
        """Hands whose ranks all differ, but which are worth more than that: highest card, rank, lead and number.

        `suited` has the ranks that may be drawn in each suit in which a flush is possible.
        """
        top_held = max(held, default=0)
        flushes: dict[int, int] = defaultdict(int, {top_held: 1} if suited and not drawn else {})
        for ranks in suited if drawn else ():
            for below, top in enumerate(sorted(ranks)):
                flushes[max(top_held, top)] += comb(below, drawn - 1)
        for ranks_used, top in _straights(self.lowest, HAND_SIZE - jokers).items():
            if held <= ranks_used:
                missing, highest = ranks_used - held, max(ranks_used)
                if of_one_suit := sum(map(missing.issubset, suited)):
                    flushes[highest] -= of_one_suit
                    yield highest, Rank.ROYAL_FLUSH if top == ACE else Rank.STRAIGHT_FLUSH, top, of_one_suit
                yield highest, Rank.STRAIGHT, top, prod(map(self.copies.__getitem__, missing)) - of_one_suit
        for highest, ways in flushes.items():
            yield highest, Rank.FLUSH, ACE if jokers else highest, ways


@cache
def _growth(shape: Shape, had: int, copies: int) -> list[tuple[Shape, int, int]]:
    """The shapes that a group of one more rank can make: each with its ways, and how far it outgrows the largest."""
    sizes = range(max(had, 1), min(had + copies, HAND_SIZE - sum(shape)) + 1)
    largest = max(shape, default=0)
    return [(tuple(sorted((*shape, size), reverse=True)), comb(copies, size - had), size - largest) for size in sizes]


@cache
def _ranks_by_shape(jokers: int) -> list[tuple[Shape, Rank]]:
    """Unless they make a straight or a flush, jokers join the largest group."""
    shapes = (((largest - jokers, *others), rank) for (largest, *others), rank in _BY_SHAPE.items())
    return [(shape, rank) for shape, rank in shapes if 0 < shape[0] == max(shape)]


@cache
def _straights(lowest: int, size: int) -> dict[frozenset[int], int]:
    """Every set of this many ranks that fits into a straight, with the top of the best such straight."""
    runs = [(ACE, *range(lowest, lowest + HAND_SIZE - 1))]
    runs += [tuple(range(low, low + HAND_SIZE)) for low in range(lowest, ACE - HAND_SIZE + 2)]
    return {frozenset(ranks): run[-1] for run in runs for ranks in combinations(run, size)}


def by_lead(leads: Leads) -> tuple[int, ...]:
    """The counts, each at the place of its card rank."""
    return _FIELDS.unpack(leads.to_bytes(_FIELDS.size, "little"))


@cache
def _strengths(deck: Cards, order: tuple[Rank, ...]) -> dict[Rank, list[float]]:
    """By rank and lead. Hands that have both in common count as equally likely to win."""
    dealt, total = Unseen(deck, deck).endings(()), comb(len(deck), HAND_SIZE)
    strengths: dict[Rank, list[float]] = defaultdict(list)
    below = 0
    for rank in order:
        for hands in by_lead(dealt[rank]):
            # The mean of share ** RIVALS, over the shares of all hands that these ones beat.
            area = (below + hands) ** (RIVALS + 1) - below ** (RIVALS + 1)
            strengths[rank].append(area / ((RIVALS + 1) * hands * total**RIVALS) if hands else 0)
            below += hands
    return strengths


def can_count(ranking: Judge) -> TypeGuard[PokerJudge]:
    """Whether this is high poker with five playing cards of one's own, which is what the count knows."""
    is_poker = isinstance(ranking, PokerJudge) and not ranking.lowest_wins and isinstance(ranking.deck, PlayingCards)
    return is_poker and ranking.layout.most == HAND_SIZE and not ranking.layout.board


def best_discards(held: Cards, ranking: Judge, most: int, board: Cards = (), dice: Dice | None = None) -> Cards:
    """The choice that `draw auto` makes."""
    if can_count(ranking) and len(held) == HAND_SIZE:
        return draws_for(held, ranking, most)[0].discard

    return sampled_discards(held, ranking, range(most + 1), board, dice)


def draws_for(held: Cards, ranking: PokerJudge, most: int) -> list[Draw]:
    """Every way to swap up to `most` cards.

    The strongest comes first. Among equals: fewer discards, then lower ones.
    """
    deck = ranking.deck.cards
    unseen, order = Unseen(without(deck, held), deck), ranking.order[::-1]
    strengths = _strengths(deck, ranking.order)
    draws = []
    for count in range(min(most, HAND_SIZE) + 1):
        for discard in combinations(held, count):
            endings, ranks, wins = unseen.endings(without(held, discard)), {}, 0.0
            for rank in filter(endings.get, order):
                ways = by_lead(endings[rank])
                ranks[rank] = sum(ways)
                wins += sum(map(mul, ways, strengths[rank]))
            total = sum(ranks.values())
            draws.append(Draw(discard, total, ranks, wins / total))
    return sorted(draws, key=_place)


def _place(draw: Draw) -> tuple[float, int, int]:
    # Rounded, so that the order in which equal sums were added does not decide.
    return -round(draw.strength, 12), len(draw.discard), sum(rank_of(c) if c != JOKER else ACE for c in draw.discard)
