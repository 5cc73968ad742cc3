"""Events that start, move on and end a hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import DEALER
from gm_tool.core.language.text import typable
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.hand import Hand, PersonId, Round
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.bet_range import FOLD
from gm_tool.core.table.match_events import tell_after_hand
from gm_tool.core.table.stake_events import Refunded


class HandBegan(Event, frozen=True, tag="hand-began"):
    number: int
    dealer: PersonId
    players: tuple[PersonId, ...]
    for_wishes: bool = False
    without_chips: tuple[PersonId, ...] = ()
    has_banker: bool = False

    def apply(self, state: State) -> State:
        hand = Hand(self.number, self.dealer, self.players, self.for_wishes, has_banker=self.has_banker)
        return state.with_table(
            hand=hand, dealer=self.dealer, deal_passes=False, parts={}, next_antes={}, shows_tests=False
        )

    def tell(self, position: Position) -> str:
        said = _("Hand {number}: {name} deals.", number=self.number, name=position.name(self.dealer))
        if self.without_chips:
            said += " " + _("Not dealt in, for lack of chips: {names}.", names=position.names(self.without_chips))
        return said


class PhaseBegan(Event, frozen=True, tag="phase-began"):
    phase: str

    def apply(self, state: State) -> State:
        return state.with_hand(phase=self.phase, turn=None, moved=())


class TurnPassed(Event, frozen=True, tag="turn-passed"):
    who: PersonId

    def apply(self, state: State) -> State:
        return state.with_hand(turn=self.who)


class DealerNamed(Event, frozen=True, tag="dealer-named"):
    who: PersonId

    def apply(self, state: State) -> State:
        if hand := state.hand:
            state = state.with_hand(dealer=self.who, turn=hand.turn if hand.round.acted else None)
        return state.with_table(dealer=self.who, deal_passes=False)

    def tell(self, position: Position) -> str:
        if position.state.hand:
            return _("{name} is the dealer of this hand.", name=position.name(self.who))
        return _("{name} deals next.", name=position.name(self.who))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(None, DEALER, (typable(before.name(self.who)),))


class Folded(Event, frozen=True, tag="folded"):
    who: PersonId
    is_forced: bool = False
    """Whether the rules left them out, as when the banker can pay no more."""

    def apply(self, state: State) -> State:
        hand = state.current_hand
        held = dict(hand.piles.held)
        up = {who: cards for who, cards in hand.piles.up.items() if who != self.who}
        piles = replace(hand.piles, held=held, up=up, discards=hand.piles.discards + held.pop(self.who))
        return state.with_hand(folded=(*hand.folded, self.who), piles=piles, asked=None)

    def tell(self, position: Position) -> str:
        return _("{name} folds.", name=position.name(self.who))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove | None:
        is_refunded = any(isinstance(event, Refunded) and event.who == self.who for event in later[:1])
        return None if self.is_forced or is_refunded else PlainMove(self.who, FOLD)


class RoundEnded(Event, frozen=True, tag="round-ended"):
    def apply(self, state: State) -> State:
        return state.with_hand(round=Round(), betting_began=True)


class DebtHeld(Event, frozen=True, tag="debt-held"):
    """The debtor's stack must not change in mid-hand, so they pay these chips when it is over."""

    debt: Debt

    def apply(self, state: State) -> State:
        due = (self.debt.debtor, self.debt.creditor, self.debt.chips)
        return state.with_hand(debts_due=(*state.current_hand.debts_due, due))

    def tell(self, position: Position) -> str:
        return _("It is paid when the hand in play ends.")


class HandEnded(Event, frozen=True, tag="hand-ended"):
    have_dealt: tuple[PersonId, ...] = ()
    """Who has had their deal, in a game that lasts one deal each."""
    everyone_has_dealt: bool = False

    def apply(self, state: State) -> State:
        if match := state.table.match:
            state = state.with_table(match=match.after_hand(state.current_hand.dealer))
        played = state.hands_played + 1
        return state.with_table(hands_played=played, deal_passes=True, have_dealt=self.have_dealt).without_hand()

    def tell(self, position: Position) -> str:
        if match := position.state.table.match:
            return tell_after_hand(position, match)
        if self.everyone_has_dealt:
            return _("Everyone has dealt once, which makes a whole game. You may play on.")
        return ""


class Misdealt(Event, frozen=True, tag="misdealt"):
    def apply(self, state: State) -> State:
        return state.without_hand()

    def tell(self, position: Position) -> str:
        return _("Misdeal: all stakes go back, and the same dealer deals again.")


class CardsSwitched(Event, frozen=True, tag="cards-switched"):
    virtual: bool

    def apply(self, state: State) -> State:
        return state.with_table(virtual=self.virtual)

    def tell(self, position: Position) -> str:
        return _("The app deals the cards.") if self.virtual else _("Real cards are on the table.")


class Rigged(Event, frozen=True, tag="rigged"):
    cards: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_table(rigged=self.cards)

    def tell(self, position: Position) -> Narration:
        if self.cards:
            return Narration(aside=_("Cards set on top of the next hand's deck: {count}.", count=len(self.cards)))
        return Narration(aside=_("No cards are set on top of the deck any more."))
