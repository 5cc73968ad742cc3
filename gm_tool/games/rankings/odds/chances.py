"""Each hand's chance of winning, in any game: counted where there are few deals, and otherwise sampled."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, cycle, islice, pairwise
from math import ceil, comb, sqrt
from operator import eq
from random import Random
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import Cards, without
from gm_tool.games.rankings.judge import Dice, Judge, Score
from gm_tool.games.rankings.totals.judge import BUST_SCORE

WITHIN_A_POINT = 9_604
"""This many samples put any chance within one percentage point, 19 times in 20."""
_BATCH = 24
"""About how many deals are judged between two counts of the work."""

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
    is_enough: Callable[[int, int], bool] = lambda _deals, _microseconds: False,
) -> Chances:
    """The board is filled up, and dice that are not given are rolled. `dead` cards are known to be out of play.

    Every deal is counted if there are no more than `samples` or `most_counted`. Where hands may take cards, the work
    cannot be foreseen, so it is counted, and sampling ends early once `is_enough` of the deals and their cost.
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
    referees = [Referee(ranking, hands, board, roll) for roll in rolls]
    if takers:
        deals, batch = islice(_random(unseen, sizes, random), samples), max(_BATCH // len(rolls), 1)
        random.shuffle(referees)
        for referee in cycle(referees):
            outcomes.update(referee.winners(islice(deals, batch)))
            work = ranking.effort * sum(each.scorings for each in referees)
            if outcomes.total() == samples or is_enough(outcomes.total(), work):
                break
    else:
        for referee in referees:
            sampled = islice(_random(unseen, sizes, random), ceil(samples / len(rolls)))
            outcomes.update(referee.winners(_every(unseen, sizes) if exact else sampled))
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


class Referee:
    """Plays deals out under one roll of the dice, and counts the hands that it scores."""

    def __init__(self, ranking: Judge, hands: Sequence[KnownHand], board: Cards, dice: Dice | None) -> None:
        self._ranking, self._hands, self._board, self._dice = ranking, hands, board, dice
        self._takes: dict[tuple[int, ...], bool] = {}
        self.scorings = 0

    def winners(self, deals: Iterable[Deal]) -> Iterator[tuple[bool, ...]]:
        """For each deal, which hands are best. It goes hand by hand, which leaves most of the loops to C."""
        more, *dealt = zip(*deals, strict=True)
        boards = [self._board + cards for cards in more] if self._board else more
        scores = [self._scores(hand, cards, boards) for hand, cards in zip(self._hands, dealt, strict=True)]
        lowest = self._ranking.lowest_standing
        to_beat = [[lowest] * len(boards)] if lowest else []
        best = list(map(max, zip(*scores, *to_beat, strict=True)))
        return zip(*(map(eq, each, best) for each in scores), strict=True)

    def _scores(self, hand: KnownHand, dealt: Sequence[Cards], boards: Sequence[Cards]) -> list[Score]:
        ranking, known, hidden, deals = self._ranking, hand.known, hand.hidden, zip(dealt, boards, strict=True)
        if hand.chooses:
            sizes = range(min(max(ranking.layout.fewest - len(known), 0), hidden), hidden + 1)
            return [
                max([self._score(known + chosen, board) for size in sizes for chosen in combinations(cards, size)])
                for cards, board in deals
            ]
        if hand.may_take:
            return [self._played(known + cards[:hidden], cards[hidden:], board, hand.stands) for cards, board in deals]
        self.scorings += len(boards)
        return ranking.strengths(known, deals, self._dice)

    def _score(self, cards: Cards, board: Cards) -> Score:
        self.scorings += 1
        return self._ranking.strength(cards, board, self._dice)

    def _played(self, cards: Cards, stock: Cards, board: Cards, stands: int | None) -> Score:
        """The score of a hand that takes cards from the stock for as long as it wants them."""
        score = self._score(cards, board)
        for card in stock:
            if score == BUST_SCORE or not self._wants_another(cards, board, score, stands):
                break
            cards += (card,)
            score = self._score(cards, board)
        return score

    def _wants_another(self, cards: Cards, board: Cards, score: Score, stands: int | None) -> bool:
        """Hands that stand alike and add up alike decide alike, which spares most of the work."""
        key = (stands is None, *score[:2], sum(map(self._ranking.first_points, cards + board)))
        if key not in self._takes:
            if stands is None:
                self._takes[key] = self._most_cards_help(cards, board, score)
            else:
                self._takes[key] = self._ranking.is_below(stands, cards, board, self._dice)
        return self._takes[key]

    def _most_cards_help(self, cards: Cards, board: Cards, score: Score) -> bool:
        deck = self._ranking.deck
        left = deck.rest(cards + board)
        helping = useless = 0
        for kind, copies in Counter(left if deck.needs_suits else map(deck.rank_of, left)).items():
            if self._score((*cards, kind), board) > score:
                helping += copies
            else:
                useless += copies
            if 2 * max(helping, useless) > len(left):
                break
        return 2 * helping > len(left)
