"""Exact effects of known cards against every hand that `auto` may hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, groupby, product, repeat
from math import comb
from operator import and_, or_
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.playing_cards import JOKER, SUITS, naturals, rank_of, suit_place
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest
from gm_tool.games.pressure.odds.quick_judge import (
    ONE_POINT,
    Extras,
    Lay,
    QuickJudge,
    Ways,
    judge_for,
    points_of,
    spare_points,
    with_terms,
)
from gm_tool.games.pressure.odds.support import Margin
from gm_tool.games.pressure.rules import PressureRules

# Each choice of ranks is looked at once. The ways to give its cards suits, 4⁵ at most, are the bits of one integer,
# so `&` strikes out those that the deck lacks and those in which one colour would be laid alone.


# The points of all the subsets of a hand are added at once, each in its own field of one integer.
_SUBSET_FIELD = 16
_GUARD = 1 << (_SUBSET_FIELD - 1)


class Hands(NamedTuple):
    """Every set made of the `held` cards and `drawn` more from the `pool`, which is in order of rank. No jokers."""

    held: Cards
    pool: Cards
    drawn: int


_Partial = tuple[int, int, int]
"""Ranks for some of a hand's places: their code, the points of every subset, and the suitings that the deck allows."""


def laid_whole(hands: Hands, spare_points: int, judge: QuickJudge) -> Ways:
    """`spare_points` is the most that `auto` leaves out in order to lay one colour."""
    size = len(hands.held) + hands.drawn
    # A field keeps its guard bit if that subset is light enough to be left out.
    ones = sum(1 << _SUBSET_FIELD * subset for subset in range(2**size))
    guards, ceilings = ones * _GUARD, ones * (_GUARD + min(spare_points, _GUARD - 1))
    one_colour_without = [
        (_GUARD << _SUBSET_FIELD * subset, suitings)
        for subset, suitings in enumerate(_one_colour_without(size, judge.suits_by_colour))
    ]
    mixed: dict[int, int] = {}
    lays: Ways = {}
    for code, sums, suitings in _every_choice_of_ranks(hands, judge):
        light = (ceilings - sums) & guards
        if light not in mixed:
            mixed[light] = ~reduce(or_, (each for guard, each in one_colour_without if light & guard))
        if ways := (suitings & mixed[light]).bit_count():
            lays[code] = ways
    return lays


def _every_choice_of_ranks(hands: Hands, judge: QuickJudge) -> list[_Partial]:
    size = len(hands.held) + hands.drawn
    by_size: list[list[_Partial]] = [[] for _ in range(size + 1)]
    by_size[0].append((0, 0, 2 ** len(SUITS) ** size - 1))

    def extend(filled: int, code: int, suits: tuple[int, ...], copies: int) -> None:
        """Put cards of one rank into the next places."""
        new_code, new_suitings = code * copies, _suitings_of(suits, copies, filled, size)
        new_sums = points_of(code) * sum(_subsets_having(size)[filled : filled + copies])
        by_size[filled + copies] += [
            (code + new_code, sums + new_sums, suitings & new_suitings) for code, sums, suitings in by_size[filled]
        ]

    for filled, card in enumerate(hands.held):
        extend(filled, judge.codes[card], (suit_place(card),), 1)
    for code, same_rank in groupby(hands.pool, key=judge.codes.__getitem__):
        suits = tuple(map(suit_place, same_rank))
        for filled in reversed(range(len(hands.held), size)):
            for copies in range(1, min(len(suits), size - filled) + 1):
                extend(filled, code, suits, copies)
    return by_size[size]


@cache
def _suitings_of(suits: tuple[int, ...], copies: int, start: int, size: int) -> int:
    """Those in which this many places, from `start` on, have different ones of these suits, in their order."""
    having = _suitings_having(size)
    choices = combinations(suits, copies)
    return sum(reduce(and_, (having[place][suit] for place, suit in enumerate(each, start))) for each in choices)


@cache
def _subsets_having(size: int) -> list[int]:
    """For each place: a 1 in the field of every subset that it is in."""
    return [
        sum(1 << _SUBSET_FIELD * subset for subset in range(2**size) if subset >> place & 1) for place in range(size)
    ]


@cache
def _suitings_having(size: int) -> list[list[int]]:
    """By place and suit."""
    having = [[0] * len(SUITS) for _ in range(size)]
    for number, suits in enumerate(product(range(len(SUITS)), repeat=size)):
        for place, suit in enumerate(suits):
            having[place][suit] |= 1 << number
    return having


