"""Playing one hand through a game's steps, by rule of thumb and with no betting."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.games.rankings.ranking import Dice, Score
from gm_tool.games.steps.keys import MOST_HELD
from gm_tool.games.steps.plan import Plan, Step
from gm_tool.npc.seat import Holding, Play
from gm_tool.npc.thumb import Heuristic, Turn, thumb_of

Stock = Iterator[Card]
CHANCE_OF_DOUBLES = 1 / 6
_MOST_ALIKE = 3
"""Further exchanges of one kind change a hand little, and would make a long game slow to sample."""


def card_steps(plan: Iterable[Step]) -> Plan:
    """Those that change a player's own cards."""
    steps, counts = [], dict.fromkeys(("draw", "turn", "doubles"), 0)
    for step in plan:
        if step.kind in counts:
            counts[step.kind] += 1
        if step.kind not in ("bet", "board", "roll") and counts.get(step.kind, 0) <= _MOST_ALIKE:
            steps.append(step)
    return tuple(steps)


def take(stock: Stock, count: int) -> Cards:
    return tuple(islice(stock, count))


def without_cards(holding: Holding, gone: Cards, new: Cards = ()) -> Holding:
    loose, fixed, has_selected = holding
    return Holding(without(loose, gone) + new, fixed and without(fixed, without(gone, loose)), has_selected)


def with_selection(holding: Holding, chosen: Cards) -> Holding:
    if holding.has_selected:
        return Holding((), holding.fixed + chosen, has_selected=True)
    return Holding(without(holding.cards, chosen), chosen, has_selected=True)


def after_turn(holding: Holding, turn: Turn, stock: Stock, top: Card | None) -> Holding:
    given = (turn.card,) if turn.card else ()
    if turn.choice == "stand":
        return holding
    if turn.choice == "lock":
        return Holding(without(holding.loose, given), holding.fixed + given)
    return without_cards(holding, given, (top,) if top and turn.choice == "swap" else take(stock, 1))


class World:
    """One way in which the board and the dice may turn out."""

    def __init__(self, play: Play, seen: Cards, board: Cards, dice: Dice | None, pile: Cards, random: Random) -> None:
        self.play, self.dice, self.random = play, dice, random
        self.seen, self.board = seen, board
        """The board as it lies now, and as it ends."""
        self.pile = pile
        """The other unseen cards, shuffled."""

    @property
    def thumb(self) -> Heuristic:
        assert self.play.ranking is not None
        return thumb_of(self.play.ranking, self.dice)

    def stocks(self, stride: int) -> Iterator[Stock]:
        """Cuts of the pile. With a stride of 1 every card comes first in turn, so a few samples miss none."""
        pile = self.pile
        while True:
            for start in range(0, len(pile) or 1, stride):
                yield iter(pile[start:] + pile[:start])
            pile = tuple(self.random.sample(pile, len(pile)))

    def score(self, holding: Holding) -> Score:
        return self.play.strength(holding.counted, self.board, self.dice)

    def score_now(self, holding: Holding) -> Score:
        return self.play.strength(holding.counted, self.seen, self.dice) if holding.counted else ()

    def played(self, holding: Holding, steps: Plan, stock: Stock) -> Holding:
        for step in steps:
            holding = self._after(holding, step, stock)
        return holding

    def _after(self, holding: Holding, step: Step, stock: Stock) -> Holding:
        loose, fixed, has_selected = holding
        match step.kind:
            case "deal":
                return Holding(loose + take(stock, step.count), fixed, has_selected)
            case "deal_up":
                return Holding(loose, fixed + take(stock, step.count), has_selected)
            case "doubles":
                is_doubles = self.random.random() < CHANCE_OF_DOUBLES
                return Holding(take(stock, len(loose)), fixed, has_selected) if is_doubles else holding
            case "turn":
                top = next(stock, None) if "swap" in step.choices else None
                return after_turn(holding, self.thumb.turn(step.choices, loose, fixed, self.seen, top), stock, top)
            case "hit":
                return self._after_hitting(holding, stock)
            case "select" | "improve":
                return self._after_selecting(holding, step, stock)
        return self._after_discarding(holding, step, stock)

    def _after_hitting(self, holding: Holding, stock: Stock) -> Holding:
        thumb = self.thumb
        while len(holding.cards) < MOST_HELD and thumb.wants_another(holding.cards, self.seen):
            if not (card := take(stock, 1)):
                break
            holding = Holding(holding.loose + card, holding.fixed)
        return holding

    def _after_selecting(self, holding: Holding, step: Step, stock: Stock) -> Holding:
        kept, cards = (holding.fixed, take(stock, len(holding.loose))) if holding.has_selected else ((), holding.cards)
        sizes = range(min(step.count, len(cards)), len(cards) + 1)
        return with_selection(holding, self.thumb.selection(kept, cards, self.seen, sizes))

    def _after_discarding(self, holding: Holding, step: Step, stock: Stock) -> Holding:
        if step.kind == "discard":
            return without_cards(holding, self.thumb.least_missed(holding.cards, self.seen, step.count))
        gone = self.thumb.spare(holding.cards, self.seen)[: step.count]
        return without_cards(holding, gone, take(stock, len(gone)))
