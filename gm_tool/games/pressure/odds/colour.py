"""The hands from which `auto` lays one colour alone, counted by the ranks of what it lays.

A *group* is all of a hand's cards of one colour. The groups are taken from the worst to the best, with a running
count of the *rests* that those so far can make: cards of other colours, light enough to be left out.
"""

from collections import Counter
from itertools import combinations, repeat

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.core.playing_cards import SUITS, suit_place
from gm_tool.games.pressure.odds.quick_judge import ONE_POINT, QuickJudge, Ways, points_of
from gm_tool.games.pressure.odds.whole import Hands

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
