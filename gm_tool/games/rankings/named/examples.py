"""Finding cards that make a named hand: to show it on the sheet, and to prove that it can be made."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.games.rankings.named.judge import NamedHandsJudge
from gm_tool.games.rankings.named.patterns import Group, Pattern

MOST_TRIES = 60_000
"""For all of a game's named hands. Each stands for about ten microseconds of work."""


class SearchTooLong(Exception):
    """No example was found, but there may be one."""


class Search:
    """It builds what the pattern asks for, adds other cards, and asks the real judge."""

    def __init__(self, ranking: NamedHandsJudge, pattern: Pattern) -> None:
        self._ranking, self._deck, self._pattern = ranking, ranking.deck, pattern
        self._tries = MOST_TRIES // max(len(ranking.patterns), 3)
        layout = ranking.layout
        self._sizes = range(max(layout.fewest + layout.board, pattern.hand.size), layout.most + layout.board + 1)
        self._dice = layout.dice[0] if layout.dice else None
        self.taken_by: Pattern | None = None
        """A better hand that took cards which would have made this one."""

    def example(self) -> Cards | None:
        """One of the smallest, or None if there is none."""
        for size in self._sizes:
            cost = size * (len(self._ranking.patterns) + self._ranking.spread(size)) // 20
            for pool in self._pools():
                for core in self._cores(pool, size):
                    self._spend(len(pool) // 20)
                    for cards in self._filled(core, self._by_points(without(pool, core)), size):
                        self._spend(cost)
                        if self._makes_it(cards):
                            return cards
        return None

    def _spend(self, tries: int = 1) -> None:
        self._tries -= tries
        if self._tries < 0:
            raise SearchTooLong

    def _makes_it(self, cards: Cards) -> bool:
        pattern = self._pattern
        made = self._ranking.pattern_of(cards, self._dice)
        if made is not pattern and self._ranking.fits(pattern, cards):
            self.taken_by = made
        return made is pattern

    def _pools(self) -> list[Cards]:
        cards = self._deck.cards
        if not self._pattern.hand.same_suit:
            return [cards]
        return [
            tuple(card for card in cards if self._ranking.fits_suit(card, suit.letter)) for suit in self._deck.suits
        ]

    def _cores(self, pool: Cards, size: int) -> Iterator[Cards]:
        """The cards that the pattern itself asks for, in every way that fits this size."""
        pattern = self._pattern
        if pattern.exactly:
            ways = [way for way in pattern.exactly if len(way) == size]
        elif max(sum(pattern.sets), pattern.hand.run) > size:
            ways = []
        else:
            ways = [self._merged(held, built) for held in pattern.holds or [()] for built in self._built(pool)]
        for way in ways:
            core = self._deck.pick(way, pool)
            if len(core) <= size and not without(core, pool):
                yield core
                yield from self._in_other_suits(core, way, pool)

    def _in_other_suits(self, core: Cards, way: Cards, pool: Cards) -> Iterator[Cards]:
        """The first cards that come to hand are all of one suit, which may make a better hand than the one sought."""
        if not self._deck.needs_suits:
            return
        named = tuple(card for card in way if not self._deck.lacks_suit(card))
        free, rank_of = without(pool, named), self._deck.rank_of
        choices = [
            dict.fromkeys(combinations([card for card in free if rank_of(card) == rank], count))
            for rank, count in Counter(without(way, named)).items()
        ]
        for parts in product(*choices):
            self._spend()
            if without(cards := sum(parts, named), core):
                yield cards

    def _merged(self, held: Cards, built: Cards) -> Cards:
        """One card may serve both."""
        return held + without(built, map(self._deck.rank_of, held))

    def _built(self, pool: Cards) -> Iterator[Cards]:
        """Bare ranks that make its sets, or else its run."""
        pattern, groups = self._pattern, defaultdict[Group, list[str]](list)
        for card in pool:
            if self._deck.place_of(card):
                groups[pattern.group_of(card)].append(self._deck.rank_of(card))
        if pattern.sets:
            large = [group for group, ranks in groups.items() if len(ranks) >= pattern.sets[-1]]
            is_possible = any(len(ranks) >= pattern.sets[0] for ranks in groups.values())
            chosen = permutations(large, len(pattern.sets)) if is_possible else ()
            shapes = (list(zip(each, pattern.sets, strict=True)) for each in chosen)
        else:
            starts = groups if pattern.hand.run else [(0, False)]
            shapes = ([((place + step, minus), 1) for step in range(pattern.hand.run)] for place, minus in list(starts))
        for shape in shapes:
            for parts in product(*(_choices(groups.get(group, []), count) for group, count in shape)):
                self._spend()
                yield sum(parts, ())

    def _by_points(self, cards: Cards) -> list[Card]:
        return sorted(cards, key=lambda card: (self._ranking.first_points(card), self._deck.rank_of(card)))

    def _filled(self, cards: Cards, pool: Sequence[Card], size: int) -> Iterator[Cards]:
        self._spend()
        lacking = size - len(cards)
        if not lacking:
            yield cards
        elif len(pool) >= lacking and self._can_reach(cards, pool, lacking):
            self._spend(len(pool) // 20)
            tried = set()
            for place, card in enumerate(pool):
                kind = card if self._deck.needs_suits else self._deck.rank_of(card)
                if kind not in tried and (lacking > 1 or self._can_reach(cards, [card], 1)):
                    tried.add(kind)
                    yield from self._filled((*cards, card), pool[place + 1 :], size)

    def _can_reach(self, cards: Cards, pool: Sequence[Card], lacking: int) -> bool:
        points = self._ranking.plain_points
        if not points or not self._pattern.totals:
            return True
        value = points.__getitem__
        total = sum(map(value, cards))
        least, most = total + sum(map(value, pool[:lacking])), total + sum(map(value, pool[-lacking:]))
        return any(least <= wanted <= most for wanted in self._pattern.totals)


def _choices(ranks: list[str], count: int) -> list[Cards]:
    """The different ways to take this many of a group, which holds one rank or that rank with either sign."""
    ordered = sorted(ranks)
    return list(dict.fromkeys(tuple(ordered[start : start + count]) for start in range(len(ordered) - count + 1)))
