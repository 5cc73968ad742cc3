"""The showdown that follows the last step."""

from collections.abc import Sequence

from gm_tool.core.language.catalog import _, _n, mark
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.bet_range import SHOW
from gm_tool.core.table.phases import Showdown, contenders
from gm_tool.games.steps.kinds.deal import NAMING_BOARD
from gm_tool.games.steps.kinds.dice import NAMING_DICE
from gm_tool.games.steps.step import Stepped, board_size


class Reveal(Showdown):
    """With real cards it waits for the dice and the board too."""

    def __init__(self, game: Stepped) -> None:
        self.game = game
        if game.ranking.layout.selects:
            self.title = mark("the reveal")
            self.card_hint = mark("Tap the cards that you set aside.")

    def waiting(self, state: State) -> Sequence[PersonId]:
        showers, hand = super().waiting(state), state.current_hand
        if showers or not self._board_lacks(state):
            return showers
        named = {who for who, announced in hand.piles.announced.items() if announced.rank}
        return [] if named.issuperset(contenders(hand)) else [hand.dealer]

    def _board_lacks(self, state: State) -> int:
        return 0 if state.virtual else max(self._board_needed(state) - len(state.current_hand.piles.board), 0)

    def _board_needed(self, state: State) -> int:
        """Stud's shared card is needed only by someone who has shown their own cards without it."""
        game, hand = self.game, state.current_hand
        if not game.may_share_card(hand):
            return board_size(game.plan)
        shown = ((cards, hand.piles.held[who]) for who, cards in hand.piles.shown.items() if who in hand.live)
        return any(game.lacks_shared_card(cards) and len(held) <= len(cards) for cards, held in shown)

    def _lacks_dice(self, state: State) -> bool:
        return not state.virtual and self.game.ranking.needs_dice and self.game.dice(state) is None

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        state, usual = position.state, super().legal(position, who)
        if self._lacks_dice(state):
            return NAMING_DICE, *usual[1:]
        if not super().waiting(state):
            return NAMING_BOARD, usual[-1]
        if self._is_asked_for_suited(position, who):
            return Option(SHOW, "suited", 0, self.game.ranking.layout.most), *usual
        return (*usual, NAMING_BOARD) if self._board_lacks(state) else usual

    def _is_asked_for_suited(self, position: Position, who: PersonId) -> bool:
        announced = position.hand.piles.announced.get(who)
        is_total_alone = announced is not None and announced.total is not None and announced.suited is None
        return is_total_alone and self.game.ranking.asks_suited

    def question(self, position: Position, who: PersonId) -> str:
        state = position.state
        if self._lacks_dice(state):
            return _("The reveal needs the dice.")
        if not super().waiting(state):
            lacks = self._board_lacks(state)
            return _n("The board lacks {count} card.", "The board lacks {count} cards.", lacks)
        if self._is_asked_for_suited(position, who):
            return _("The hands are level. {name}: how many cards of the suit?", name=position.name(who))
        return super().question(position, who)
