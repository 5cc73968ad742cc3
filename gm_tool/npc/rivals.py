"""What the rivals may hold: sampled hands, each weighted by how well it fits their bets and their draws."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate
from math import sqrt
from operator import attrgetter
from random import Random
from typing import NamedTuple

from gm_tool.core.model.cards import Cards, Holding, without
from gm_tool.games.rankings.judge import Dice, Score
from gm_tool.games.rankings.ranking import Ranking, heuristic_of
from gm_tool.games.steps.playout import take, with_selection
from gm_tool.games.steps.step import Plan, cards_each, held_after
from gm_tool.npc.seat import Play, Rival, Seat
from gm_tool.npc.world import World, card_steps

_RAISE, _CALL, _STANDING_PAT = 1.3, 0.45, 2.5
_MOST_PRESSURE, _LARGEST_TELLING_BET = 6, 3
_BLUFFS = 0.2
"""The share of a rival's bets that are taken to say nothing."""
_WITH_A_BOARD, _BEFORE_THIS_BOARD = 0.6, 0.2
"""Where shared cards keep changing whose hand is best, a bet tells less, and one of an earlier round very little."""
_UNLIKE = 0.15
"""The weight of a sampled hand that drew, took or selected another number of cards than the rival did."""


class Origin(NamedTuple):
    """How a rival's hand is sampled. Rivals with the same origin share their samples."""

    known: Holding
    dealt: int
    past: Plan
    ahead: Plan


class Looks(NamedTuple):
    """What the table would have seen of a hand: numbers of cards."""

    held: int
    drew: int
    selected: int


class Sample(NamedTuple):
    now: Score
    final: Score
    looks: Looks


def origin_of(seat: Seat, rival: Rival) -> Origin:
    plan, place = seat.rivals_plan, seat.play.place
    done = plan[: place + 1 if rival.has_moved else place]
    past, ahead = card_steps(done), card_steps(plan[len(done) :])
    if rival.peeked and ahead and ahead[0] is plan[place] and ahead[0].kind == "improve":
        return Origin(_with_best_addition(seat, rival.peeked), 0, (), ahead[1:])
    if rival.peeked:
        return Origin(rival.peeked, 0, (), ahead)
    if seat.were_doubles or rival.up or not plan:
        # The hidden cards are sampled as they stand, and only what came after the last doubles is played again.
        rolls = [at for at, step in enumerate(past) if step.kind == "doubles" and seat.were_doubles]
        since = past[rolls[-1] + 1 :] if rolls else ()
        turns = (step for step in since if step.kind == "turn")
        again = (*turns, *(step for step in past if step.kind in ("select", "improve")))
        is_known = not plan or (rival.is_counted and rival.selected is None)
        hidden = rival.hidden if is_known else max(held_after(done)[0] - len(rival.up), 0)
        return Origin(Holding((), rival.up), hidden, again, ahead)
    past = tuple(step for step in past if step.kind != "doubles")
    if all(step.kind == "deal" for step in past):
        return Origin(Holding(), cards_each(past), (), ahead)
    return Origin(Holding(), 0, past, ahead)


def _with_best_addition(seat: Seat, holding: Holding) -> Holding:
    """The shift has been dealt, so only the choice is left."""
    assert seat.play.ranking is not None
    heuristic, sizes = heuristic_of(seat.play.ranking, seat.dice), range(len(holding.loose) + 1)
    return with_selection(holding, heuristic.selection(holding.fixed, holding.loose, seat.board, sizes))


