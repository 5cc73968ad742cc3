"""Turns: one choice each, or cards taken one by one until a player stands or is bust."""

from collections.abc import Sequence

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.keys import MOST_HELD, Choice
from gm_tool.games.steps.phases import StepPhase
from gm_tool.games.steps.plan import Step, cards_needed
from gm_tool.games.steps.turn_events import WentBust

STAND, GAIN, TRADE, SWAP, LOCK = keyword("stand"), keyword("gain"), keyword("trade"), keyword("swap"), keyword("lock")
_TURNS = (mark("first turn"), mark("second turn"), mark("third turn"))


class Turn(StepPhase):
    title = mark("a turn each")

    def __init__(self, game: Stepped, step: Step) -> None:
        super().__init__(game, step)
        if step.kind == "turn" and step.id != step.kind and step.number <= len(_TURNS):
            self.title = _TURNS[step.number - 1]

    def choices(self, state: State, who: PersonId) -> list[Choice]:
        """Those that take a card need a hidden one. Real cards may have moved untold, so they are not counted."""
        has_card = not state.virtual or state.current_hand.piles.hidden(who)
        return [choice for choice in self.step.choices if has_card or choice in (STAND, GAIN)]

    def waiting(self, state: State) -> Sequence[PersonId]:
        return [who for who in super().waiting(state) if self.choices(state, who)]

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        state = position.state
        choices = self.choices(state, who)
        hidden = state.current_hand.piles.hidden(who) if state.virtual else ()
        options = [self._option(state, choice, hidden) for choice in choices]
        if STAND in choices and len(self.waiting(state)) > 1:
            options.append(Option(STAND, "everyone", is_for_gm=True))
        return options

    def _option(self, state: State, choice: Choice, hidden: Cards) -> Option:
        if not hidden or choice == STAND or (choice == GAIN and not self.may_discard_to_gain()):
            return Option(choice)
        return self.choosing(state, choice, range(0 if choice == GAIN else 1, 2), hidden)

    def may_discard_to_gain(self) -> bool:
        """Whether to offer it: where there is `trade`, that is the same move."""
        return TRADE not in self.step.choices

    def question(self, position: Position, who: PersonId) -> str:
        return self.or_go_on(position, _("{name} to choose.", name=position.name(who)))


class Hitting(Turn):
    title = mark("taking cards")

    def begin(self, draft: Draft) -> None:
        for who in draft.hand.live:
            self.check_bust(draft, who)

    def check_bust(self, draft: Draft, who: PersonId) -> None:
        if draft.state.virtual:
            draft.end_preview()
            piles = draft.hand.piles
            if self.game.ranking.is_bust(piles.held[who], piles.board, self.game.dice(draft.state)):
                draft.emit(WentBust(who))

    def choices(self, state: State, who: PersonId) -> list[Choice]:
        hand = state.current_hand
        piles = hand.piles
        left = len(piles.stock) + len(piles.discards) + len(piles.pile)
        is_spare = left > cards_needed(self.game.steps_ahead(hand), len(hand.live)) + len(piles.pile[-1:])
        may_gain = len(piles.held[who]) < MOST_HELD and (is_spare or not state.virtual)
        return ["gain", "stand"] if may_gain else ["stand"]

    def may_discard_to_gain(self) -> bool:
        return False

    def question(self, position: Position, who: PersonId) -> str:
        return self.or_go_on(position, _("{name} to take a card or stand.", name=position.name(who)))