@cache
def _one_colour_without(size: int, colours: tuple[tuple[int, ...], ...]) -> list[int]:
    """For each subset but the whole: the suitings in which all the other places are of one colour."""
    coloured = [[sum(place[suit] for suit in suits) for place in _suitings_having(size)] for suits in colours]
    return [
        sum(reduce(and_, (each for n, each in enumerate(places) if not left_out >> n & 1)) for places in coloured)
        for left_out in range(2**size - 1)
    ]


# A *group* is all of a hand's cards of one colour. The groups are taken from the worst to the best, with a running
# count of the *rests* that those so far can make: cards of other colours, light enough to be left out.


# Rests are counted by their points, each total in its own field of one integer, so adding points is a shift.
_FIELD = 20
_FULL_FIELD = 2**_FIELD - 1

Completions = dict[int, Ways]
"""By a group's first suit and its code: the number of rests beside which it is laid."""


def of_colour(cards: Cards, colour: int, judge: QuickJudge) -> Cards:
    return tuple(card for card in cards if judge.bits[card] & colour)


def groups_in(hands: Hands, judge: QuickJudge) -> list[tuple[int, int, Ways]]:
    """For cards of one colour: the groups with up to `drawn` from the pool, by their first suit and their size."""
    found: list[tuple[int, int, Ways]] = []
    start = judge.code_of(hands.held)
    first_held = min(map(suit_place, hands.held), default=len(SUITS))
    for suit in sorted({min(suit_place(card), first_held) for card in hands.held + hands.pool}):
        codes = [judge.codes[card] for card in hands.pool if suit_place(card) >= suit]
        later = [judge.codes[card] for card in hands.pool if suit_place(card) > suit]
        for drawn in range(hands.drawn + 1):
            groups = Counter(map(sum, combinations(codes, drawn), repeat(start)))
            if suit != first_held and drawn <= len(later):
                groups -= Counter(map(sum, combinations(later, drawn), repeat(start)))
            found.append((suit, len(hands.held) + drawn, groups))
    return found


def completions(pool: Cards, size: int, spare_points: int, judge: QuickJudge) -> Completions:
    """For hands of `size` cards from the pool. `spare_points` is the most that `auto` leaves out."""
    groups = sorted(
        (code, -suit, colour, cards, ways)
        for colour in judge.colours
        for suit, cards, codes in groups_in(Hands((), of_colour(pool, colour, judge), size - 1), judge)
        for code, ways in codes.items()
    )
    spare_points = min(spare_points, HAND_SIZE * points_of(max(judge.codes.values())))
    light = 2 ** (_FIELD * (spare_points + 1)) - 1
    sets = [sum(some) for count in range(len(judge.colours)) for some in combinations(judge.colours, count)]
    rests = {colours: [1] + [0] * size for colours in sets}  # By the colours that they may have, then by size.
    growing = {each: [(rests[some], rests[some ^ each]) for some in sets if some & each] for each in judge.colours}
    # A rest is of use only while a group that leaves room for it is still to come.
    last = {cards: code for code, _suit, _colour, cards, _ways in groups}
    useful = [(rest, max(ends)) for rest in range(size) if (ends := [last[n] for n in last if n + rest <= size])]
    found: Completions = {suit: {} for suit in range(len(SUITS))}
    for code, suit, colour, cards, ways in groups:
        # The remainder is the sum of the fields.
        found[-suit][code] = rests[judge.deck ^ colour][size - cards] % _FULL_FIELD
        if code <= spare_points * ONE_POINT:
            shift = _FIELD * points_of(code)
            for rest, until in useful[cards:]:
                for longer, shorter in growing[colour] if code <= until else ():
                    longer[rest] += (shorter[rest - cards] * ways << shift) & light
    return found


_Remains = dict[int, dict[int | None, int]]
"""Hands by their lay's own reach, then by the points that the beating leaves of it, or None if it leaves no card."""


class _Case(NamedTuple):
    """Some of the lays: whole hands, or groups of one colour."""

    laid: Hands
    jokers: int
    is_whole: bool


