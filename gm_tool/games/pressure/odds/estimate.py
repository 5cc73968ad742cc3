"""Estimates for two unknown hands. Each seeded deal is one bit of an integer, so one `&` judges them all."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import count, product, zip_longest
from operator import or_
from typing import NamedTuple

from gm_tool.core.model.cards import HAND_SIZE, Card
from gm_tool.core.model.playing_cards import ACE, JACK, JOKER, RANKS, SUITS, full_deck, rank_of
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Side
from gm_tool.games.pressure.judge import JOKER_STRENGTH, stand_in_order, waves
from gm_tool.games.pressure.odds.quick_judge import spare_points, target_order
from gm_tool.games.pressure.odds.support import Margin
from gm_tool.games.pressure.rules import PressureRules

Deals = int
"""The deals in which something is so."""
Number = list[Deals]
"""A whole number for each deal: for each binary digit, from the lowest, the deals in which it is 1."""


def any_of(sets: Iterable[Deals]) -> Deals:
    """Of a `Number`, these are the deals in which it is above 0."""
    return reduce(or_, sets, 0)


def worth(amount: int, where: Deals) -> Number:
    """`amount` in these deals, and 0 in the others."""
    return [where if amount >> place & 1 else 0 for place in range(amount.bit_length())] if where else []


def total(numbers: Iterable[Number]) -> Number:
    result: Number = []
    for number in numbers:
        longer, carry = [], 0
        for old, digit in zip_longest(result, number, fillvalue=0):
            if digit and carry:
                half = old ^ digit
                old, carry = half ^ carry, old & digit | half & carry
            elif added := digit or carry:
                old, carry = old ^ added, old & added
            longer.append(old)
        result = [*longer, carry] if carry else longer
    return result


def how_many(sets: Iterable[Deals]) -> Number:
    return total([each] for each in sets)


def one_less(number: Number, where: Deals) -> Number:
    """It must be above 0 there."""
    result = []
    for digit in number:
        result.append(digit ^ where)
        where &= result[-1]
    return result


def exceeds(first: Sequence[Number], second: Sequence[Number]) -> Deals:
    """Where the first numbers are greater, compared as tuples are."""
    greater = 0
    for ours, theirs in zip(reversed(first), reversed(second), strict=True):
        for our_digit, their_digit in zip_longest(ours, theirs, fillvalue=0):
            greater ^= (greater ^ our_digit) & (our_digit ^ their_digit)
    return greater


def choose(where: Deals, there: Deals, elsewhere: Deals) -> Deals:
    return elsewhere ^ (there ^ elsewhere) & where


def differences(first: Number, second: Number, among: Deals) -> dict[int, int]:
    """In how many of these deals `first - second` has each value."""
    # Turning over the digits of a number subtracts it from the highest that they can hold.
    groups = {1 - 2 ** len(second): among} if among else {}
    for place, digit in enumerate(total([first, [among & ~each for each in second]])):
        for value, deals in list(groups.items()):
            if ones := deals & digit:
                groups[value + 2**place] = ones
                groups[value] ^= ones
                if not groups[value]:
                    del groups[value]
    return {value: deals.bit_count() for value, deals in groups.items()}


SAMPLES = 20_000
MARGIN = 0.01
"""What is promised. At worst a share is off by 1.96 × √(0.25 / 20,000) = 0.7 points, 19 times in 20."""

Where = dict[Card, Deals]
"""For each card but the jokers, the deals in which it is in some place."""


class Holding(NamedTuple):
    cards: Where
    jokers: Number


class Spread(NamedTuple):
    side: Side
    cards: Where
    jokers: Number
    colours: dict[str, Deals]
    """Where all the cards are of each colour."""


def deal(seed: bytes, deck_size: int, samples: int) -> list[list[Deals]]:
    """For each of two hands, and each place in the deck: the deals in which the hand has that card."""
    everywhere, coins = 2**samples - 1, _coins(seed, samples)
    hands, in_deck = [[0] * deck_size, [0] * deck_size], [everywhere] * deck_size
    for hand in hands * HAND_SIZE:
        waiting = everywhere
        while waiting:  # A deal that picks a card which is gone, or a place past the deck, picks again.
            picks = [waiting]
            while len(picks) < deck_size:
                coin = next(coins)
                heads = [each & coin for each in picks]
                picks = heads + [each ^ head for each, head in zip(picks, heads, strict=True)]
            for place in range(deck_size):
                if taken := picks[place] & in_deck[place]:
                    hand[place] |= taken
                    in_deck[place] ^= taken
                    waiting ^= taken
    return hands


def _coins(seed: bytes, samples: int) -> Iterator[Deals]:
    for toss in count():
        yield int.from_bytes(hashlib.shake_128(seed + b"toss %d" % toss).digest(-(-samples // 8)))


class Sample:
    """Deals of two hands, which can be played on any terms."""

    def __init__(self, rules: PressureRules, seed: bytes, samples: int = SAMPLES) -> None:
        self.rules, self.everywhere = rules, 2**samples - 1
        self.points = {card: rules.points(card) for card in full_deck()}
        self.colours = {card: rules.colour_of(card) for card in full_deck()}
        self.stand_ins, self.targets = stand_in_order(rules), target_order(rules)
        self._lay = cache(self._lay_anew)
        self.hands = [
            Holding(
                {card: held[rules.cards.index(card)] if card in rules.cards else 0 for card in full_deck()},
                how_many(deals for card, deals in zip(rules.cards, held, strict=True) if card == JOKER),
            )
            for held in deal(seed, len(rules.cards), samples)
        ]

    def margins(self, active: Side, passive: Side) -> Counter[Margin]:
        return self._effects(self._lay(ACTIVE, active), self._lay(PASSIVE, passive))

    def _lay_anew(self, number: int, side: Side) -> Spread:
        """What `auto` lays for the active or the passive side."""
        cards, jokers = self.hands[number]
        groups = {
            colour: {card: deals for card, deals in cards.items() if self.colours[card] == colour}
            for colour in dict.fromkeys(self.colours.values())
        }
        points = {colour: self._sum(group) for colour, group in groups.items()}
        merits = {colour: self._merit(group, points[colour]) for colour, group in groups.items()}
        most = worth(spare_points(side), self.everywhere)
        alone = {}
        for colour in groups:
            others = [other for other in groups if other != colour]
            too_much_left_out = exceeds([total(points[other] for other in others)], [most])
            outdone = any_of(exceeds(merits[other], merits[colour]) for other in others)
            alone[colour] = self.everywhere ^ (too_much_left_out | outdone)
        whole = self.everywhere ^ any_of(alone.values())
        shown = {colour: whole | deals for colour, deals in alone.items()}
        return Spread(side, {card: deals & shown[self.colours[card]] for card, deals in cards.items()}, jokers, alone)

    def _merit(self, group: Where, points: Number) -> list[Number]:
        """Any cards at all, then more points, fewer cards, higher cards and the earlier suit."""
        size = [*how_many(group.values()), 0, 0, 0][: HAND_SIZE.bit_length()]
        fewer = [self.everywhere ^ digit for digit in size]
        ranks = [how_many(group.get(rank + suit, 0) for suit in SUITS) for rank in reversed(RANKS)]
        suits = [[any_of(group.get(rank + suit, 0) for rank in RANKS)] for suit in SUITS]
        return [[any_of(group.values())], points, fewer, *ranks, *suits]

    def _effects(self, active: Spread, passive: Spread) -> Counter[Margin]:
        """The number of deals that give each effect."""
        sides = (active, passive)
        spare = {card: self.everywhere ^ active.cards[card] ^ passive.cards[card] for card in active.cards}
        totals, cleared = [], []
        for laid, rival, left in zip(sides, reversed(sides), self._beating(active, passive), strict=True):
            stand_ins, has_bonus = self._stand_ins(laid, spare)
            spare = {card: deals ^ stand_ins[card] if card in stand_ins else deals for card, deals in spare.items()}
            cleared.append(self.everywhere ^ any_of([*left.values(), *laid.jokers]))
            if rival.side.destiny:
                has_bonus &= ~cleared[-1]
            totals.append(total([self._sum(left), self._sum(stand_ins), worth(laid.side.bonus, has_bonus)]))
        effects: Counter[Margin] = Counter()
        extra = active.side.extra_points - passive.side.extra_points
        for ours, theirs in product((False, True), repeat=2):
            among = self.everywhere & (cleared[0] if ours else ~cleared[0]) & (cleared[1] if theirs else ~cleared[1])
            for lead, deals in differences(totals[0], totals[1], among).items():
                effects[lead + extra, ours, theirs] = deals
        return effects

    def _sum(self, cards: Where) -> Number:
        return total(worth(self.points[card], deals) for card, deals in cards.items())

    def _beating(self, active: Spread, passive: Spread) -> tuple[Where, Where]:
        """The cards that remain to each side."""
        ours, theirs = active.cards, passive.cards
        for wave in waves(self.rules):
            ours, theirs = (
                self._survivors(ours, _beaters(theirs, passive.jokers, wave)),
                self._survivors(theirs, _beaters(ours, active.jokers, wave)),
            )
        return ours, theirs

    def _survivors(self, cards: Where, beaters: dict[int, Number]) -> Where:
        """A card can be beaten too if, at each level up to its own, a beater above that level is still free."""
        free = [total(beaters[each] for each in beaters if each > level) for level in range(JACK - 1, ACE + 1)]
        left = dict(cards)
        for card in self.targets:
            levels = range(max(rank_of(card) - JACK + 2, 1))
            beaten = left[card]
            for level in levels:
                beaten &= any_of(free[level])
            if beaten:
                left[card] ^= beaten
                for level in levels:
                    free[level] = one_less(free[level], beaten)
        return left

    def _stand_ins(self, laid: Spread, spare: Where) -> tuple[Where, Deals]:
        """What the jokers stand for, and where the bonus counts."""
        highest = self._best_cards(spare, laid.jokers)
        if laid.side.any_colour:
            return highest, self.everywhere
        one_colour = any_of(laid.colours.values())
        of_the_colour = {card: deals & laid.colours[self.colours[card]] for card, deals in spare.items()}
        matching = self._best_cards(of_the_colour, [digit & one_colour for digit in laid.jokers])
        with_bonus = total([self._sum(matching), worth(laid.side.bonus, one_colour)])
        match = one_colour & exceeds([with_bonus, *_suits(matching)], [self._sum(highest), *_suits(highest)])
        return {card: choose(match, matching.get(card, 0), highest.get(card, 0)) for card in highest | matching}, match

    def _best_cards(self, spare: Where, wanted: Number) -> Where:
        chosen = {}
        for card in self.stand_ins:
            if not (waiting := any_of(wanted)):
                break
            chosen[card] = spare[card] & waiting
            wanted = one_less(wanted, chosen[card])
        return chosen


def _beaters(cards: Where, jokers: Number, strengths: range) -> dict[int, Number]:
    return {
        strength: jokers
        if strength == JOKER_STRENGTH
        else how_many(cards[RANKS[strength - 2] + suit] for suit in SUITS)
        for strength in strengths
    }


def _suits(cards: Where) -> list[Number]:
    return [how_many(deals for card, deals in cards.items() if card.endswith(suit)) for suit in SUITS]
