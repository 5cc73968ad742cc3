"""Cards on the move between the stock, the hands and the discards. Real cards move as unseen ones."""

from msgspec.structs import replace

from gm_tool.core.cards import UNSEEN, Cards, without
from gm_tool.core.draft import Draft
from gm_tool.core.event import Event, Telling
from gm_tool.core.hand import PersonId, Piles
from gm_tool.core.language import _
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal
from gm_tool.core.state import State


def _whisper_hand(position: Position, who: PersonId) -> str:
    cards = position.table_game.spell(position.hand.piles.held[who])
    return _("{name}, your cards: {cards}.", name=position.name(who), cards=cards)


class Dealt(Event, frozen=True, tag="dealt"):
    held: dict[PersonId, Cards]
    stock: Cards

    def apply(self, state: State) -> State:
        return state.with_hand(piles=Piles(self.held, self.stock)).with_table(rigged=())

    def tell(self, position: Position) -> Telling:
        return Telling(whispers={who: _whisper_hand(position, who) for who in self.held})


class DealtUnseen(Event, frozen=True, tag="dealt-unseen"):
    each: int
    stock: int

    def apply(self, state: State) -> State:
        held = dict.fromkeys(state.current_hand.players, (UNSEEN,) * self.each)
        return state.with_hand(piles=Piles(held, (UNSEEN,) * self.stock))


class Discarded(Event, frozen=True, tag="discarded"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        held = {**piles.held, self.who: without(piles.held[self.who], self.cards)}
        return state.with_hand(piles=replace(piles, held=held, discards=piles.discards + self.cards))


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    """The oldest discards go under the stock, in this order."""

    cards: Cards

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        discards = piles.discards[len(self.cards) :]
        return state.with_hand(piles=replace(piles, stock=piles.stock + self.cards, discards=discards))

    def tell(self, position: Position) -> str:
        if position.hand.piles.counted:
            return _("The stock runs out, so the discards are shuffled into a new one.")
        return ""


class Received(Event, frozen=True, tag="received"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        held = {**piles.held, self.who: piles.held[self.who] + self.cards}
        return state.with_hand(piles=replace(piles, held=held, stock=piles.stock[len(self.cards) :]))

    def tell(self, position: Position) -> Telling | str:
        if not position.state.virtual:
            return ""
        new = _("New: {cards}.", cards=position.table_game.spell(self.cards))
        return Telling(whispers={self.who: f"{_whisper_hand(position, self.who)} {new}"})


class CountLost(Event, frozen=True, tag="count-lost"):
    def apply(self, state: State) -> State:
        return state.with_hand(piles=replace(state.current_hand.piles, counted=False))


def deal_cards(draft: Draft) -> None:
    game, order = draft.table_game, draft.hand.live
    deck = game.deck(draft.table_rules)
    dealt = game.hand_size * len(order)
    if not draft.state.virtual:
        draft.emit(DealtUnseen(game.hand_size, len(deck) - dealt))
        return
    top = draft.state.table.rigged
    deck = top + draft.chance("deal").shuffled(without(deck, top))
    draft.emit(Dealt({who: deck[place : dealt : len(order)] for place, who in enumerate(order)}, deck[dealt:]))


def replenish(draft: Draft, who: PersonId, count: int, own_discards: int = 0) -> None:
    """Deal `count` cards. The last `own_discards` are reshuffled only if all the others are too few."""
    piles = draft.hand.piles
    if len(piles.stock) < count:
        earlier = piles.discards[: len(piles.discards) - own_discards]
        pile = earlier if len(piles.stock) + len(earlier) >= count else piles.discards
        draft.emit(Reshuffled(draft.chance("reshuffle").shuffled(pile) if draft.state.virtual else pile))
    if count:
        if draft.state.virtual:
            draft.curtain()
        draft.emit(Received(who, draft.hand.piles.stock[:count]))


def check_own_cards(draft: Draft, who: PersonId, cards: Cards, among: Cards) -> None:
    """Each virtual card that this player names must be `among` those that they may choose."""
    game = draft.table_game
    # Checked only after Enter, or the preview would tell an onlooker which cards are held.
    draft.curtain()
    game.check_cards(draft.table_rules, cards)
    if missing := without(cards, draft.hand.piles.held[who]):
        raise Illegal(
            _("{name} does not hold {cards}.", name=draft.name(who), cards=game.spell(missing)),
            _("Name cards from that hand, with their suits, or write `auto`."),
        )
    if chosen := without(cards, among):
        raise Illegal(_("Set aside already: {cards}. Name only the new cards to add.", cards=game.spell(chosen)))
