"""What a player does on a turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import GAIN, LOCK, STAND, SWAP, TRADE
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.model.cards import UNSEEN, Card
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.hand import PersonId, Stake
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.pile_events import Discarded, whisper_hand, with_piles
from gm_tool.core.table.stake_events import placed, with_all_in
from gm_tool.games.steps.progress import Progress, with_moved, with_progress

DOUBLE = keyword("double")


def _named(card: Card) -> tuple[Card, ...]:
    return () if card == UNSEEN else (card,)


def _with_hit(state: State, who: PersonId) -> State:
    return with_progress(state, have_hit=(*state.part(Progress).have_hit, who))


class Stood(Event, frozen=True, tag="custom.stood"):
    who: PersonId

    def apply(self, state: State) -> State:
        return with_moved(state, self.who)

    def tell(self, position: Position) -> str:
        return _("{name} stands.", name=position.name(self.who))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, STAND)


class Gained(Event, frozen=True, tag="custom.gained"):
    """The cards move by events of their own."""

    who: PersonId
    is_trade: bool = False
    may_go_on: bool = False

    def apply(self, state: State) -> State:
        if self.may_go_on:
            return _with_hit(state, self.who)
        return with_moved(state, self.who)

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        if self.is_trade:
            return _("{name} trades a card for one from the stock.", name=name)
        return _("{name} takes a card.", name=name)

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        if not self.is_trade:
            return PlainMove(self.who, GAIN)
        given = next(event.cards[0] for event in later if isinstance(event, Discarded))
        return PlainMove(self.who, TRADE, _named(given), is_secret=given != UNSEEN)


class BankerTook(Event, frozen=True, tag="custom.banker-took"):
    """A card that the rules gave the banker, which is therefore no move."""

    who: PersonId

    def tell(self, position: Position) -> str:
        return _("{name} takes a card.", name=position.name(self.who))


class Doubled(Event, frozen=True, tag="custom.doubled"):
    """`amount` is what it adds to the stake. The card comes by an event of its own."""

    who: PersonId
    amount: int
    all_in: bool = False

    def apply(self, state: State) -> State:
        state = placed(state, [Stake(self.who, self.amount, "bet")], [self.who] if self.all_in else [])
        return with_moved(_with_hit(state, self.who), self.who)

    def tell(self, position: Position) -> str:
        name, stake = position.name(self.who), position.amount(position.hand.total_of(self.who))
        said = _("{name} doubles the stake to {amount}, and takes one card.", name=name, amount=stake)
        return with_all_in(said, position, [self.who] if self.all_in else [])

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, DOUBLE)


class Swapped(Event, frozen=True, tag="custom.swapped"):
    who: PersonId
    given: Card
    taken: Card

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles.without_held(self.who, (self.given,))
        held = {**piles.held, self.who: (*piles.held[self.who], self.taken)}
        piles = replace(piles, held=held, pile=(*piles.pile[:-1], self.given))
        return with_moved(state.with_hand(piles=piles), self.who)

    def tell(self, position: Position) -> Narration | str:
        name, spell = position.name(self.who), position.table_game.spell
        if not position.state.virtual:
            return _("{name} swaps a card for the top discard.", name=name)
        given, taken = spell([self.given]), spell([self.taken])
        said = _("{name} takes {taken} from the discard pile, and leaves {given}.", name=name, taken=taken, given=given)
        return Narration(said, {self.who: whisper_hand(position, self.who)})

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, SWAP, _named(self.given))


class Locked(Event, frozen=True, tag="custom.locked"):
    who: PersonId
    card: Card

    def apply(self, state: State) -> State:
        up = state.current_hand.piles.up
        return with_moved(with_piles(state, up={**up, self.who: (*up.get(self.who, ()), self.card)}), self.who)

    def tell(self, position: Position) -> str:
        name = position.name(self.who)
        if not position.state.virtual:
            return _("{name} locks a card face up.", name=name)
        return _("{name} locks {card} face up.", name=name, card=position.table_game.spell([self.card]))

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(self.who, LOCK, _named(self.card))


class WentBust(Event, frozen=True, tag="custom.went-bust"):
    who: PersonId

    def apply(self, state: State) -> State:
        return with_moved(state, self.who).with_hand(bust=(*state.current_hand.bust, self.who))

    def tell(self, position: Position) -> str:
        return _("{name} is bust.", name=position.name(self.who))