class UnknownHand:
    """The `auto` side of a contest, with five of the `unseen` cards. It shares its work between the rival's lays."""

    def __init__(self, contest: Contest, rules: PressureRules, unseen: Cards) -> None:
        self.number = ACTIVE if contest.sides[ACTIVE].auto else PASSIVE
        self.side = contest.sides[self.number]
        self.judge = judge_for(rules)
        self.pool, self.jokers = tuple(sorted(naturals(unseen), key=rank_of)), unseen.count(JOKER)
        self._completions = [
            completions(self.pool, HAND_SIZE - jokers, spare_points(self.side), self.judge)
            for jokers in range(self.jokers + 1)
        ]
        self._counted: dict[_Case, list[tuple[int, int]]] = {}
        self._merged: dict[tuple[_Case, ...], Ways] = {}
        self._beaten: dict[tuple[tuple[_Case, ...], int], _Remains] = {}

    def effects(self, contest: Contest) -> Counter[Margin]:
        """The number of hands that give each effect. The rival's cards must have their suits."""
        rival = self.judge.lay_of(contest.sides[1 - self.number])
        effects: Counter[Margin] = Counter()
        for extras, cases in self._cases_by_extras(rival, contest).items():
            for (lead, cleared, rival_cleared), ways in self._margins(tuple(cases), rival.code).items():
                margin = (lead, cleared, rival_cleared) if self.number == ACTIVE else (-lead, rival_cleared, cleared)
                effects[with_terms(margin, extras, contest)] += ways
        return effects

    def _margins(self, cases: tuple[_Case, ...], rival: int) -> dict[Margin, int]:
        """In this side's favour."""
        margins: dict[Margin, int] = defaultdict(int)
        if not self.judge.together:
            for code, ways in self._merge(cases).items():
                margins[self.judge.strongest_first(code, rival)] += ways
            return margins
        # When all cards beat at once, a side's losses depend only on the other's reach.
        key = cases, self.judge.reaches[rival]
        if key not in self._beaten:
            self._beaten[key] = self._beat(*key)
        for reach, remains in self._beaten[key].items():
            left = self.judge.survivors(rival, reach)
            rival_points, rival_cleared = points_of(left), left == 0 != rival
            for points, ways in remains.items():
                margins[(points or 0) - rival_points, points is None, rival_cleared] += ways
        return margins

    def _beat(self, cases: tuple[_Case, ...], rival_reach: int) -> _Remains:
        reaches, survivors = self.judge.reaches, self.judge.survivors
        remains: _Remains = defaultdict(lambda: defaultdict(int))
        for code, ways in self._merge(cases).items():
            left = survivors(code, rival_reach) if rival_reach else code
            remains[reaches[code]][points_of(left) if left else None] += ways
        return remains

    def _merge(self, cases: tuple[_Case, ...]) -> Ways:
        """Lays with the same ranks and extras end alike, whatever their suits."""
        if cases not in self._merged:
            lays = self._merged[cases] = defaultdict(int)
            for case in cases:
                if case not in self._counted:
                    self._counted[case] = self._count(*case)
                for code, ways in self._counted[case]:
                    lays[code] += ways
        return self._merged[cases]

    def _cases_by_extras(self, rival: Lay, contest: Contest) -> dict[Extras, list[_Case]]:
        cases = defaultdict(list)
        for jokers, colour in product(range(self.jokers + 1), (None, *self.judge.colours)):
            laid = Hands((), of_colour(self.pool, colour, self.judge) if colour else self.pool, HAND_SIZE - jokers)
            colours = (self.judge.deck,) if self.side.any_colour else (colour,) if colour else ()
            for hands, extras in self._split(laid, Lay(0, 0, jokers, colours), rival, contest):
                cases[extras].append(_Case(hands, jokers, colour is None))
        return cases

    def _count(self, laid: Hands, jokers: int, is_whole: bool) -> list[tuple[int, int]]:
        """Each code that these lays have with their jokers, and the number of hands from which it is laid."""
        added, choices = jokers * self.judge.codes[JOKER], comb(self.jokers, jokers)
        if is_whole:
            whole = laid_whole(laid, spare_points(self.side), self.judge)
            return [(code + added, ways * choices) for code, ways in whole.items()]
        return [
            (code + added, ways * choices * rests)
            for suit, size, groups in groups_in(laid, self.judge)
            for code, ways in groups.items()
            if (rests := 1 if size + jokers == HAND_SIZE else self._completions[jokers][suit][code])
        ]

    def _split(self, laid: Hands, own: Lay, rival: Lay, contest: Contest) -> Iterator[tuple[Hands, Extras]]:
        """Split these lays into cases in each of which the jokers choose the same cards.

        A choice stands unless one of the chosen cards is laid, so only those cards need cases of their own.
        """
        own = replace(own, cards=self.judge.set_of(laid.held))
        active, passive = (own, rival) if self.number == ACTIVE else (rival, own)
        extras, chosen = self.judge.extras(active, passive, *(side.bonus for side in contest.sides))
        pool = laid.pool
        for card in laid.pool if laid.drawn else ():
            if self.judge.bits[card] & chosen:
                pool = without(pool, [card])
                yield from self._split(Hands((*laid.held, card), pool, laid.drawn - 1), own, rival, contest)
        yield laid._replace(pool=pool), extras
