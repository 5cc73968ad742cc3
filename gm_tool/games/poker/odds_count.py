"""What every draw can end in, counted rank by rank instead of card by card."""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb, prod
from operator import mul
from typing import NamedTuple

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.playing_cards import ACE, JOKER, SUITS, rank_of, suit_of
from gm_tool.games.poker.ranking import Rank, rank_order
from gm_tool.games.poker.rules import PokerRules

RIVALS = 3

Shape = tuple[int, ...]
"""How many cards there are of each rank, the most first."""
Leads = int
"""A count for each rank that may lead a shape, each in its own field of one integer, so that all are added at once."""

_FIELD = 32
_FULL_FIELD = 2**_FIELD - 1
_FIELDS = struct.Struct(f"<{ACE + 1}I")
_UNFINISHED = ((), (1,), (2,), (1, 1), (3,), (2, 1), (1, 1, 1), (4,), (3, 1), (2, 2), (2, 1, 1), (1, 1, 1, 1))
_BY_SHAPE: dict[Shape, Rank] = {
    (4, 1): Rank.FOUR_OF_A_KIND,
    (5,): Rank.FOUR_OF_A_KIND,  # With a joker, which cannot be a fifth of the kind.
    (3, 2): Rank.FULL_HOUSE,
    (3, 1, 1): Rank.THREE_OF_A_KIND,
    (2, 2, 1): Rank.TWO_PAIR,
    (2, 1, 1, 1): Rank.PAIR,
    (1, 1, 1, 1, 1): Rank.HIGH_CARD,
}


class Draw(NamedTuple):
    discard: Cards
    ranks: dict[Rank, int]
    """The number of draws that end in each rank, the highest rank first. None of them is 0."""
    strength: float
    """The chance that the final hand beats `RIVALS` hands, each dealt from a full deck."""

    @property
    def draws(self) -> int:
        return sum(self.ranks.values())


class Unseen:
    """The cards that may be drawn."""

    def __init__(self, cards: Cards, rules: PokerRules) -> None:
        self.lowest = rules.lowest_rank
        self.jokers = cards.count(JOKER)
        self.ranks = range(self.lowest, ACE + 1)
        natural = [card for card in cards if card != JOKER]
        self.copies = Counter(map(rank_of, natural))
        self.in_suit = {suit: {rank_of(card) for card in natural if suit_of(card) == suit} for suit in SUITS}

    def endings(self, kept: Cards) -> dict[Rank, Leads]:
        """The draws that fill up these cards to each rank, by the card that decides first within it."""
        natural = [card for card in kept if card != JOKER]
        held, wanted = list(map(rank_of, natural)), HAND_SIZE - len(kept)
        suits = [suit for suit in SUITS if {suit}.issuperset(map(suit_of, natural))]
        shapes = self._shapes(held, wanted)
        endings: dict[Rank, Leads] = defaultdict(int)
        for new_jokers in range(min(self.jokers, wanted) + 1):
            drawn, jokers = wanted - new_jokers, len(kept) - len(natural) + new_jokers
            choices = comb(self.jokers, new_jokers)
            for shape, leads in shapes[drawn].items():
                endings[_BY_SHAPE[(shape[0] + jokers, *shape[1:])]] += leads * choices
            if len(set(held)) == len(held):
                unmatched = _BY_SHAPE[(1 + jokers, *[1] * (HAND_SIZE - 1 - jokers))]
                for highest, rank, lead, ways in self._straights_and_flushes(frozenset(held), suits, drawn, jokers):
                    endings[unmatched] -= ways * choices << _FIELD * highest
                    endings[rank] += ways * choices << _FIELD * lead
        return endings

    def _shapes(self, held: list[int], most: int) -> list[dict[Shape, Leads]]:
        """By the number of cards drawn: the ways to each shape. The highest of its largest groups leads it."""
        layers: list[dict[Shape, Leads]] = [defaultdict(int) for _ in range(most + 1)]
        groups = sorted({(held.count(rank), rank) for rank in held}, reverse=True)
        layers[0][tuple(size for size, _rank in groups)] = 1 << _FIELD * (groups[0][1] if groups else 0)
        for rank in self.ranks:
            had, shift = held.count(rank), _FIELD * rank
            lower = (1 << shift) - 1
            for drawn, more, choices in _steps(self.copies[rank], most):
                longer, growth = layers[drawn + more], _growth(had, had + more)
                for shape, leads in layers[drawn].items():
                    grown, outgrows = growth[shape]
                    if outgrows >= 0:
                        overtaken = leads if outgrows else leads & lower
                        leads += (overtaken % _FULL_FIELD << shift) - overtaken
                    longer[grown] += leads * choices
        return layers

    def _straights_and_flushes(
        self, held: frozenset[int], suits: list[str], drawn: int, jokers: int
    ) -> Iterator[tuple[int, Rank, int, int]]:
        """Hands whose ranks all differ, but which are worth more than that: highest card, rank, lead and number."""
        suited, top_held = [self.in_suit[suit] - held for suit in suits], max(held, default=0)
        flushes: dict[int, int] = defaultdict(int, {} if drawn else {top_held: len(suits)})
        for ranks in suited if drawn else ():
            for below, top in enumerate(sorted(ranks)):
                flushes[max(top_held, top)] += comb(below, drawn - 1)
        for ranks_used, top in _straights(self.lowest, HAND_SIZE - jokers).items():
            if held <= ranks_used:
                missing, highest = ranks_used - held, max(ranks_used)
                of_one_suit = sum(missing <= ranks for ranks in suited)
                flushes[highest] -= of_one_suit
                yield highest, Rank.ROYAL_FLUSH if top == ACE else Rank.STRAIGHT_FLUSH, top, of_one_suit
                yield highest, Rank.STRAIGHT, top, prod(self.copies[rank] for rank in missing) - of_one_suit
        for highest, ways in flushes.items():
            yield highest, Rank.FLUSH, ACE if jokers else highest, ways


