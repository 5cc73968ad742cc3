"""Naming the board, when the cards are real."""

from collections.abc import Iterable

from gm_tool.core.language.catalog import _, _n, mark
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.move import Move
from gm_tool.core.table import flow
from gm_tool.core.table.pile_events import BoardNamed
from gm_tool.games.steps.base import game_of
from gm_tool.games.steps.phases import BOARD
from gm_tool.games.steps.plan import board_size


class NameBoard(Move, frozen=True):
    word = BOARD
    cards: Cards

    def play(self, draft: Draft) -> None:
        game, piles = game_of(draft), draft.hand.piles
        if draft.state.virtual:
            raise flow.not_now(draft, _("With virtual cards, the app lays the board."))
        size, known = board_size(game.plan), len(piles.board)
        # A GM may well read out the whole board again, with its new card.
        is_retyped = len(self.cards) > known and self.cards[:known] == piles.board and self._cannot_add(draft)
        new = self.cards[known:] if is_retyped else self.cards
        if known + len(new) > size:
            said = _n(
                "The board has {count} card, not {given}.",
                "The board has {count} cards, not {given}.",
                size,
                given=known + len(new),
            )
            raise Illegal(said, _("Name only the new cards. To correct one, `undo` first."))
        game.ranking.deck.check(sum(piles.shown.values(), piles.board + new))
        draft.emit(BoardNamed(new))
        flow.advance(draft)

    def _cannot_add(self, draft: Draft) -> bool:
        game, board = game_of(draft), draft.hand.piles.board
        is_too_long = len(board + self.cards) > board_size(game.plan)
        return is_too_long or any(game.ranking.deck.cards.count(card) == 1 for card in board)

    def arguments(self) -> Iterable[object]:
        return self.cards

    @property
    def is_for_gm(self) -> bool:
        return True


def read_board(draft: Draft, words: Words) -> NameBoard:
    words.expect(_("cards"))
    return NameBoard(draft.table_game.read_cards(words.card_words()))


COMMAND = Command(
    BOARD,
    read_board,
    Topic.HAND,
    mark("board CARDS"),
    mark("Name real shared cards, at any time and any number at once. The showdown waits for them."),
    mark("board As Kd 7c"),
    kind=Kind.MOVE,
)
