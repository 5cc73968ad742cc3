"""What every draw can end in, counted rank by rank instead of card by card."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.playing_cards import ACE, JOKER, SUITS, rank_of, suit_of
from gm_tool.games.poker.ranking import Rank, rank_order
from gm_tool.games.poker.rules import PokerRules

RIVALS = 3

Ending = tuple[Rank, int]
"""A final hand's rank, and the rank of the card that decides first within it."""
Shape = tuple[int, ...]
"""How many cards there are of each rank, the most first."""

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

    def endings(self, kept: Cards) -> Counter[Ending]:
        """The number of draws that fill up these cards to each ending."""
        natural = [card for card in kept if card != JOKER]
        held, wanted = Counter(map(rank_of, natural)), HAND_SIZE - len(kept)
        suits = [suit for suit in SUITS if all(suit_of(card) == suit for card in natural)]
        shapes = self._shapes(held, wanted)
        endings: Counter[Ending] = Counter()
        for new_jokers in range(min(self.jokers, wanted) + 1):
            drawn, jokers = wanted - new_jokers, len(kept) - len(natural) + new_jokers
            choices = comb(self.jokers, new_jokers)
            for (shape, lead), ways in shapes[drawn].items():
                endings[_BY_SHAPE[(shape[0] + jokers, *shape[1:])], lead] += ways * choices
            if len(held) == len(natural):
                unmatched = _BY_SHAPE[(1 + jokers, *[1] * (HAND_SIZE - 1 - jokers))]
                for highest, ending, ways in self._straights_and_flushes(frozenset(held), suits, drawn, jokers):
                    endings[unmatched, highest] -= ways * choices
                    endings[ending] += ways * choices
        return +endings

    def _shapes(self, held: Counter[int], most: int) -> list[dict[tuple[Shape, int], int]]:
        """By the number of cards drawn: the ways to each shape, with the highest rank among its largest groups."""
        layers: list[dict[tuple[Shape, int], int]] = [defaultdict(int) for _ in range(most + 1)]
        start = max(held, key=lambda rank: (held[rank], rank), default=0)
        layers[0][tuple(sorted(held.values(), reverse=True)), start] = 1
        for rank in self.ranks:
            had, copies = held[rank], self.copies[rank]
            for drawn in reversed(range(most)):
                for more in range(1, min(copies, most - drawn) + 1):
                    longer, choices, size = layers[drawn + more], comb(copies, more), had + more
                    for (shape, lead), ways in layers[drawn].items():
                        leads = not shape or size > shape[0] or (size == shape[0] and rank > lead)
                        longer[_grown(shape, had, size), rank if leads else lead] += ways * choices
        return layers

    def _straights_and_flushes(
        self, held: frozenset[int], suits: list[str], drawn: int, jokers: int
    ) -> Iterator[tuple[int, Ending, int]]:
        """Hands whose ranks all differ, but which are worth more than that: their highest card, ending and number."""
        suited = [self.in_suit[suit] - held for suit in suits]
        flushes: Counter[int] = Counter()
        for ranks in suited:
            if not drawn:
                flushes[max(held)] += 1
            for below, top in enumerate(sorted(ranks) if drawn else ()):
                flushes[max(held | {top})] += comb(below, drawn - 1)
        for ranks_used, top in _straights(self.lowest, HAND_SIZE - jokers).items():
            if held <= ranks_used:
                missing, highest = ranks_used - held, max(ranks_used)
                of_one_suit = sum(missing <= ranks for ranks in suited)
                flushes[highest] -= of_one_suit
                yield highest, (Rank.ROYAL_FLUSH if top == ACE else Rank.STRAIGHT_FLUSH, top), of_one_suit
                yield highest, (Rank.STRAIGHT, top), prod(self.copies[rank] for rank in missing) - of_one_suit
        for highest, ways in flushes.items():
            yield highest, (Rank.FLUSH, ACE if jokers else highest), ways


@cache
def _grown(shape: Shape, had: int, size: int) -> Shape:
    """The shape once a group of `had` cards has grown to `size`."""
    groups = [*shape, size]
    if had:
        groups.remove(had)
    return tuple(sorted(groups, reverse=True))


@cache
def _straights(lowest: int, size: int) -> dict[frozenset[int], int]:
    """Every set of this many ranks that fits into a straight, with the top of the best such straight."""
    runs = [(ACE, *range(lowest, lowest + HAND_SIZE - 1))]
    runs += [tuple(range(low, low + HAND_SIZE)) for low in range(lowest, ACE - HAND_SIZE + 2)]
    return {frozenset(ranks): run[-1] for run in runs for ranks in combinations(run, size)}


def _strengths(rules: PokerRules) -> dict[Ending, float]:
    return _strengths_for(PokerRules(deck=rules.deck, flush_beats_full_house=rules.flush_beats_full_house))


@cache
def _strengths_for(rules: PokerRules) -> dict[Ending, float]:
    """Hands with the same ending count as equally likely to win."""
    dealt, order = Unseen(rules.cards, rules).endings(()), rank_order(rules)
    total, below, strengths = dealt.total(), 0, {}
    for ending in sorted(dealt, key=lambda each: (order.index(each[0]), each[1])):
        # The mean of share ** RIVALS, over the shares of all hands that those with this ending beat.
        low, high = below / total, (below + dealt[ending]) / total
        strengths[ending] = sum(low**n * high ** (RIVALS - n) for n in range(RIVALS + 1)) / (RIVALS + 1)
        below += dealt[ending]
    return strengths


def draws_for(held: Cards, rules: PokerRules, most: int | None = None) -> list[Draw]:
    """Every way to swap up to `most` cards, or as many as the rules allow.

    The strongest comes first. Among equals: fewer discards, then lower ones.
    """
    unseen, strengths = Unseen(without(rules.cards, held), rules), _strengths(rules)
    draws = []
    for count in range((rules.max_draw if most is None else most) + 1):
        for discard in combinations(held, count):
            endings = unseen.endings(without(held, discard))
            ranks = dict.fromkeys(reversed(rank_order(rules)), 0)
            for (rank, _lead), ways in endings.items():
                ranks[rank] += ways
            strength = sum(strengths[ending] * ways for ending, ways in endings.items()) / endings.total()
            draws.append(Draw(discard, {rank: ways for rank, ways in ranks.items() if ways}, strength))
    return sorted(draws, key=_place)


def _place(draw: Draw) -> tuple[float, int, int]:
    # Rounded, so that the order in which equal sums were added does not decide.
    return -round(draw.strength, 12), len(draw.discard), sum(rank_of(c) if c != JOKER else ACE for c in draw.discard)