def _samples_of(origin: Origin, world: World, count: int) -> list[Sample]:
    known, dealt, past, ahead = origin
    stocks, samples = world.stocks(max(dealt + cards_each(past + ahead), 1)), []
    last_draw = max((place for place, step in enumerate(past) if step.kind == "draw"), default=len(past))
    before, after = past[:last_draw], past[last_draw:]
    for _sample in range(count):
        stock = next(stocks)
        first = world.played(Holding(known.loose + take(stock, dealt), *known[1:]) if dealt else known, before, stock)
        held = world.played(first, after, stock)
        now = world.score_now(held)
        is_final = not ahead and world.seen == world.board
        final = now if is_final else world.score(world.played(held, ahead, stock))
        drew = len(without(first.cards, held.cards)) if after else 0
        samples.append(Sample(now, final, Looks(len(held.cards), drew, len(held.fixed))))
    return samples


def pressure_of(rival: Rival, has_board: bool) -> float:
    """A rival under pressure p is taken to hold the best of 1 + p hands."""
    bets = 0.0
    for is_raise, size, is_old in rival.wagers:
        weight = (_RAISE if is_raise else _CALL) * sqrt(min(size, _LARGEST_TELLING_BET))
        bets += weight * (_BEFORE_THIS_BOARD if is_old else _WITH_A_BOARD) if has_board else weight
    return min(bets + (_STANDING_PAT if rival.drew == 0 else 0), _MOST_PRESSURE)


def _fits(rival: Rival, looks: Looks) -> bool:
    if rival.selected is not None:
        return looks.selected == rival.selected
    if rival.drew is not None and looks.drew != rival.drew:
        return False
    return not rival.is_counted or looks.held == rival.hidden + len(rival.up)


class Pool(NamedTuple):
    """Each field has a list for each world, in the order of the final scores."""

    samples: list[list[Sample]]
    scores: list[list[Score]]
    standings: list[list[float]]
    """The share of all the samples that are weaker just now."""


def pool_of(origin: Origin, worlds: Sequence[World], count: int) -> Pool:
    samples = [sorted(_samples_of(origin, world, count), key=attrgetter("final")) for world in worlds]
    now = sorted(sample.now for each in samples for sample in each)
    standing = {score: (bisect_left(now, score) + bisect_right(now, score)) / (2 * len(now)) for score in set(now)}
    return Pool(
        samples,
        [[sample.final for sample in each] for each in samples],
        [[standing[sample.now] for sample in each] for each in samples],
    )


@lru_cache(maxsize=64)
def usual_pool(ranking: Ranking, dice: Dice | None, origin: Origin, count: int) -> Pool:
    """From the whole deck and a fixed seed, so it is the same whether it is remembered or not."""
    random, deck = Random(0), ranking.deck.cards
    world = World(Play(deck, ranking.strength, ranking), (), (), dice, tuple(random.sample(deck, len(deck))), random)
    return pool_of(origin, [world], count)


class Range:
    """One rival's final scores in each world, the lowest first, with their weights summed up."""

    def __init__(self, pool: Pool, rival: Rival, pressure: float, reads_draws: bool) -> None:
        self.scores, self.sums = pool.scores, []
        fits, earnest = cache(partial(_fits, rival)), (1 - _BLUFFS) * (pressure + 1)
        for samples, standings in zip(pool.samples, pool.standings, strict=True):
            weights = [_BLUFFS + earnest * standing**pressure for standing in standings]
            if reads_draws:
                weights = [w if fits(each.looks) else w * _UNLIKE for w, each in zip(weights, samples, strict=True)]
            self.sums.append([0, *accumulate(weights)])

    def weight(self, world: int) -> float:
        return self.sums[world][-1]

    def beaten(self, score: Score, world: int, tie: float) -> float:
        """The chance that this score beats the rival, with a tie counted as `tie` of a win."""
        scores, sums = self.scores[world], self.sums[world]
        below, level = sums[bisect_left(scores, score)], sums[bisect_right(scores, score)]
        return (below + tie * (level - below)) / sums[-1]


def seen_cards(seat: Seat) -> Cards:
    rivals = (card for rival in seat.rivals for card in (rival.peeked.cards if rival.peeked else rival.up))
    return (*seat.own.cards, *seat.board, *seat.pile, *rivals)
