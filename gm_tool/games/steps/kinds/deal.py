"""Cards that nobody chooses: hidden ones, face-up ones and the board."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from gm_tool.core.language.catalog import _, _n, _p, mark
from gm_tool.core.language.keywords import BOARD
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.words import Words
from gm_tool.core.model.cards import Cards, Holding
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.game import Phase
from gm_tool.core.model.guide import Entry
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.pile_events import BoardNamed
from gm_tool.core.table.piles import deal_board, deal_round, start_pile
from gm_tool.games.steps.playout import Playout, Stock, take
from gm_tool.games.steps.rules import Count
from gm_tool.games.steps.step import (
    Plan,
    S,
    Step,
    Stepped,
    StepPhase,
    board_size,
    first_step,
    game_of,
    has_pile,
    has_step,
)

NAMING_BOARD = Option(BOARD, "cards", is_for_gm=True)


class Dealing(StepPhase[S]):
    """The app does it at once, so the hand never stops here."""

    title = mark("the deal")

    def waiting(self, state: State) -> Sequence[PersonId]:
        return ()

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return ()

    def question(self, position: Position, who: PersonId) -> str:
        return ""


class DealingHands(Dealing["DealStep"]):
    def begin(self, draft: Draft) -> None:
        step, hand = self.step, draft.hand
        if step == self.game.shared_deal and len(hand.piles.stock) < len(hand.live):
            draft.answer(_("The stock cannot give everyone a last card, so one is turned up for all."))
            deal_board(draft, 1)
            return
        deal_round(draft, dict.fromkeys(draft.hand.live, step.count), face_up=step.is_face_up)
        if draft.state.virtual:
            return
        if step.is_face_up:
            draft.answer(_n("Each gets {count} card face up.", "Each gets {count} cards face up.", step.count))
        else:
            draft.answer(_n("Each gets {count} card face down.", "Each gets {count} cards face down.", step.count))


class DealingBoard(Dealing["BoardStep"]):
    def begin(self, draft: Draft) -> None:
        deal_board(draft, self.step.count)


class StartingPile(Dealing[Step]):
    def __init__(self, game: Stepped, step: Step) -> None:
        """`step` is the one that comes next."""
        super().__init__(game, step)
        self.id = "pile"

    def begin(self, draft: Draft) -> None:
        start_pile(draft)


class NameBoard(Move, frozen=True):
    word = BOARD
    cards: Cards

    def play(self, draft: Draft) -> None:
        game, piles = game_of(draft), draft.hand.piles
        if draft.state.virtual:
            raise flow.not_now(draft, _("With virtual cards, the app lays the board."))
        size, known = board_size(game.plan) + game.may_share_card(draft.hand), len(piles.board)
        if not size:
            raise Illegal(_("There are cards enough for everyone, so this hand has no shared one."))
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
        game.check_together(draft, [*piles.shown.values()], piles.board + new)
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


BOARD_COMMAND = Command(
    BOARD,
    read_board,
    Topic.HAND,
    mark("board CARDS"),
    mark("Name real shared cards, at any time and any number at once. The showdown waits for them."),
    mark("board As Kd 7c"),
    kind=Kind.MOVE,
)


DealKey = Annotated[Count | None, Meta(description=mark("Hidden cards to each player"), examples=[2])]
DealUpKey = Annotated[Count | None, Meta(description=mark("Face-up cards to each player"), examples=[1])]
BoardKey = Annotated[Count | None, Meta(description=mark("Shared cards"), examples=[3])]


class DealStep(Step, frozen=True):
    kind = "deal"
    changes_hand = True
    is_face_up: ClassVar[bool] = False
    count: int

    def phase(self, game: Stepped) -> Phase:
        return DealingHands(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        if self.is_face_up:
            text = _n("{count} card each, face up.", "{count} cards each, face up.", self.count)
        else:
            text = _n("{count} hidden card each.", "{count} hidden cards each.", self.count)
        if self == game.shared_deal:
            text += " " + _("If too few are left, one face up for all.")
        if has_pile(game.plan) and self == first_step(game.plan, DealStep):
            text += " " + _("One more starts the discard pile, face up.")
        yield Entry(_p("step", "Deal"), text, keys=self.guide_keys)

    @property
    def cards_dealt(self) -> int:
        return self.count

    def play_out(self, holding: Holding, stock: Stock, playout: Playout) -> Holding:
        loose, fixed, has_selected = holding
        if self.is_face_up:
            return Holding(loose, fixed + take(stock, self.count), has_selected)
        return Holding(loose + take(stock, self.count), fixed, has_selected)


class DealUpStep(DealStep, frozen=True):
    kind = "deal_up"
    is_face_up = True


class BoardStep(Step, frozen=True):
    kind = "board"
    commands = (BOARD_COMMAND,)
    count: int

    def phase(self, game: Stepped) -> Phase:
        return DealingBoard(game, self)

    def guide(self, game: Stepped) -> Iterator[Entry]:
        text = _n("{count} shared card, face up.", "{count} shared cards, face up.", self.count)
        yield Entry(_("Board"), text, keys=self.guide_keys)

    @property
    def board_cards(self) -> int:
        return self.count


def opening_deal(plan: Plan) -> int:
    """The cards that come with the shuffle, before any phase."""
    return plan[0].cards_dealt if has_step(plan[:1], DealStep.kind) else 0
