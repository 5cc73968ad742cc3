"""Each hand's chance of winning, in any game: counted where there are few deals, and otherwise sampled."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise
from math import ceil, comb, sqrt
from operator import eq
from random import Random
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.games.rankings.judge import Dice, Judge, Score
from gm_tool.games.rankings.totals.judge import BUST_SCORE

WITHIN_A_POINT = 9_604
"""This many samples put any chance within one percentage point, 19 times in 20."""


Deal = Sequence[Cards]
"""The cards that complete the board, and then those for each hand."""


class KnownHand(NamedTuple):
    """What is known of one hand."""

    known: Cards = ()
    hidden: int = 0
    """How many more cards it has, or is sure to get."""
    chooses: bool = False
    """Whether it counts only those of its hidden cards that help."""
    may_take: int = 0
    """How many more it may take after those. It takes one whenever that is more likely to help than not."""
    stands: int | None = None
    """If it is given, the hand instead takes cards below this total, and no more."""


class Chances(NamedTuple):
    deals: int
    exact: bool
    wins: tuple[int, ...]
    """For each hand, the deals that it wins alone."""
    ties: tuple[int, ...]
    shares: tuple[float, ...]
    """For each hand, its mean share of the pot."""

    @property
    def margin(self) -> float:
        """No figure is further out than this, 19 times in 20."""
        return 0 if self.exact else 1.96 * 0.5 / sqrt(self.deals)


def chances(
    ranking: Judge,
    hands: Sequence[KnownHand],
    board: Cards = (),
    dice: Dice | None = None,
    *,
    seed: int | bytes = 0,
    samples: int = WITHIN_A_POINT,
    most_counted: int = 0,
    dead: Cards = (),
) -> Chances:
    """The board is filled up, and dice that are not given are rolled. `dead` cards are known to be out of play.

    Every deal is counted if there are no more than `samples` or `most_counted`.
    """
    unseen = ranking.deck.rest((*dead, *board, *(card for hand in hands for card in hand.known)))
    sizes = [max(ranking.layout.board - len(board), 0), *(hand.hidden for hand in hands)]
    spare = len(unseen) - sum(sizes)
    if spare < 0:
        raise Illegal(_("The deck has too few cards for so many hands. Leave some out."))
    takers = sum(hand.may_take > 0 for hand in hands)
    sizes[1:] = [hand.hidden + min(hand.may_take, spare // max(takers, 1)) for hand in hands]
    rolls: Sequence[Dice | None] = ranking.layout.dice if ranking.needs_dice and dice is None else (dice,)
    # Cards that may be taken come in an order, which combinations lack.
    exact = not takers and _count(len(unseen), sizes) * len(rolls) <= max(samples, most_counted)
    random, outcomes = Random(seed), Counter[tuple[bool, ...]]()
    for roll in rolls:
        deals = _every(unseen, sizes) if exact else islice(_random(unseen, sizes, random), ceil(samples / len(rolls)))
        outcomes.update(_winners(ranking, hands, board, roll, deals))
    total = outcomes.total()
    won = [[(sum(flags), count) for flags, count in outcomes.items() if flags[place]] for place in range(len(hands))]
    return Chances(
        total,
        exact,
        tuple(sum(count for winners, count in each if winners == 1) for each in won),
        tuple(sum(count for winners, count in each if winners > 1) for each in won),
        tuple(sum(count / winners for winners, count in each) / total for each in won),
    )


def effort(ranking: Judge, hands: Sequence[KnownHand]) -> int:
    """Roughly the microseconds that one deal takes."""
    scorings = (2**hand.hidden if hand.chooses else 1 + min(hand.may_take, 3) for hand in hands)
    return ranking.effort * sum(scorings)


def _count(cards: int, sizes: Sequence[int]) -> int:
    return comb(cards, sizes[0]) * _count(cards - sizes[0], sizes[1:]) if sizes else 1


def _every(cards: Cards, sizes: Sequence[int]) -> Iterator[Deal]:
    size, *later = sizes
    nothing = [()] * len(later)
    for chosen in combinations(cards, size):
        if any(later):
            yield from ((chosen, *rest) for rest in _every(without(cards, chosen), later))
        else:
            yield (chosen, *nothing)


def _random(cards: Cards, sizes: Sequence[int], random: Random) -> Iterator[Deal]:
    """One shuffle serves as many deals as it has cards for."""
    wanted, draw = sum(sizes), random.random
    cuts = list(pairwise(sum(sizes[:place]) for place in range(len(sizes) + 1)))
    starts = range(0, len(cards) - wanted + 1, wanted or len(cards) + 1)
    slices = [[slice(start + low, start + high) for low, high in cuts] for start in starts]
    while True:
        pile = tuple(sorted(cards, key=lambda _card: draw())).__getitem__
        for deal in slices:
            yield [*map(pile, deal)]


def _winners(
    ranking: Judge, hands: Sequence[KnownHand], board: Cards, dice: Dice | None, deals: Iterable[Deal]
) -> Iterator[tuple[bool, ...]]:
    """For each deal, which hands are best. It goes hand by hand, which leaves most of the loops to C."""
    more, *dealt = zip(*deals, strict=True)
    boards = [board + cards for cards in more] if board else more
    scores = [_scores(ranking, hand, cards, boards, dice) for hand, cards in zip(hands, dealt, strict=True)]
    to_beat = [[ranking.lowest_standing] * len(boards)] if ranking.lowest_standing else []
    best = list(map(max, zip(*scores, *to_beat, strict=True)))
    return zip(*(map(eq, each, best) for each in scores), strict=True)


def _scores(
    ranking: Judge, hand: KnownHand, dealt: Sequence[Cards], boards: Sequence[Cards], dice: Dice | None
) -> list[Score]:
    known, hidden, deals = hand.known, hand.hidden, zip(dealt, boards, strict=True)
    if hand.chooses:
        sizes, strength = range(min(max(ranking.layout.fewest - len(known), 0), hidden), hidden + 1), ranking.strength
        return [
            max([strength(known + chosen, board, dice) for size in sizes for chosen in combinations(cards, size)])
            for cards, board in deals
        ]
    if hand.may_take:
        taker = Taker(ranking, dice, hand.stands)
        return [taker.score(known + cards[:hidden], cards[hidden:], board) for cards, board in deals]
    return ranking.strengths(known, deals, dice)


class Taker:
    """A player who takes another card whenever most cards would better their hand, or a banker who has a rule."""

    def __init__(self, ranking: Judge, dice: Dice | None, stands: int | None = None) -> None:
        self._ranking, self._dice, self._stands = ranking, dice, stands
        self._kinds = Counter(map(self._kind_of, ranking.deck.cards))
        self._decided: dict[Score, bool] = {}

    def score(self, cards: Cards, stock: Cards, board: Cards) -> Score:
        score = self._ranking.strength(cards, board, self._dice)
        for card in stock:
            if not self._takes(cards, board, score):
                break
            cards += (card,)
            score = self._ranking.strength(cards, board, self._dice)
        return score

    def _takes(self, cards: Cards, board: Cards, score: Score) -> bool:
        """Hands that stand alike and add up alike decide alike, which spares most of the work."""
        key = (*score[:2], sum(map(self._ranking.first_points, cards + board)))
        if key not in self._decided:
            self._decided[key] = score != BUST_SCORE and self._decide(cards, board, score)
        return self._decided[key]

    def _decide(self, cards: Cards, board: Cards, score: Score) -> bool:
        strength, dice = self._ranking.strength, self._dice
        if self._stands is not None:
            return self._ranking.is_below(self._stands, cards, board, dice)
        kinds = self._kinds - Counter(map(self._kind_of, cards + board))
        better = sum(copies for kind, copies in kinds.items() if strength((*cards, kind), board, dice) > score)
        return 2 * better > kinds.total()

    def _kind_of(self, card: Card) -> Card:
        return card if self._ranking.deck.needs_suits else self._ranking.deck.rank_of(card)
