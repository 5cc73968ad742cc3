"""Each hand's chance of winning, in any game: counted where there are few deals, and otherwise sampled."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise
from math import ceil, comb, sqrt
from random import Random
from typing import NamedTuple

from gm_tool.core.cards import Cards, without
from gm_tool.core.language import _
from gm_tool.core.refusal import Illegal
from gm_tool.games.rankings.ranking import Dice, Ranking, Score
from gm_tool.games.rankings.totals import BUST_SCORE, TotalsRanking

WITHIN_A_POINT = 9_604
"""This many samples put any chance within one percentage point, 19 times in 20."""

Deal = Sequence[Cards]
"""The cards that complete the board, and then those for each hand."""


class Holding(NamedTuple):
    """What is known of one hand."""

    known: Cards = ()
    hidden: int = 0
    """How many more cards it has, or is sure to get."""
    chooses: bool = False
    """Whether it counts only those of its hidden cards that help."""
    may_take: int = 0
    """How many more it may take after those. It takes one whenever that is more likely to help than not."""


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
    ranking: Ranking,
    hands: Sequence[Holding],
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
    sizes = [ranking.layout.board - len(board), *(hand.hidden for hand in hands)]
    spare = len(unseen) - sum(sizes)
    if spare < 0:
        raise Illegal(_("The deck has too few cards for so many hands. Leave some out."))
    takers = sum(hand.may_take > 0 for hand in hands)
    sizes[1:] = [hand.hidden + min(hand.may_take, spare // max(takers, 1)) for hand in hands]
    rolls: Sequence[Dice | None] = ranking.layout.dice if ranking.needs_dice and dice is None else (dice,)
    # Cards that may be taken come in an order, which combinations lack.
    exact = not takers and _count(len(unseen), sizes) * len(rolls) <= max(samples, most_counted)
    random, outcomes = Random(seed), Counter[tuple[int, ...]]()
    for roll in rolls:
        deals = _every(unseen, sizes) if exact else islice(_random(unseen, sizes, random), ceil(samples / len(rolls)))
        outcomes.update(_winners(ranking, hands, board, roll, deals))
    total, places = outcomes.total(), range(len(hands))
    return Chances(
        total,
        exact,
        tuple(outcomes[place,] for place in places),
        tuple(sum(n for winners, n in outcomes.items() if place in winners and len(winners) > 1) for place in places),
        tuple(sum(n / len(winners) for winners, n in outcomes.items() if place in winners) / total for place in places),
    )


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
    ranking: Ranking, hands: Sequence[Holding], board: Cards, dice: Dice | None, deals: Iterable[Deal]
) -> Iterator[tuple[int, ...]]:
    scorers = [_scorer(ranking, hand, dice) for hand in hands]
    bust = BUST_SCORE if isinstance(ranking, TotalsRanking) else None
    for more, *dealt in deals:
        whole = board + more
        scores = [scorer(cards, whole) for scorer, cards in zip(scorers, dealt, strict=True)]
        best = max(scores)
        if best == bust:
            yield ()
        elif scores.count(best) == 1:
            yield (scores.index(best),)
        else:
            yield tuple(place for place, score in enumerate(scores) if score == best)


def _scorer(ranking: Ranking, hand: Holding, dice: Dice | None) -> Callable[[Cards, Cards], Score]:
    known, strength = hand.known, ranking.strength
    if hand.chooses:
        sizes = range(min(max(ranking.layout.fewest - len(known), 0), hand.hidden), hand.hidden + 1)
        return lambda dealt, board: max(
            [strength(known + chosen, board, dice) for size in sizes for chosen in combinations(dealt, size)]
        )
    if hand.may_take:
        taker = Taker(ranking, dice)
        return lambda dealt, board: taker.score(known + dealt[: hand.hidden], dealt[hand.hidden :], board)
    return lambda dealt, board: strength(known + dealt, board, dice)


class Taker:
    """A player who takes another card whenever most cards would better their hand."""

    def __init__(self, ranking: Ranking, dice: Dice | None) -> None:
        self._ranking, self._dice = ranking, dice
        deck = ranking.deck
        self._kinds = Counter(deck.cards if deck.needs_suits else map(deck.rank_of, deck.cards))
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
        """Hands of one score decide alike, which spares most of the work."""
        if score not in self._decided:
            strength, dice = self._ranking.strength, self._dice
            better = sum(
                copies for kind, copies in self._kinds.items() if strength((*cards, kind), board, dice) > score
            )
            self._decided[score] = score != BUST_SCORE and 2 * better > self._kinds.total()
        return self._decided[score]
