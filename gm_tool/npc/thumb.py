"""Rules of thumb for choosing cards. A novice plays by them, and every sampled hand is played on by them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from gm_tool.core.model.cards import HAND_SIZE, Card, Cards, without
from gm_tool.games.rankings.keys import listed
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.poker.scores import Rank
from gm_tool.games.rankings.ranking import Dice, Ranking
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.steps.keys import Choice

MOST_COMBINED = 7
"""Among more cards than this, a selection is grown one card at a time."""
_NEAR = 0.8
"""Each point away from the target leaves a total this much of its worth."""
_GOOD_LOW = 0.55
"""A low hand keeps the cards in this share of the ranks."""


class Turn(NamedTuple):
    choice: Choice
    card: Card | None = None
    """The one that is given up, or locked."""


STAND = Turn("stand")


class Heuristic:
    def __init__(self, ranking: Ranking, dice: Dice | None) -> None:
        self.ranking, self.dice = ranking, dice

    def spare(self, cards: Cards, board: Cards) -> Cards:
        """The cards that are worth changing, the least missed first."""
        raise NotImplementedError

    def wants_another(self, cards: Cards, board: Cards) -> bool:
        return True

    def least_missed(self, cards: Cards, board: Cards, count: int) -> Cards:
        spare = self.spare(cards, board)
        return (*spare, *without(cards, spare))[:count]

    def turn(self, choices: tuple[Choice, ...], loose: Cards, fixed: Cards, board: Cards, top: Card | None) -> Turn:
        cards = fixed + loose
        if "gain" in choices and self.wants_another(cards, board):
            return Turn("gain")
        spare = next((card for card in self.spare(cards, board) if card in loose), None)
        if spare and ("trade" in choices or "gain" in choices):
            return Turn("trade", spare)
        if spare and top and "swap" in choices:
            strength, swapped = self.ranking.strength, (*without(cards, [spare]), top)
            if strength(swapped, board, self.dice) > strength(cards, board, self.dice):
                return Turn("swap", spare)
        return STAND

    def selection(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Cards:
        """The best of `cards` to add to `kept`. Among equals, the fewest."""
        strength, dice = self.ranking.strength, self.dice
        choices = self._likely_selections(kept, cards, board, sizes)
        return max(choices, key=lambda chosen: strength(kept + chosen, board, dice), default=cards)

    def _likely_selections(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Iterator[Cards]:
        return self.selections(kept, cards, board, sizes)

    def selections(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Iterator[Cards]:
        if len(cards) <= MOST_COMBINED:
            yield from (chosen for size in sizes for chosen in combinations(cards, size))
            return
        grown: Cards = ()
        for size in range(min(sizes[-1], len(cards)) + 1):
            if size in sizes:
                yield grown
            longer = ((*grown, card) for card in without(cards, grown))
            grown = max(longer, key=lambda each: self.ranking.strength(kept + each, board, self.dice), default=grown)


class PokerHeuristic(Heuristic):
    def __init__(self, ranking: PokerJudge) -> None:
        super().__init__(ranking, None)
        deck, places = ranking.deck, dict(ranking.scorer.places)
        if ranking.kind == "ace-to-five" and "A" in places:
            places["A"] = 0
        self._places = {card: places.get(deck.rank_of(card)) for card in deck.spellings}
        """A joker has none."""
        self._suits = {card: deck.suit_of(card) for card in deck.spellings}
        self._made = ranking.order.index(Rank.STRAIGHT)
        ranks = sorted(places.values())
        self._good_low = ranks[int(len(ranks) * _GOOD_LOW)]

    def spare(self, cards: Cards, board: Cards) -> Cards:
        natural = [(place, card) for card in cards if (place := self._places[card]) is not None]
        if self.ranking.lowest_wins:
            return self._spare_of_low(natural)
        if len(cards + board) >= HAND_SIZE and self.ranking.strength(cards, board)[0] >= self._made:
            return ()
        places = [self._places[card] for card in cards + board]
        single = [card for place, card in sorted(natural) if places.count(place) == 1]
        if len(single) < len(cards):
            return tuple(single)
        suits = [self._suits[card] for card in cards + board]
        if suits and suits.count(long := max(suits, key=suits.count)) == HAND_SIZE - 1:
            return tuple(card for card in single if self._suits[card] != long)
        return tuple(single[:-1])

    def _spare_of_low(self, natural: list[tuple[int, Card]]) -> Cards:
        ordered = sorted(natural)
        paired = [card for at, (place, card) in enumerate(ordered) if at and ordered[at - 1][0] == place]
        high = [card for place, card in reversed(ordered) if place > self._good_low]
        return (*paired, *without(high, paired))


class TotalsHeuristic(Heuristic):
    """It only adds up, and leaves named hands to luck."""

    def __init__(self, ranking: TotalsJudge, dice: Dice | None) -> None:
        super().__init__(ranking, dice)
        self._points = {card: min(values, default=0) for card, values in ranking.points.items()}
        self._copies = Counter(self._points[card] for card in ranking.deck.cards)
        self._targets, self._busts = ranking.targets(dice), listed(ranking.key.bust)
        self._is_plain = ranking.plain_points is not None
        self._reach = max(1, *map(abs, self._copies)) * max(ranking.layout.most + ranking.layout.board, 1)
        self._worth = lru_cache(maxsize=4096)(self._worth_of)
        self._hope = lru_cache(maxsize=4096)(self._worth_with_another)

    def _worth_of(self, total: int) -> float:
        targets = self._targets
        is_over = targets and (total > max(targets) >= 0 or total < min(targets) < 0)
        if total in self._busts or (is_over and "over" in self._busts):
            return 0
        if targets:
            return _NEAR ** min(abs(total - target) for target in targets)
        return 1 + (-total if self.ranking.lowest_wins else total) / self._reach

    def _worth_with_another(self, total: int) -> float:
        return sum(self._worth(total + value) * copies for value, copies in self._copies.items()) / self._copies.total()

    def _total(self, cards: Cards) -> int:
        return sum(map(self._points.__getitem__, cards))

    def wants_another(self, cards: Cards, board: Cards) -> bool:
        total = self._total(cards + board)
        best = total if self._is_plain else self.ranking.total(cards, board, self.dice) or 0
        return self._hope(total) > max(self._worth(best), self._worth(total))

    def spare(self, cards: Cards, board: Cards) -> Cards:
        total = self._total(cards + board)
        now = self._worth(total)
        hopes = sorted([(self._hope(total - self._points[card]), card) for card in cards], reverse=True)
        return tuple(card for hope, card in hopes[:1] if hope > now)

    def least_missed(self, cards: Cards, board: Cards, count: int) -> Cards:
        sizes = range(max(len(cards) - count, 0), max(len(cards) - count, 0) + 1)
        return without(cards, self.selection((), cards, board, sizes))

    def turn(self, choices: tuple[Choice, ...], loose: Cards, fixed: Cards, board: Cards, top: Card | None) -> Turn:
        points, total = self._points, self._total(fixed + loose + board)
        best, worth = STAND, self._worth(total)
        if "gain" in choices and self._hope(total) > worth:
            best, worth = Turn("gain"), self._hope(total)
        may_trade, taken = "trade" in choices or "gain" in choices, points[top] if top and "swap" in choices else None
        for card in loose:
            left = total - points[card]
            if may_trade and self._hope(left) > worth:
                best, worth = Turn("trade", card), self._hope(left)
            if taken is not None and self._worth(left + taken) > worth:
                best, worth = Turn("swap", card), self._worth(left + taken)
        return best

    def _likely_selections(self, kept: Cards, cards: Cards, board: Cards, sizes: range) -> Iterator[Cards]:
        """Those with the best total. Bit n of a total's place says whether card n is in it."""
        if len(cards) > MOST_COMBINED or not self._is_plain:
            yield from self.selections(kept, cards, board, sizes)
            return
        totals = [self._total(kept + board)]
        for card in cards:
            value = self._points[card]
            totals += [total + value for total in totals]
        worths = list(map(self._worth, totals))
        allowed = _masks(len(cards), sizes)
        best = max(map(worths.__getitem__, allowed), default=0)
        for mask in islice((mask for mask in allowed if worths[mask] == best), MOST_COMBINED):
            yield tuple([card for place, card in enumerate(cards) if mask >> place & 1])


@lru_cache(maxsize=256)
def _masks(cards: int, sizes: range) -> list[int]:
    return sorted((mask for mask in range(1 << cards) if mask.bit_count() in sizes), key=int.bit_count)


@lru_cache(maxsize=256)
def thumb_of(ranking: Ranking, dice: Dice | None) -> Heuristic:
    if isinstance(ranking, TotalsJudge):
        return TotalsHeuristic(ranking, dice)
    assert isinstance(ranking, PokerJudge)
    return PokerHeuristic(ranking)
