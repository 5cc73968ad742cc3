"""A seat's chance of winning, sampled through the game's own ranking.

It follows Loki's hand strength: the rivals' possible hands are weighted by how they have played, and every hand is
played on to the showdown, so that what it may yet become counts too.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from math import prod
from random import Random
from statistics import fmean

from gm_tool.core.model.cards import without
from gm_tool.games.rankings.judge import Score
from gm_tool.games.steps.playout import Start, Stock
from gm_tool.games.steps.step import Plan, board_size
from gm_tool.npc.rivals import Origin, Pool, Range, origin_of, pool_of, pressure_of, seen_cards, usual_pool
from gm_tool.npc.seat import Seat
from gm_tool.npc.world import World, card_steps

EFFORT = 4_000
"""Roughly the microseconds for one estimate. It sets the number of samples, so no clock can change a move."""
_CHOOSING_EFFORT = 12_000
"""The same for trying out every choice of cards."""
_KEPT_EFFORT = 10_000
"""The same for samples that are made once, and serve every later hand."""
_NEGLIGIBLE = 1 / 6
"""If no more of the deck than this is seen, it hardly changes what a rival may hold."""
_FEWEST_HANDS, _MOST_HANDS = 24, 240
_MOST_PLAYOUTS, _FEWEST_PLAYOUTS = 60, 8
_MICROSECONDS_A_STEP, _MICROSECONDS_IN_PYTHON = 6, 30


class Outlook:
    def __init__(self, seat: Seat, belief: float, random: Random) -> None:
        self._seat, self._belief, self._random = seat, belief, random
        self._origins = [origin_of(seat, rival) for rival in seat.rivals]
        self._cost = self._cost_of(card_steps(seat.play.plan))
        self._hands = max(_FEWEST_HANDS, min(EFFORT // (self._cost * max(len(set(self._origins)), 1)), _MOST_HANDS))

    def _cost_of(self, steps: Plan) -> int:
        ranking = self._seat.play.ranking
        return (ranking.effort if ranking else _MICROSECONDS_IN_PYTHON) + _MICROSECONDS_A_STEP * len(steps)

    @cached_property
    def _worlds(self) -> list[World]:
        seat, play, random = self._seat, self._seat.play, self._random
        unseen = play.ranking.deck.rest(seen_cards(seat)) if play.ranking else without(play.deck, seen_cards(seat))
        lacking = max(board_size(play.plan) - len(seat.board), 0)
        rolls = play.ranking.layout.dice if play.ranking and seat.dice is None else ()
        known = seat.stock[:lacking] if not card_steps(play.plan[play.place :]) else ()
        unseen, lacking = without(unseen, known), lacking - len(known)
        each = min(3 * len(seat.rivals), 12) or 1
        worlds = []
        for _world in range(max(self._hands // each, 6) if lacking or rolls else 1):
            pile = tuple(sorted(unseen, key=lambda _card: random.random()))
            board, dice = seat.board + known + pile[:lacking], random.choice(rolls) if rolls else seat.dice
            worlds.append(World(play, seat.board, board, dice, pile[lacking:], random))
        return worlds

    @cached_property
    def _pools(self) -> dict[Origin, Pool]:
        return {origin: self._pool(origin) for origin in dict.fromkeys(self._origins)}

    def _pool(self, origin: Origin) -> Pool:
        seat, worlds = self._seat, self._worlds
        ranking, seen = seat.play.ranking, seen_cards(seat)
        is_blind = len(worlds) == 1 and not worlds[0].board and not origin.known.cards
        if ranking and is_blind and len(seen) <= len(seat.play.deck) * _NEGLIGIBLE:
            return usual_pool(ranking, seat.dice, origin, max(_KEPT_EFFORT // self._cost, _FEWEST_HANDS))
        is_known = not (origin.dealt or origin.past or origin.ahead)
        return pool_of(origin, worlds, 1 if is_known else max(self._hands // len(worlds), 3))

    def _rivals(self, more_pressure: float) -> list[Range]:
        belief, has_board = self._belief, board_size(self._seat.play.plan) > 0
        return [
            Range(self._pools[origin], rival, belief * (pressure_of(rival, has_board) + more_pressure), belief > 0)
            for rival, origin in zip(self._seat.rivals, self._origins, strict=True)
        ]

    @cached_property
    def _ranges(self) -> list[Range]:
        return self._rivals(0)

    def endings(self, start: Start, ahead: Plan, among: int = 1, is_certain: bool = False) -> list[list[Score]]:
        """The seat's final scores in each world. `among` choices share the effort, and meet the same cards."""
        worlds = self._worlds
        playouts = max(_FEWEST_PLAYOUTS, min(_CHOOSING_EFFORT // (self._cost_of(ahead) * among), _MOST_PLAYOUTS))
        count = 1 if is_certain and not ahead else max(playouts // len(worlds), 1)
        random, endings = Random(len(worlds)), []
        for world in worlds:
            world.random = random
            stocks = islice(world.stocks(1), count)
            endings.append([self._ending(world, start, ahead, stock, is_certain) for stock in stocks])
        return endings

    def _ending(self, world: World, start: Start, ahead: Plan, stock: Stock, is_certain: bool) -> Score:
        if is_certain or not self._seat.stock:
            return world.score(world.played(start(world, stock), ahead, stock))
        # A cheat knows what it is about to be dealt.
        holding = start(world, (card for card in self._seat.stock if card not in world.board))
        return world.score(world.played(holding, ahead, (card for card in stock if card not in holding.loose)))

    @cached_property
    def _own_endings(self) -> list[list[Score]]:
        own, play = self._seat.own, self._seat.play
        return self.endings(lambda _world, _stock: own, card_steps(play.plan[play.place :]), is_certain=True)

    def _share_of_tie(self, score: Score) -> float:
        """A banker wins a tie, unless it pushes. Two bust hands never push."""
        seat, ranking = self._seat, self._seat.play.ranking
        is_bust = ranking and ranking.lowest_standing and score < ranking.lowest_standing
        if not (seat.is_banker or seat.faces_banker) or (seat.ties_push and not is_bust):
            return 0.5
        return 1 if seat.is_banker else 0

    def chance_now(self, more_pressure: float = 0) -> float:
        """With the seat's cards as they are."""
        return self.chance(self._own_endings, more_pressure)

    def chance(self, endings: Sequence[Sequence[Score]], more_pressure: float = 0) -> float:
        """The share of the pot to expect. A banker has a pot against each player."""
        ranges, tie = self._rivals(more_pressure) if more_pressure else self._ranges, self._share_of_tie
        if not ranges:
            return 1
        together: Callable[[list[float]], float] = fmean if self._seat.is_banker else prod
        shares = [
            sum(together([each.beaten(score, world, tie(score)) for each in ranges]) for score in scores) / len(scores)
            for world, scores in enumerate(endings)
        ]
        # With one rival a world holds only a few of their hands, so it counts for as much as those do.
        return fmean(shares, [ranges[0].weight(world) for world in range(len(shares))] if len(ranges) == 1 else None)
