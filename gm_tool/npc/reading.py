"""What the rivals may hold: sampled hands, each weighted by how well it fits their bets and their draws."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from gm_tool.core.cards import Cards, without
from gm_tool.games.rankings.ranking import Score
from gm_tool.games.steps.plan import Plan, cards_each, held_after
from gm_tool.npc.playout import World, card_steps, take, with_selection
from gm_tool.npc.seat import Holding, Rival, Seat
from gm_tool.npc.thumb import thumb_of

_RAISE, _CALL, _STANDING_PAT = 1.3, 0.45, 2.5
_MOST_PRESSURE, _LARGEST_TELLING_BET = 6, 3
_BLUFFS = 0.2
"""The share of a rival's bets that are taken to say nothing."""
_UNLIKE = 0.15
"""The weight of a sampled hand that drew, took or selected another number of cards than the rival did."""


class Origin(NamedTuple):
    """How a rival's hand is sampled. Rivals with the same origin share their samples."""

    known: Holding
    dealt: int
    past: Plan
    ahead: Plan


class Sample(NamedTuple):
    now: Score
    final: Score
    held: int
    drew: int
    selected: int


def origin_of(seat: Seat, rival: Rival) -> Origin:
    plan, place = seat.play.plan, seat.play.place
    done = plan[: place + 1 if rival.has_moved else place]
    past, ahead = card_steps(done), card_steps(plan[len(done) :])
    if not rival.has_moved and ahead and ahead[0].kind == "improve" and plan[place] is ahead[0] and rival.peeked:
        return Origin(_with_best_addition(seat, rival.peeked), 0, (), ahead[1:])
    if rival.peeked:
        return Origin(rival.peeked, 0, (), ahead)
    if seat.were_doubles or rival.up or not plan:
        hidden = rival.hidden if rival.is_counted or not plan else max(held_after(done)[0] - len(rival.up), 0)
        selecting = tuple(step for step in past if step.kind in ("select", "improve"))
        return Origin(
            Holding((), rival.up), held_after(done)[0] - len(rival.up) if selecting else hidden, selecting, ahead
        )
    return Origin(Holding(), 0, tuple(step for step in past if step.kind != "doubles"), ahead)


def _with_best_addition(seat: Seat, holding: Holding) -> Holding:
    """The shift has been dealt, so only the choice is left."""
    assert seat.play.ranking is not None
    thumb, sizes = thumb_of(seat.play.ranking, seat.dice), range(len(holding.loose) + 1)
    return with_selection(holding, thumb.selection(holding.fixed, holding.loose, seat.board, sizes))


def samples_of(origin: Origin, world: World, count: int) -> list[Sample]:
    known, dealt, past, ahead = origin
    stocks, samples = world.stocks(max(dealt + cards_each(past + ahead), 1)), []
    last_draw = max((place for place, step in enumerate(past) if step.kind == "draw"), default=len(past))
    before, after = past[:last_draw], past[last_draw:]
    for _sample in range(count):
        stock = next(stocks)
        first = world.played(Holding(known.loose + take(stock, dealt), *known[1:]), before, stock)
        held = world.played(first, after, stock)
        now = world.score_now(held)
        is_final = not ahead and world.seen == world.board
        final = now if is_final else world.score(world.played(held, ahead, stock))
        drew = len(without(first.cards, held.cards)) if after else 0
        samples.append(Sample(now, final, len(held.cards), drew, len(held.fixed)))
    return samples


def pressure_of(rival: Rival) -> float:
    """A rival under pressure p is taken to hold the best of 1 + p hands."""
    bets = sum((_RAISE if raised else _CALL) * sqrt(min(size, _LARGEST_TELLING_BET)) for raised, size in rival.wagers)
    return min(bets + (_STANDING_PAT if rival.drew == 0 else 0), _MOST_PRESSURE)


def _fits(sample: Sample, rival: Rival) -> bool:
    if rival.selected is not None:
        return sample.selected == rival.selected
    if rival.drew is not None and sample.drew != rival.drew:
        return False
    return not rival.is_counted or sample.held == rival.hidden + len(rival.up)


def standings_of(samples: Sequence[Sequence[Sample]]) -> list[list[float]]:
    """For each sample, the share of all of them that are weaker just now."""
    scores = sorted(sample.now for world in samples for sample in world)
    twice = 2 * len(scores)
    return [[(bisect_left(scores, each.now) + bisect_right(scores, each.now)) / twice for each in w] for w in samples]


class Range:
    """One rival's final scores in each world, the lowest first, with their weights summed up."""

    def __init__(
        self,
        samples: Sequence[Sequence[Sample]],
        standings: list[list[float]],
        rival: Rival,
        pressure: float,
        reads: bool,
    ) -> None:
        self.scores = [[sample.final for sample in world] for world in samples]
        self.sums = [
            [
                0,
                *accumulate(
                    (_BLUFFS + (1 - _BLUFFS) * (pressure + 1) * standing**pressure)
                    * (_UNLIKE if reads and not _fits(sample, rival) else 1)
                    for sample, standing in zip(world, places, strict=True)
                ),
            ]
            for world, places in zip(samples, standings, strict=True)
        ]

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
