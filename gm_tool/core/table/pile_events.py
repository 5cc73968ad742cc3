"""Cards on the move between the stock, the hands, the board and the discards. Real cards move as unseen ones."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.keywords import BOARD, NONE
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.cards import UNSEEN, Cards
from gm_tool.core.model.event import Event, Narration, PlainMove
from gm_tool.core.model.hand import PersonId, Piles
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import ONLOOKER, State
from gm_tool.core.table.seen import FRESH_CHANCE, Handed, Handing


def with_piles(state: State, **changes: Any) -> State:
    return state.with_hand(piles=replace(state.current_hand.piles, **changes))


def _off_the_stock(state: State, count: int, **changes: Any) -> State:
    return with_piles(state, stock=state.current_hand.piles.stock[count:], **changes)


def _each_card(hands: dict[PersonId, Cards]) -> Handed:
    return ((who, card) for who, cards in hands.items() for card in cards)


def _added(hands: dict[PersonId, Cards], new: dict[PersonId, Cards]) -> dict[PersonId, Cards]:
    return hands | {who: hands.get(who, ()) + cards for who, cards in new.items()}


def whisper_hand(position: Position, who: PersonId, new: Cards = ()) -> str:
    spell, held = position.table_game.spell, position.hand.piles.held[who]
    said = _("{name}, your cards: {cards}.", name=position.name(who), cards=spell(held))
    return f"{said} {_('New: {cards}.', cards=spell(new))}" if new else said


def picking(who: PersonId, command: str, cards: Cards) -> PlainMove:
    """A move that chooses some of a player's cards. Real ones are only counted."""
    if not cards:
        return PlainMove(who, command, (local(NONE),))
    if UNSEEN in cards:
        return PlainMove(who, command, (len(cards),))
    return PlainMove(who, command, cards, is_secret=True)


def next_discards(who: PersonId, events: Sequence[Event]) -> Cards:
    return next(event.cards for event in events if isinstance(event, Discarded) and event.who == who)


class Dealt(Handing, frozen=True, tag="dealt"):
    held: dict[PersonId, Cards]
    stock: Cards

    def apply(self, state: State) -> State:
        piles = Piles(self.held, self.stock, fresh_shuffles=state.table.counters.get(FRESH_CHANCE, 0))
        return state.with_hand(piles=piles).with_table(rigged=())

    def handed(self) -> Handed:
        return _each_card(self.held)

    def tell(self, position: Position) -> Narration:
        return Narration(whispers={who: whisper_hand(position, who) for who, cards in self.held.items() if cards})


class DealtUnseen(Event, frozen=True, tag="dealt-unseen"):
    each: int
    stock: int

    def apply(self, state: State) -> State:
        held = dict.fromkeys(state.current_hand.players, (UNSEEN,) * self.each)
        return state.with_hand(piles=Piles(held, (UNSEEN,) * self.stock))


class DealtRound(Handing, frozen=True, tag="dealt-round"):
    cards: dict[PersonId, Cards]
    face_up: bool = False

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        up = _added(piles.up, self.cards) if self.face_up else piles.up
        return _off_the_stock(state, sum(map(len, self.cards.values())), held=_added(piles.held, self.cards), up=up)

    def handed(self) -> Handed:
        return _each_card(self.cards)

    def is_face_up(self) -> bool:
        return self.face_up

    def tell(self, position: Position) -> Narration | str:
        if not position.state.virtual:
            return ""
        if self.face_up:
            spell = position.table_game.spell
            shown = ", ".join(f"{position.name(who)} {spell(cards)}" for who, cards in self.cards.items())
            return _("Face up: {cards}.", cards=shown)
        held = position.hand.piles.held
        new = {who: () if cards == held[who] else cards for who, cards in self.cards.items()}
        return Narration(whispers={who: whisper_hand(position, who, cards) for who, cards in new.items()})


class Received(Handing, frozen=True, tag="received"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        held = _added(state.current_hand.piles.held, {self.who: self.cards})
        return _off_the_stock(state, len(self.cards), held=held)

    def handed(self) -> Handed:
        return _each_card({self.who: self.cards})

    def tell(self, position: Position) -> Narration | str:
        if not position.state.virtual:
            return ""
        return Narration(whispers={self.who: whisper_hand(position, self.who, self.cards)})


def _tell_board(position: Position) -> str:
    return _("The board: {cards}.", cards=position.table_game.spell(position.hand.piles.board))


class BoardDealt(Handing, frozen=True, tag="board-dealt"):
    cards: Cards

    def apply(self, state: State) -> State:
        known = tuple(card for card in self.cards if card != UNSEEN)
        return _off_the_stock(state, len(self.cards), board=state.current_hand.piles.board + known)

    def handed(self) -> Handed:
        return _each_card({ONLOOKER: self.cards})

    def tell(self, position: Position) -> str:
        if position.state.virtual:
            return _tell_board(position)
        return _n("{count} card goes to the board.", "{count} cards go to the board.", len(self.cards))


class BoardNamed(Event, frozen=True, tag="board-named"):
    """Real cards, whenever the GM cares to type them."""

    cards: Cards

    def apply(self, state: State) -> State:
        return with_piles(state, board=state.current_hand.piles.board + self.cards)

    def tell(self, position: Position) -> str:
        return _tell_board(position)

    def as_move(self, before: Position, later: Sequence[Event]) -> PlainMove:
        return PlainMove(None, BOARD, self.cards)


class PileStarted(Handing, frozen=True, tag="pile-started"):
    cards: Cards

    def apply(self, state: State) -> State:
        return _off_the_stock(state, len(self.cards), pile=state.current_hand.piles.pile + self.cards)

    def handed(self) -> Handed:
        return _each_card({ONLOOKER: self.cards})

    def tell(self, position: Position) -> str:
        return _tell_pile(position) or _("One card is turned up as the discard pile.")


def _tell_pile(position: Position) -> str:
    if not position.state.virtual:
        return ""
    return _("On the discard pile: {card}.", card=position.table_game.spell(position.hand.piles.pile[-1:]))


class Discarded(Event, frozen=True, tag="discarded"):
    who: PersonId
    cards: Cards
    face_up: bool = False

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles.without_held(self.who, self.cards)
        if self.face_up:
            return state.with_hand(piles=replace(piles, pile=piles.pile + self.cards))
        return state.with_hand(piles=replace(piles, discards=piles.discards + self.cards))

    def tell(self, position: Position) -> str:
        return _tell_pile(position) if self.face_up else ""


class PileGathered(Event, frozen=True, tag="pile-gathered"):
    """All but the top of the face-up pile joins the other discards, to be shuffled."""

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        return with_piles(state, discards=piles.pile[:-1] + piles.discards, pile=piles.pile[-1:])


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    """The oldest discards go under the stock, in this order."""

    cards: Cards

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        return with_piles(state, stock=piles.stock + self.cards, discards=piles.discards[len(self.cards) :])

    def tell(self, position: Position) -> str:
        if position.hand.piles.counted:
            return _("The stock runs out, so the discards are shuffled into a new one.")
        return ""


class ShuffledAnew(Event, frozen=True, tag="shuffled-anew"):
    """With no `stock`, it is the deal that follows which has a new shuffle."""

    stock: Cards = ()

    def apply(self, state: State) -> State:
        return with_piles(state, stock=self.stock) if self.stock else state

    def tell(self, position: Position) -> str:
        return _("Cards that were seen before the `undo` would have gone to someone else, so this is a new shuffle.")


class CountLost(Event, frozen=True, tag="count-lost"):
    def apply(self, state: State) -> State:
        return with_piles(state, counted=False)
