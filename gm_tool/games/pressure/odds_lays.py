"""How many of the hands that `auto` may hold lead to each lay, without going through the hands.

`auto` lays either its best colour or everything. So the groups of one colour are taken from the worst to the best,
while a running count is kept of the other cards that could be left out beside each. The hands that no group claims
in this way are those laid whole.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from gm_tool.core.cards import Cards
from gm_tool.core.playing_cards import SUITS
from gm_tool.games.pressure.odds_judge import QuickJudge, suit_place

Ways = dict[int, int]
"""From a code to the number of sets of cards that have it."""
Merit = tuple[int, int]
"""What `auto` compares colours by: their code, then minus the place of their first suit."""


class Hands(NamedTuple):
    """Every set made of the `held` cards and `drawn` more from the `pool`. There is no joker among them."""

    held: Cards
    pool: Cards
    drawn: int


class _Group(NamedTuple):
    merit: Merit
    colour: int
    drawn: int
    ways: int


class LayCounter:
    """For one question. `limit` is the side's `most_left_out`."""

    def __init__(self, judge: QuickJudge, limit: int) -> None:
        self.judge, self.limit = judge, limit
        self._sweeps: dict[Hands, tuple[dict[Merit, int], Ways]] = {}
        self._groups: dict[Hands, list[_Group]] = {}

    def laid_whole(self, hands: Hands) -> Ways:
        """Those that are of several colours, and laid whole."""
        return self._sweep(hands)[1]

    def laid_as_colour(self, groups: Hands, hands: Hands) -> Ways:
        """The `hands` from which one of these groups is laid. They are of one colour, and may draw fewer cards."""
        completions = self._sweep(hands)[0]
        lays: Ways = defaultdict(int)
        for merit, _colour, _drawn, ways in self._groups_of(groups):
            if completed := completions.get(merit):
                lays[merit[0]] += ways * completed
        return lays

    def _sweep(self, hands: Hands) -> tuple[dict[Merit, int], Ways]:
        """The ways to complete each group so that it is laid, and the hands that are laid whole."""
        if hands not in self._sweeps:
            completions, whole = {}, self._subsets(hands)
            for (merit, _colour, _drawn, ways), rests in self._leaders(hands):
                completions[merit] = sum(rests.values())
                code = merit[0]
                for rest, rest_ways in rests.items():
                    whole[code + rest] -= ways * rest_ways
            self._sweeps[hands] = completions, {code: ways for code, ways in whole.items() if ways}
        return self._sweeps[hands]

    def _leaders(self, hands: Hands) -> Iterator[tuple[_Group, Ways]]:
        """Each group, with the cards of other colours that make up a hand from which it is laid."""
        judge, limit = self.judge, self.limit
        groups = sorted(group for colour in judge.colours for group in self._groups_of(self.within(hands, colour)))
        held = judge.set_of(hands.held)
        # By a set of colours, then by the cards drawn: what the groups so far can make of those colours.
        rests: dict[int, list[Ways]] = {
            colours: [defaultdict(int, {} if drawn or held & colours else {0: 1}) for drawn in range(hands.drawn + 1)]
            for count in range(len(judge.colours))
            for colours in map(sum, combinations(judge.colours, count))
        }
        # A rest is needed only if it leaves room for a group that is still to come.
        rooms, smallest = [], hands.drawn + 1
        for group in reversed(groups):
            rooms.append(hands.drawn - smallest)
            smallest = min(smallest, group.drawn)
        for group, room in zip(groups, reversed(rooms), strict=True):
            (code, _suit), colour, drawn, ways = group
            yield group, rests[judge.deck ^ colour][hands.drawn - drawn]
            if drawn > room or code > limit:
                continue
            for colours, made in rests.items():
                for others in range(room - drawn + 1) if colours & colour else ():
                    longer = made[others + drawn]
                    for rest, rest_ways in rests[colours ^ colour][others].items():
                        if code + rest <= limit:
                            longer[code + rest] += ways * rest_ways

    def within(self, hands: Hands, colour: int) -> Hands:
        held, pool = (tuple(c for c in cards if self.judge.colour_of[c] == colour) for cards in hands[:2])
        return Hands(held, pool, hands.drawn)

    def _groups_of(self, hands: Hands) -> list[_Group]:
        """For cards of one colour: every group but the empty one, with up to `drawn` cards from the pool."""
        if hands not in self._groups:
            start = self.judge.code_of(hands.held)
            first_held = min(map(suit_place, hands.held), default=len(SUITS))
            found = defaultdict(int, {((start, -first_held), 0): 1} if hands.held else {})
            layers: list[Ways] = [defaultdict(int, {} if drawn else {start: 1}) for drawn in range(hands.drawn + 1)]
            # From the last suit to the first, so that the card just added has the group's first suit.
            for card in sorted(hands.pool, key=suit_place, reverse=True):
                added, suit = self.judge.codes[card], -min(first_held, suit_place(card))
                for drawn in range(hands.drawn, 0, -1):
                    for code, ways in layers[drawn - 1].items():
                        layers[drawn][code + added] += ways
                        found[(code + added, suit), drawn] += ways
            colour = next((self.judge.colour_of[card] for card in hands.held + hands.pool), 0)
            self._groups[hands] = [_Group(merit, colour, drawn, ways) for (merit, drawn), ways in found.items()]
        return self._groups[hands]

    def _subsets(self, hands: Hands) -> Ways:
        layers: list[Ways] = [defaultdict(int) for _ in range(hands.drawn + 1)]
        layers[0][self.judge.code_of(hands.held)] = 1
        for card in hands.pool:
            added = self.judge.codes[card]
            for drawn in range(hands.drawn, 0, -1):
                longer = layers[drawn]
                for code, ways in layers[drawn - 1].items():
                    longer[code + added] += ways
        return layers[-1]