@cache
def _steps(copies: int, most: int) -> list[tuple[int, int, int]]:
    """The cards drawn so far, how many of one more rank join them, and in how many ways. The fullest come first."""
    return [
        (drawn, more, comb(copies, more))
        for drawn in reversed(range(most))
        for more in range(1, min(copies, most - drawn) + 1)
    ]


@cache
def _growth(had: int, size: int) -> dict[Shape, tuple[Shape, int]]:
    """What each shape becomes as a group of `had` cards grows to `size`, and by how much it outgrows the largest."""
    growth: dict[Shape, tuple[Shape, int]] = {}
    for shape in _UNFINISHED:
        if not had or had in shape:
            groups = [*shape, 0, size]
            groups.remove(had)
            growth[shape] = tuple(sorted(filter(None, groups), reverse=True)), size - max(shape, default=0)
    return growth


def by_lead(leads: Leads) -> tuple[int, ...]:
    """The counts, each at the place of its card rank."""
    return _FIELDS.unpack(leads.to_bytes(_FIELDS.size, "little"))


@cache
def _straights(lowest: int, size: int) -> dict[frozenset[int], int]:
    """Every set of this many ranks that fits into a straight, with the top of the best such straight."""
    runs = [(ACE, *range(lowest, lowest + HAND_SIZE - 1))]
    runs += [tuple(range(low, low + HAND_SIZE)) for low in range(lowest, ACE - HAND_SIZE + 2)]
    return {frozenset(ranks): run[-1] for run in runs for ranks in combinations(run, size)}


@cache
def _strengths(rules: PokerRules) -> dict[Rank, list[float]]:
    """By rank and lead. Hands that have both in common count as equally likely to win."""
    dealt, total = Unseen(rules.cards, rules).endings(()), comb(len(rules.cards), HAND_SIZE)
    strengths: dict[Rank, list[float]] = defaultdict(list)
    below = 0
    for rank in rank_order(rules):
        for hands in by_lead(dealt[rank]):
            # The mean of share ** RIVALS, over the shares of all hands that these ones beat.
            low, high = below / total, (below + hands) / total
            strengths[rank].append(sum(low**n * high ** (RIVALS - n) for n in range(RIVALS + 1)) / (RIVALS + 1))
            below += hands
    return strengths


def draws_for(held: Cards, rules: PokerRules, most: int | None = None) -> list[Draw]:
    """Every way to swap up to `most` cards, or as many as the rules allow.

    The strongest comes first. Among equals: fewer discards, then lower ones.
    """
    unseen, order = Unseen(without(rules.cards, held), rules), rank_order(rules)[::-1]
    strengths = _strengths(PokerRules(deck=rules.deck, flush_beats_full_house=rules.flush_beats_full_house))
    draws = []
    for count in range((rules.max_draw if most is None else most) + 1):
        for discard in combinations(held, count):
            endings = unseen.endings(without(held, discard))
            leads = {rank: by_lead(endings[rank]) for rank in order if endings.get(rank)}
            ranks = {rank: sum(ways) for rank, ways in leads.items()}
            wins = sum(sum(map(mul, ways, strengths[rank])) for rank, ways in leads.items())
            draws.append(Draw(discard, ranks, wins / sum(ranks.values())))
    return sorted(draws, key=_place)


def _place(draw: Draw) -> tuple[float, int, int]:
    # Rounded, so that the order in which equal sums were added does not decide.
    return -round(draw.strength, 12), len(draw.discard), sum(rank_of(c) if c != JOKER else ACE for c in draw.discard)
