"""The virtual deck, from which each character and the GM keeps a hand between tests."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import HAND_SIZE, Card, Cards, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.playing_cards import spell
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.table.seen import going_astray
from gm_tool.games.pressure.events import changed
from gm_tool.games.pressure.rules import PressureRules
from gm_tool.games.pressure.state import Deck, Tests

SHUFFLE_CHANCE, FRESH_CHANCE = "pressure.shuffle", "pressure.fresh"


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


class SeenCardsBuried(Event, frozen=True, tag="pressure.seen-cards-buried"):
    stock: Cards

    def apply(self, state: State) -> State:
        return _with_deck(state, stock=self.stock)

    def tell(self, position: Position) -> str:
        return _("Cards that were seen before the `undo` would have gone to someone else, so this is a new shuffle.")


class HandFilled(Event, frozen=True, tag="pressure.drew"):
    """Even with no cards, it marks the hand as just used."""

    who: PersonId
    cards: Cards
    shuffle: str = ""
    """The order that the stock was in, by the name that `_current_shuffle` gives it."""

    def apply(self, state: State) -> State:
        deck = state.part(Tests).deck
        hands = dict(deck.hands)
        hands[self.who] = hands.pop(self.who, ()) + self.cards
        return _with_deck(state, stock=deck.stock[len(self.cards) :], hands=hands)

    def tell(self, position: Position) -> Narration:
        cards = spell(position.state.part(Tests).deck.hands[self.who])
        whisper = _("{name}, your cards for the test: {cards}.", name=position.name(self.who), cards=cards)
        return Narration(whispers={self.who: whisper})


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
    draft.end_preview()
    if sorted(draft.state.part(Tests).deck.cards) != sorted(rules.cards):
        draft.emit(DeckOpened(draft.chance(SHUFFLE_CHANCE).shuffled(rules.cards)))
    for who in sides:
        missing = HAND_SIZE - len(draft.state.part(Tests).deck.hands.get(who, ()))
        while len((deck := draft.state.part(Tests).deck).stock) < missing:
            if deck.discards:
                draft.emit(StockRefilled(draft.chance(SHUFFLE_CHANCE).shuffled(deck.discards)))
            else:
                idle = next(holder for holder in deck.hands if holder not in sides)
                draft.emit(Spent(idle, deck.hands[idle], is_unused_hand=True))
        _bury_seen_cards(draft, who, missing)
        draft.emit(HandFilled(who, draft.state.part(Tests).deck.stock[:missing], _current_shuffle(draft.state)))


def _current_shuffle(state: State) -> str:
    return ".".join(str(state.side_counters.get(purpose, 0)) for purpose in (SHUFFLE_CHANCE, FRESH_CHANCE))


def _seen_by(draft: Draft) -> dict[Card, set[PersonId]]:
    """Who drew each card of the present shuffle, in steps that were taken back."""
    seers, shuffle = defaultdict(set), _current_shuffle(draft.state)
    for event in chain.from_iterable(draft.undone()):
        if isinstance(event, HandFilled) and event.shuffle == shuffle:
            for card in event.cards:
                seers[card].add(event.who)
    return dict(seers)


def _bury_seen_cards(draft: Draft, who: PersonId, count: int) -> None:
    """If they would draw a card that someone else has seen, the stock is shuffled with the seen ones at the bottom."""
    stock, buried = draft.state.part(Tests).deck.stock, set[Card]()
    while going_astray(seers := _seen_by(draft), ((who, card) for card in stock[:count])):
        buried |= seers.keys()
        stock = tuple(sorted(draft.chance(FRESH_CHANCE).shuffled(stock), key=lambda card: card in buried))
    if buried:
        draft.emit(SeenCardsBuried(stock))
