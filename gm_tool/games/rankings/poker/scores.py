"""Scoring poker hands quickly. Each card is a number, and the sum of a hand's numbers tells all that matters."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations, combinations_with_replacement
from typing import Literal

from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.playing_cards import JOKER
from gm_tool.games.rankings.decks import Deck, PlayingCards
from gm_tool.games.rankings.judge import MOST_REMEMBERED, Score

# A place runs from 2 to 14 for playing cards.


class Rank(StrEnum):
    HIGH_CARD = "high-card"
    PAIR = "pair"
    TWO_PAIR = "two-pair"
    THREE_OF_A_KIND = "three-of-a-kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full-house"
    FOUR_OF_A_KIND = "four-of-a-kind"
    STRAIGHT_FLUSH = "straight-flush"
    ROYAL_FLUSH = "royal-flush"


Made = tuple[Rank, Sequence[int]]
"""A rank, and the cards that decide within it: those that make it, then the kickers."""

USUAL_ORDER = tuple(Rank)
FLUSH_HIGHER = tuple({Rank.FLUSH: Rank.FULL_HOUSE, Rank.FULL_HOUSE: Rank.FLUSH}.get(rank, rank) for rank in Rank)


BITS, PLACES = 3, 22
_LOWEST_BITS = sum(1 << BITS * place for place in range(PLACES))


def counts_of(places: Iterable[int]) -> int:
    return sum(1 << BITS * place for place in places)


def present(counts: int) -> int:
    """The same ranks, one of each."""
    return (counts | counts >> 1 | counts >> 2) & _LOWEST_BITS


def highest(ranks: int, count: int) -> list[int]:
    """The places of up to this many, from counts that are 0 or 1."""
    places = []
    while ranks and count:
        bit = ranks.bit_length() - 1
        places.append(bit // BITS)
        ranks ^= 1 << bit
        count -= 1
    return places


def by_groups(counts: int) -> Made:
    """The best five, or fewer, if straights and flushes did not count."""
    ranks, fours, twos_or_threes = present(counts), counts >> 2 & _LOWEST_BITS, counts >> 1 & _LOWEST_BITS
    largest = fours or twos_or_threes & counts or twos_or_threes
    if not largest:
        return Rank.HIGH_CARD, highest(ranks, HAND_SIZE)
    bit = largest.bit_length() - 1
    first, others, pairs = bit // BITS, ranks ^ 1 << bit, twos_or_threes & ~(1 << bit)
    if fours:
        return Rank.FOUR_OF_A_KIND, [first, *highest(others, 1)]
    if twos_or_threes & counts:
        return (
            (Rank.FULL_HOUSE, [first, *highest(pairs, 1)])
            if pairs
            else (Rank.THREE_OF_A_KIND, [first, *highest(others, 2)])
        )
    if not pairs:
        return Rank.PAIR, [first, *highest(others, 3)]
    bit = pairs.bit_length() - 1
    return Rank.TWO_PAIR, [first, bit // BITS, *highest(others ^ 1 << bit, 1)]


def top_of_straight(ranks: int, wheel: int) -> int:
    """0 if there is none. `wheel` is the straight in which the ace counts low, or 0."""
    runs = ranks & ranks << BITS
    runs &= runs << 2 * BITS & ranks << 4 * BITS
    if runs:
        return (runs.bit_length() - 1) // BITS
    return highest(wheel, 2)[1] if wheel and ranks & wheel == wheel else 0


def lowest_five(counts: int) -> int:
    """The five that pair least and are lowest."""
    five, lacking = 0, HAND_SIZE
    while counts and lacking:
        ranks = present(counts)
        counts -= ranks
        while ranks and lacking:
            lowest = ranks & -ranks
            five, ranks, lacking = five + lowest, ranks ^ lowest, lacking - 1
    return five


# From the lowest bits up, a sum has a count for each suit, a count for each rank, and a bit for each card.


PokerKind = Literal["poker", "ace-to-five", "deuce-to-seven"]

MOST_RANKS, MOST_SUITS = PLACES - 2, 4
LOW_ACE = 0
_SUIT_BITS = 6
_COUNT = (1 << BITS) - 1
_RANKS_AT = _SUIT_BITS * MOST_SUITS
_CARDS_AT = _RANKS_AT + BITS * PLACES
_EACH_SUIT = sum(1 << _SUIT_BITS * suit for suit in range(MOST_SUITS))
_FLUSHES = _EACH_SUIT << _SUIT_BITS - 1
START = _FLUSHES - _EACH_SUIT * HAND_SIZE
"""Added to a sum, it makes the fifth card of a suit carry into that count's highest bit."""
_RANK_COUNTS = (1 << _CARDS_AT) - (1 << _RANKS_AT)
_BELOW_STRAIGHT = frozenset((Rank.HIGH_CARD, Rank.PAIR, Rank.TWO_PAIR, Rank.THREE_OF_A_KIND))


