"""A game's steps and ranking, as its phases and moves need them."""

from functools import cached_property

from gm_tool.core.language.text import signed
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.game import TableGame
from gm_tool.core.model.hand import Hand
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Face
from gm_tool.core.model.state import State
from gm_tool.games.rankings import Dice, Ranking, deck_of, ranking_of
from gm_tool.games.steps.layout import layout_of
from gm_tool.games.steps.parts import Progress, Roll
from gm_tool.games.steps.plan import Plan, first_of_kind
from gm_tool.games.steps.rules import StepRules


class Stepped(TableGame[StepRules]):
    def __init__(self, rules: StepRules | None = None) -> None:
        self.rules = rules or self.rules_type()

    @cached_property
    def plan(self) -> Plan:
        return self.rules.plan

    @cached_property
    def ranking(self) -> Ranking:
        rules = self.rules
        layout = layout_of(self.plan, rules.hole_cards, deck_of(rules.deck).suit_names)
        return ranking_of(rules.deck, rules.ranking, layout, rules.flush_beats_full_house)

    def steps_ahead(self, hand: Hand) -> Plan:
        """From the present step on."""
        ids = [step.id for step in self.plan]
        return self.plan[ids.index(hand.phase) :] if hand.phase in ids else ()

    def dice(self, state: State) -> Dice | None:
        roll = state.part(Progress).roll
        return roll.dice if roll else None

    @cached_property
    def _has_minus(self) -> bool:
        roll = first_of_kind(self.plan, "roll")
        faces = roll.throw.faces if roll else ()
        return min((*faces, *(rank.points or 0 for rank in self.ranking.deck.ranks.values()))) < 0

    def number(self, number: int) -> str:
        """A total or a die's face. It has a plus only in a game that has minuses."""
        return signed(number) if self._has_minus else str(number)

    def total_of(self, state: State, cards: Cards) -> str:
        """With the board. It is empty where cards are not added up."""
        total = self.ranking.total(cards, state.current_hand.piles.board, self.dice(state))
        return "" if total is None else self.number(total)

    def faces_of(self, roll: Roll | None) -> tuple[Face, ...]:
        if roll is None:
            return ()
        number = () if roll.target is None else (Face(self.number(roll.target)),)
        return (*number, Face("", self.ranking.deck.sign_of(roll.suit))) if roll.suit else number


def game_of(position: Position) -> Stepped:
    game = position.table_game
    assert isinstance(game, Stepped)
    return game
