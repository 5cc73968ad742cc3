"""The virtual deck, from which each character and the GM keeps a hand between tests."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.draft import Draft
from gm_tool.core.event import Event, Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.playing_cards import spell
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal
from gm_tool.core.state import State
from gm_tool.games.pressure.events import changed
from gm_tool.games.pressure.rules import PressureRules
from gm_tool.games.pressure.state import Deck, Tests


def _with_deck(state: State, **changes: Any) -> State:
    return changed(state, deck=replace(state.part(Tests).deck, **changes))


class DeckOpened(Event, frozen=True, tag="pressure.deck-opened"):
    stock: Cards

    def apply(self, state: State) -> State:
        return changed(state, deck=Deck(self.stock))

    def tell(self, position: Position) -> str:
        return _("A new deck is shuffled for the tests.")


class StockRefilled(Event, frozen=True, tag="pressure.reshuffled"):
    cards: Cards

    def apply(self, state: State) -> State:
        return _with_deck(state, stock=state.part(Tests).deck.stock + self.cards, discards=())

    def tell(self, position: Position) -> str:
        return _("The stock runs out, so the discards are shuffled into a new one.")


class HandFilled(Event, frozen=True, tag="pressure.drew"):
    """Even with no cards, it marks the hand as just used."""

    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        deck = state.part(Tests).deck
        hands = dict(deck.hands)
        hands[self.who] = hands.pop(self.who, ()) + self.cards
        return _with_deck(state, stock=deck.stock[len(self.cards) :], hands=hands)

    def tell(self, position: Position) -> Telling:
        cards = spell(position.state.part(Tests).deck.hands[self.who])
        whisper = _("{name}, your cards for the test: {cards}.", name=position.name(self.who), cards=cards)
        return Telling(whispers={self.who: whisper})


class Spent(Event, frozen=True, tag="pressure.spent"):
    who: PersonId
    cards: Cards
    is_unused_hand: bool = False

    def apply(self, state: State) -> State:
        deck = state.part(Tests).deck
        hands = {**deck.hands, self.who: without(deck.hands[self.who], self.cards)}
        held = {who: cards for who, cards in hands.items() if cards}
        return _with_deck(state, hands=held, discards=deck.discards + self.cards)

    def tell(self, position: Position) -> str:
        if self.is_unused_hand:
            return _("The deck has run dry, so {name} gives up an unused hand.", name=position.name(self.who))
        return ""


def check_deck_serves(hands: int, rules: PressureRules, on_table: int = 0) -> None:
    most = (len(rules.cards) - on_table) // HAND_SIZE
    if hands > most:
        raise Illegal(
            _("The deck has cards for {most} hands, not {hands}. Split the test in two.", most=most, hands=hands)
        )


def draw_up(draft: Draft, sides: Sequence[PersonId], rules: PressureRules) -> None:
    check_deck_serves(len(sides), rules)
    draft.curtain()
    if sorted(draft.state.part(Tests).deck.cards) != sorted(rules.cards):
        draft.emit(DeckOpened(draft.chance("pressure.shuffle").shuffled(rules.cards)))
    for who in sides:
        missing = HAND_SIZE - len(draft.state.part(Tests).deck.hands.get(who, ()))
        while len((deck := draft.state.part(Tests).deck).stock) < missing:
            if deck.discards:
                draft.emit(StockRefilled(draft.chance("pressure.shuffle").shuffled(deck.discards)))
            else:
                idle = next(holder for holder in deck.hands if holder not in sides)
                draft.emit(Spent(idle, deck.hands[idle], is_unused_hand=True))
        draft.emit(HandFilled(who, deck.stock[:missing]))
