"""The steps that need no choice of cards: dealing, betting and the showdown."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, mark
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table import piles
from gm_tool.core.table.bet_range import SHOW
from gm_tool.core.table.phases import FIRST_BETTING, SECOND_BETTING, Betting, Showdown, Skippable, betting_is_over
from gm_tool.core.table.stake_events import RoundOpened
from gm_tool.games.rankings.keys import Totals
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.plan import Step, board_size, first_of_kind

if TYPE_CHECKING:
    from gm_tool.games.rankings.totals.judge import TotalsJudge

BOARD, ROLL = keyword("board"), keyword("roll")
NAMING_BOARD = Option(BOARD, "cards", is_for_gm=True)
NAMING_DICE = Option(ROLL, "dice", is_for_gm=True)
_ROUNDS = (
    FIRST_BETTING.title,
    SECOND_BETTING.title,
    mark("third betting round"),
    mark("fourth betting round"),
    mark("fifth betting round"),
)


class StepPhase(Skippable):
    def __init__(self, game: Stepped, step: Step) -> None:
        self.game, self.step, self.id = game, step, step.id

    def waiting(self, state: State) -> Sequence[PersonId]:
        hand = state.current_hand
        return [who for who in hand.live if who not in hand.moved]

    def choosing(
        self, state: State, move: str, sizes: range, among: Cards, words: tuple[str, ...] = (), kept: Cards = ()
    ) -> Option:
        """A choice of virtual cards, with what a phone needs to add them up."""
        option = Option(move, "cards", sizes[0], sizes[-1], among=among, words=words)
        ranking = cast("TotalsJudge", self.game.ranking)
        if not isinstance(self.game.rules.ranking, Totals) or not (points := ranking.plain_points):
            return option
        targets = ranking.targets(self.game.dice(state))
        return replace(
            option,
            values=tuple(points[card] for card in among),
            base=sum(points[card] for card in kept + state.current_hand.piles.board),
            target=targets[0] if len(targets) == 1 else None,
        )

    def leads_to_betting(self, position: Position) -> bool:
        has_round = any(step.kind == "bet" for step in self.game.steps_ahead(position.hand))
        return has_round and not betting_is_over(position.hand)

    def or_go_on(self, position: Position, asked: str) -> str:
        """With real cards, the GM need not answer."""
        if position.state.virtual:
            return asked
        if self.leads_to_betting(position):
            return f"{asked} {_('Or go on to the betting.')}"
        return f"{asked} {_('Or go on to `show`.')}"


class Dealing(StepPhase):
    """The app does it at once, so the hand never stops here."""

    title = mark("the deal")

    def begin(self, draft: Draft) -> None:
        step = self.step
        if step.kind == "board":
            piles.deal_board(draft, step.count)
            return
        piles.deal_round(draft, dict.fromkeys(draft.hand.live, step.count), face_up=step.kind == "deal_up")
        if draft.state.virtual:
            return
        if step.kind == "deal_up":
            draft.answer(_n("Each gets {count} card face up.", "Each gets {count} cards face up.", step.count))
        else:
            draft.answer(_n("Each gets {count} card face down.", "Each gets {count} cards face down.", step.count))

    def waiting(self, state: State) -> Sequence[PersonId]:
        return ()

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        return ()

    def question(self, position: Position, who: PersonId) -> str:
        return ""


class StartingPile(Dealing):
    def __init__(self, game: Stepped, step: Step) -> None:
        """`step` is the one that comes next."""
        super().__init__(game, step)
        self.id = "pile"

    def begin(self, draft: Draft) -> None:
        piles.start_pile(draft)


class BettingRound(Betting):
    def __init__(self, game: Stepped, step: Step) -> None:
        title = _ROUNDS[step.number - 1] if step.number <= len(_ROUNDS) else mark("a betting round")
        super().__init__(step.id, title)
        self.game, self.step = game, step

    def begin(self, draft: Draft) -> None:
        bet = self.step.bet
        is_by_cards = bet.first != "left"
        if (bet.size or bet.bring_in or is_by_cards) and not betting_is_over(draft.hand):
            first = self._first(draft.state) if is_by_cards and draft.state.virtual else None
            draft.emit(RoundOpened(bet.size, bet.bring_in, first, is_by_cards and not draft.state.virtual))

    def _first(self, state: State) -> PersonId | None:
        """Between equals, the one nearest to the dealer's left."""
        hand, ranking = state.current_hand, self.game.ranking
        up = {who: cards for who in hand.live if (cards := hand.piles.up.get(who))}
        if self.step.bet.first == "best-hand":
            return max(up, key=lambda who: ranking.showing(up[who]), default=None)
        return min(up, key=lambda who: min(map(ranking.door, up[who])), default=None)

    def legal(self, position: Position, who: PersonId) -> Sequence[Option]:
        options = super().legal(position, who)
        plan = self.game.plan
        is_behind = len(position.hand.piles.board) < board_size(plan[: plan.index(self.step)])
        return (*options, NAMING_BOARD) if is_behind else options

    def question(self, position: Position, who: PersonId) -> str:
        if not position.hand.round.is_order_open:
            return super().question(position, who)
        if self.step.bet.first == "best-hand":
            asked = _("The best hand showing speaks first.")
        elif self.game.ranking.lowest_wins:
            asked = _("The highest card showing speaks first.")
        else:
            asked = _("The lowest card showing speaks first.")
        return f"{asked} {_('Put their name before the move, unless it is {name}.', name=position.name(who))}"


class Reveal(Showdown):
    """With real cards it waits for the dice and the board too."""

    def __init__(self, game: Stepped) -> None:
        self.game = game
        if first_of_kind(game.plan, "select"):
            self.title = mark("the reveal")

    def waiting(self, state: State) -> Sequence[PersonId]:
        showers = super().waiting(state)
        return [state.current_hand.dealer] if not showers and self._board_lacks(state) else showers

    def _board_lacks(self, state: State) -> int:
        return 0 if state.virtual else board_size(self.game.plan) - len(state.current_hand.piles.board)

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
        return announced is not None and announced.suited is None and self.game.ranking.asks_suited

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