class Scorer:
    def __init__(self, deck: Deck, kind: PokerKind, order: Sequence[Rank]) -> None:
        self.kind = kind
        self._strengths = {rank: strength for strength, rank in enumerate(order)}
        self.ranks = [rank for rank in deck.ranks if rank != JOKER or not isinstance(deck, PlayingCards)]
        first = deck.lowest if isinstance(deck, PlayingCards) else 1
        self.places = {rank: place for place, rank in enumerate(self.ranks, first)}
        """The jokers are counted at place 0."""
        self._all = sorted(self.places.values(), reverse=True)
        self.top, self._suits = self._all[0], len(deck.suits)
        has_wheel = kind == "poker" and self.ranks[-1] == "A" and len(self.ranks) > HAND_SIZE
        self._wheel = counts_of([self.top, *self._all[1 - HAND_SIZE :]] if has_wheel else ())
        self._has_low_ace = kind == "ace-to-five" and self.ranks[-1] == "A"
        self.codes = {card: self._code(deck, card) for card in deck.spellings}
        self._known: dict[int, Score] = {}

    def _code(self, deck: Deck, card: str) -> int:
        counts_suits = self.kind != "ace-to-five"
        if card == JOKER and card not in self.places:
            return (1 << _RANKS_AT) + (_EACH_SUIT if self.kind == "poker" else 0)
        place, letter = self.places[deck.rank_of(card)], deck.suit_of(card)
        code = 1 << _RANKS_AT + BITS * place
        if letter and counts_suits:
            suit = [each.letter for each in deck.suits].index(letter)
            code += (1 << _SUIT_BITS * suit) + (1 << _CARDS_AT + PLACES * suit + place)
        return code

    def place_in_score(self, rank: str) -> int:
        place = self.places[rank]
        return LOW_ACE if self._has_low_ace and place == self.top else place

    @property
    def lowest_straight(self) -> int:
        """The place of its top card."""
        return self._all[-1] + HAND_SIZE - (2 if self._wheel else 1)

    def best(self, codes: Sequence[int]) -> Score:
        """The best five of these."""
        if self.kind == "deuce-to-seven" and len(codes) > HAND_SIZE:
            return max(self.of_sum(sum(five, START)) for five in combinations(codes, HAND_SIZE))
        return self.of_sum(sum(codes, START))

    def best_with(self, count: int, own: Sequence[int], board: Sequence[int]) -> Score:
        """The best five that has `count` of one's own."""
        shared = [sum(cards, START) for cards in combinations(board, HAND_SIZE - count)]
        sums = [mine + others for mine in map(sum, combinations(own, count)) for others in shared]
        known, of_sum = self._known.get, self.of_sum
        return max([(not each & _FLUSHES and known(each & _RANK_COUNTS)) or of_sum(each) for each in sums])

    def of_sum(self, total: int) -> Score:
        key = total if total & _FLUSHES else total & _RANK_COUNTS
        score = self._known.get(key)
        if score is None:
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            score = self._known[key] = self._with_flush(total) if total & _FLUSHES else self._without_flush(key)
        return score

    def showing(self, codes: Sequence[int]) -> Score:
        """As if straights and flushes did not count."""
        return max(map(self._by_groups, self._with_jokers((sum(codes) & _RANK_COUNTS) >> _RANKS_AT, self._suits)))

    def _with_jokers(self, counts: int, most_alike: int) -> Iterator[int]:
        """A joker is any card that is not in the hand already."""
        jokers = counts & _COUNT
        for chosen in combinations_with_replacement(self._all, jokers):
            hand = counts - jokers + counts_of(chosen)
            if all(hand >> BITS * place & _COUNT <= most_alike for place in chosen):
                yield hand

    def _without_flush(self, total: int) -> Score:
        counts = total >> _RANKS_AT
        if counts & _COUNT:
            hands = self._with_jokers(counts, self._suits)
            return max(self.of_sum(hand << _RANKS_AT) for hand in hands)
        if self.kind == "ace-to-five":
            return self._by_groups(counts)
        made = by_groups(counts)
        if made[0] in _BELOW_STRAIGHT and (top := top_of_straight(present(counts), self._wheel)):
            made = Rank.STRAIGHT, [top]
        return self.score(made)

    def _by_groups(self, counts: int) -> Score:
        if self._has_low_ace:
            aces = counts >> BITS * self.top
            counts += (aces << BITS * LOW_ACE) - (aces << BITS * self.top)
        return self.score(by_groups(lowest_five(counts) if self.kind == "ace-to-five" else counts))

    def _with_flush(self, total: int) -> Score:
        flushes: list[Score] = []
        for suit in range(self._suits):
            if total >> _SUIT_BITS * (suit + 1) - 1 & 1:
                held, jokers = total >> _CARDS_AT + PLACES * suit, total >> _RANKS_AT & _COUNT
                counts = counts_of([place for place in self._all if held >> place & 1])
                flushes += map(self._of_suited, self._with_jokers(counts + jokers, 1) if jokers else [counts])
        return max(*flushes, self.of_sum(total & _RANK_COUNTS)) if self.kind == "poker" else flushes[0]

    def _of_suited(self, ranks: int) -> Score:
        if top := top_of_straight(ranks, self._wheel):
            return self.score((Rank.ROYAL_FLUSH if top == self.top else Rank.STRAIGHT_FLUSH, [top]))
        return self.score((Rank.FLUSH, highest(ranks, HAND_SIZE)))

    def score(self, made: Made) -> Score:
        score = (self._strengths[made[0]], *made[1])
        return score if self.kind == "poker" else tuple([-each for each in score])
