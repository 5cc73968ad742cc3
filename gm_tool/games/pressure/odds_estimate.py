"""Estimates for two unknown hands, from deals that a seed fixes."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby, islice, product

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.core.playing_cards import JOKER
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.odds_judge import (
    Extras,
    Lay,
    Margin,
    QuickJudge,
    judge_for,
    most_left_out,
    suit_place,
    with_terms,
)
from gm_tool.games.pressure.rules import PressureRules

SAMPLES = 10_000
"""At worst a share of these is off by 1.96 × √(0.25 / 10,000) = 0.98 points, 19 times in 20."""
MARGIN = 0.01
_BYTES_PER_DEAL = 18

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

    def __init__(self, judge: QuickJudge, deck: Cards) -> None:
        self.joker = judge.codes[JOKER]
        self.every_colour = (judge.deck,)
        self.cards = [
            (judge.codes[card], 0, 0) if card == JOKER else (judge.codes[card], judge.bits[card], judge.colour_of[card])
            for card in deck
        ]
        self.suits = [judge.set_of(c for c in judge.bits if suit_place(c) == place) for place in range(4)]

    def lay(self, hand: Sequence[int], limit: int, any_colour: bool = False) -> Lay:
        """`limit` is the side's `most_left_out`."""
        codes: dict[int, int] = {}
        whole = held = jokers = 0
        for place in hand:
            code, bit, colour = self.cards[place]
            if bit:
                codes[colour] = codes.get(colour, 0) + code
                whole += code
                held |= bit
            else:
                jokers += 1
        best = max(codes.values())
        if whole - best > limit:
            return Lay(whole + jokers * self.joker, held, jokers, self.every_colour if any_colour else ())
        leading = [colour for colour, code in codes.items() if code == best]
        if len(leading) > 1:
            leading = [colour for suit in self.suits for colour in leading if held & suit & colour]
        colours = self.every_colour if any_colour else (leading[0],)
        return Lay(best + jokers * self.joker, held & leading[0], jokers, colours)


def sample_effects(contest: Contest, rules: PressureRules, seed: bytes, samples: int = SAMPLES) -> Counter[Margin]:
    """Both sides are `auto`."""
    judge, (active, passive) = judge_for(rules), contest.sides
    lay = _Layer(judge, rules.cards).lay
    active_limit, passive_limit = most_left_out(active), most_left_out(passive)
    seen: Counter[tuple[Margin, Extras]] = Counter()
    for deal in islice(deals(seed, len(rules.cards)), samples):
        ours = lay(deal[:HAND_SIZE], active_limit, active.any_colour)
        theirs = lay(deal[HAND_SIZE:], passive_limit, passive.any_colour)
        seen[judge.clash(ours.code, theirs.code), judge.extras(ours, theirs, active.bonus, passive.bonus)[0]] += 1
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
    limits = {bonus: most_left_out(Side(bonus=bonus)) for bonus in active_bonuses + passive_bonuses}
    blocks: dict[tuple[Span, Span, bool, bool], Counter[int]] = {}
    for deal in islice(deals(seed, len(rules.cards)), samples):
        our_lays = _lays_by_bonus(layer, deal[:HAND_SIZE], active_bonuses, limits)
        their_lays = _lays_by_bonus(layer, deal[HAND_SIZE:], passive_bonuses, limits)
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


def _lays_by_bonus(layer: _Layer, hand: Sequence[int], bonuses: Span, limits: dict[int, int]) -> list[tuple[Lay, Span]]:
    low, high = layer.lay(hand, limits[bonuses[0]]), layer.lay(hand, limits[bonuses[-1]])
    spans = groupby(bonuses, key=lambda bonus: low if low.code - high.code > limits[bonus] else high)
    return [(lay, tuple(span)) for lay, span in spans]


def _extras_by_bonus(
    judge: QuickJudge, ours: Lay, theirs: Lay, rows: Span, columns: Span
) -> list[tuple[Span, Span, Extras]]:
    """A joker may give up a small bonus for a higher card. If it does so nowhere or everywhere, one block will do."""
    lowest = judge.extras(ours, theirs, rows[0], columns[0])
    if not (ours.jokers or theirs.jokers) or lowest == judge.extras(ours, theirs, rows[-1], columns[-1]):
        return [(rows, columns, lowest[0])]
    return [((row,), (column,), judge.extras(ours, theirs, row, column)[0]) for row, column in product(rows, columns)]
