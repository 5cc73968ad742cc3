"""Estimates for two unknown hands, from deals that a seed fixes."""

import hashlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice, product

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.core.playing_cards import JOKER, SUITS
from gm_tool.games.pressure.contest import Contest
from gm_tool.games.pressure.odds_judge import (
    ONE_POINT,
    Extras,
    Lay,
    Margin,
    QuickJudge,
    judge_for,
    points_of,
    spare_points,
    with_terms,
)
from gm_tool.games.pressure.rules import PressureRules

SAMPLES = 10_000
"""At worst a share of these is off by 1.96 × √(0.25 / 10,000) = 0.98 points, 19 times in 20."""
MARGIN = 0.01
_BYTES_PER_DEAL = 13
_JOKERS = len(SUITS)
"""Their pile comes after the colours'."""

Span = tuple[int, ...]
"""Neighbouring bonuses of a table."""


def deals(seed: bytes, deck_size: int) -> Iterator[list[int]]:
    """Two hands at a time, as ten different places in the deck. Each deal is independent of the others."""
    places = bytes(byte % deck_size for byte in range(256))
    unfair = bytes(range(256 - 256 % deck_size, 256))
    for block in count():
        stream = hashlib.shake_256(seed + b"block %d" % block).digest(2**15).translate(places, unfair)
        for start in range(0, len(stream), _BYTES_PER_DEAL):
            drawn = [*dict.fromkeys(stream[start : start + _BYTES_PER_DEAL])]
            if len(drawn) >= 2 * HAND_SIZE:
                yield drawn[: 2 * HAND_SIZE]


class _Layer:
    """`auto`, for hands given as places in a deck."""

    def __init__(self, judge: QuickJudge, deck: Cards, any_colour: bool = False) -> None:
        self.judge = judge
        piles = {card: judge.colours.index(colour) for card, colour in judge.colour_of.items()}
        self.cards = [(judge.codes[card], piles.get(card, _JOKERS), judge.set_of([card])) for card in deck]
        self.joker = judge.codes[JOKER]
        self.if_mixed = (judge.deck,) if any_colour else ()

    def lay(self, hand: Sequence[int], spare: int) -> Lay:
        """`spare` is the side's `spare_points`."""
        piles, held, cards = [0, 0, 0, 0, 0], 0, self.cards
        for place in hand:
            code, pile, bit = cards[place]
            piles[pile] += code
            held |= bit
        jokers = piles.pop()
        # An empty pile is no choice, though its code is above that of cards worth nothing.
        whole, best = sum(piles), max(piles) or max(filter(None, piles))
        if whole - best > spare * ONE_POINT:
            return Lay(whole + jokers, held, jokers // self.joker, self.if_mixed)
        colour = self.judge.colours[piles.index(best)] if piles.count(best) == 1 else self._tie(piles, best, held)
        return Lay(best + jokers, held & colour, jokers // self.joker, self.if_mixed or (colour,))

    def _tie(self, piles: list[int], best: int, held: int) -> int:
        equals = [colour for colour, code in zip(self.judge.colours, piles, strict=False) if code == best]
        return next(colour for suit in self.judge.suit_sets for colour in equals if held & suit & colour)


def sample_effects(contest: Contest, rules: PressureRules, seed: bytes, samples: int = SAMPLES) -> Counter[Margin]:
    """Both sides are `auto`."""
    judge, (active, passive) = judge_for(rules), contest.sides
    our_lay, their_lay = (_Layer(judge, rules.cards, side.any_colour).lay for side in contest.sides)
    our_spare, their_spare = map(spare_points, contest.sides)

    def judged(deal: list[int]) -> tuple[Margin, Extras]:
        ours, theirs = our_lay(deal[:HAND_SIZE], our_spare), their_lay(deal[HAND_SIZE:], their_spare)
        return judge.clash(ours.code, theirs.code), judge.extras(ours, theirs, active.bonus, passive.bonus)[0]

    seen = Counter(map(judged, islice(deals(seed, len(rules.cards)), samples)))
    effects: Counter[Margin] = Counter()
    for (margin, extras), times in seen.items():
        effects[with_terms(margin, extras, contest)] += times
    return effects


def sample_table(
    active_bonuses: Span, passive_bonuses: Span, rules: PressureRules, seed: bytes, samples: int = SAMPLES
) -> dict[tuple[int, int], Counter[int]]:
    """The effects for every pair of bonuses, which rise in each list, over the same deals.

    A hand is laid in one way up to some bonus, and in another from there on, so a deal is judged once for a
    whole block of the table.
    """
    judge = judge_for(rules)
    layer = _Layer(judge, rules.cards)
    blocks: dict[tuple[Span, Span, bool, bool], Counter[int]] = {}
    for deal in islice(deals(seed, len(rules.cards)), samples):
        our_lays = _lays_by_bonus(layer, deal[:HAND_SIZE], active_bonuses)
        their_lays = _lays_by_bonus(layer, deal[HAND_SIZE:], passive_bonuses)
        for (ours, rows), (theirs, columns) in product(our_lays, their_lays):
            points = judge.clash(ours.code, theirs.code)[0]
            for some_rows, some_columns, extras in _extras_by_bonus(judge, ours, theirs, rows, columns):
                key = (some_rows, some_columns, extras.active_bonus, extras.passive_bonus)
                if key not in blocks:
                    blocks[key] = Counter()
                blocks[key][points + extras.points] += 1
    table: dict[tuple[int, int], Counter[int]] = {cell: Counter() for cell in product(active_bonuses, passive_bonuses)}
    for (rows, columns, active_counts, passive_counts), margins in blocks.items():
        for row, column in product(rows, columns):
            effects, lead = table[row, column], row * active_counts - column * passive_counts
            for points, times in margins.items():
                effects[points + lead] += times
    return table


def _lays_by_bonus(layer: _Layer, hand: Sequence[int], bonuses: Span) -> list[tuple[Lay, Span]]:
    low, high = layer.lay(hand, bonuses[0]), layer.lay(hand, bonuses[-1])
    if low == high:
        return [(low, bonuses)]
    turn = bisect_left(bonuses, points_of(low.code - high.code))
    return [(low, bonuses[:turn]), (high, bonuses[turn:])]


def _extras_by_bonus(
    judge: QuickJudge, ours: Lay, theirs: Lay, rows: Span, columns: Span
) -> list[tuple[Span, Span, Extras]]:
    """A joker may give up a small bonus for a higher card. If it does so nowhere or everywhere, one block will do."""
    lowest = judge.extras(ours, theirs, rows[0], columns[0])
    if not (ours.jokers or theirs.jokers) or lowest == judge.extras(ours, theirs, rows[-1], columns[-1]):
        return [(rows, columns, lowest[0])]
    return [((row,), (column,), judge.extras(ours, theirs, row, column)[0]) for row, column in product(rows, columns)]
