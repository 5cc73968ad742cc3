"""The virtual deck, from which each character and the GM keeps a hand between tests."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.chance import Chance
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.playing_cards import spell
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.model.table import MAIN_DESK
from gm_tool.core.table.seen import Handed, Handing, Seen, going_astray, seen_by
from gm_tool.games.pressure.events import changed
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Deck, SharedDeck, Tests, deck_at

SHUFFLE_CHANCE, FRESH_CHANCE, AUTO_CHANCE = "shuffle", "fresh", "auto"


def _with_deck(state: State, **changes: Any) -> State:
    deck = replace(deck_at(state), **changes)
    return state.with_part(SharedDeck(deck)) if _shares_deck(state) else changed(state, own_deck=deck)


def _shares_deck(state: State) -> bool:
    return state.part(Tests).own_deck is None


def _purpose(state: State, use: str) -> str:
    """One that starts with the game's name is counted for the whole session, and any other for this table."""
    return f"{NAME}.{use}" if _shares_deck(state) else f"test-{use}"


def _times_used(state: State, use: str) -> int:
    times: int = state.counters.get(_purpose(state, use), 0)
    return times


def _with_new_stock(state: State, stock: Cards) -> State:
    return _with_deck(state, stock=stock, discards=(), fresh_shuffles=_times_used(state, FRESH_CHANCE))


def chance_for(draft: Draft, use: str) -> Chance:
    return draft.chance(_purpose(draft.state, use))


class OwnDeckTaken(Event, frozen=True, tag="pressure.own-deck-taken"):
    def apply(self, state: State) -> State:
        return changed(state, own_deck=Deck())


def keep_decks_apart(draft: Draft) -> None:
    """Another GM's tests, or one beside an open test, must not draw on the cards that another table is using."""
    state = draft.state
    others = (state.at(number) for number in state.tables if number != state.focus)
    is_in_use = any(other.part(Tests).open and _shares_deck(other) for other in others)
    is_another_gms = draft.actor.desk != MAIN_DESK and len(state.tables) > 1
    if _shares_deck(state) and (is_in_use or is_another_gms):
        draft.emit(OwnDeckTaken())


class DeckOpened(Event, frozen=True, tag="pressure.deck-opened"):
    stock: Cards

    def apply(self, state: State) -> State:
        return _with_deck(_with_new_stock(state, self.stock), hands={})

    def tell(self, position: Position) -> str:
        return _("A new deck is shuffled for the tests.")


class StockRefilled(Event, frozen=True, tag="pressure.reshuffled"):
    cards: Cards

    def apply(self, state: State) -> State:
        return _with_new_stock(state, deck_at(state).stock + self.cards)

    def tell(self, position: Position) -> str:
        return _("The stock runs out, so the discards are shuffled into a new one.")


class SeenCardsBuried(Event, frozen=True, tag="pressure.seen-cards-buried"):
    stock: Cards

    def apply(self, state: State) -> State:
        return _with_deck(state, stock=self.stock)

    def tell(self, position: Position) -> str:
        return _("Cards that were seen before the `undo` would have gone to someone else, so this is a new shuffle.")


class HandFilled(Handing, frozen=True, tag="pressure.drew"):
    """Even with no cards, it marks the hand as just used."""

    who: PersonId
    cards: Cards

    @classmethod
    def current_shuffle(cls, state: State) -> str:
        """One order has one name, so fresh shuffles of an earlier stock are no part of it."""
        fresh = _times_used(state, FRESH_CHANCE)
        return f"{_times_used(state, SHUFFLE_CHANCE)}.{fresh if fresh > deck_at(state).fresh_shuffles else 0}"

    @classmethod
    def deck_name(cls, state: State) -> str:
        return "tests" if _shares_deck(state) else f"tests at {state.focus}"

    def handed(self) -> Handed:
        return ((self.who, card) for card in self.cards)

    def apply(self, state: State) -> State:
        deck = deck_at(state)
        hands = dict(deck.hands)
        hands[self.who] = hands.pop(self.who, ()) + self.cards
        return _with_deck(state, stock=deck.stock[len(self.cards) :], hands=hands)

    def tell(self, position: Position) -> Narration:
        if _missing(position.state, self.who):
            return Narration()
        cards = spell(deck_at(position.state).hands[self.who])
        whisper = _("{name}, your cards for the test: {cards}.", name=position.name(self.who), cards=cards)
        return Narration(whispers={self.who: whisper})


class Spent(Event, frozen=True, tag="pressure.spent"):
    who: PersonId
    cards: Cards
    is_unused_hand: bool = False

    def apply(self, state: State) -> State:
        deck = deck_at(state)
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
    if sorted(deck_at(draft.state).cards) != sorted(rules.cards):
        draft.emit(DeckOpened(chance_for(draft, SHUFFLE_CHANCE).shuffled(rules.cards)))
    for place, who in enumerate(sides):
        _bury_seen_cards(draft, sides[place:])
        if len(deck_at(draft.state).stock) < _missing(draft.state, who):
            # A stock's last cards are drawn before the next is made, so that each is remembered under its own shuffle.
            _draw(draft, who)
            _refill(draft, who, sides)
            _bury_seen_cards(draft, sides[place:])
        _draw(draft, who)


def _missing(state: State, who: PersonId) -> int:
    return HAND_SIZE - len(deck_at(state).hands.get(who, ()))


def _draw(draft: Draft, who: PersonId) -> None:
    cards = deck_at(draft.state).stock[: _missing(draft.state, who)]
    draft.emit(HandFilled(who, cards, shuffle=HandFilled.current_shuffle(draft.state)))


def _refill(draft: Draft, who: PersonId, sides: Sequence[PersonId]) -> None:
    while len((deck := deck_at(draft.state)).stock) < _missing(draft.state, who):
        if deck.discards:
            _shuffle_discards_in(draft)
        else:
            idle = next(holder for holder in deck.hands if holder not in sides)
            draft.emit(Spent(idle, deck.hands[idle], is_unused_hand=True))


def _shuffle_discards_in(draft: Draft) -> None:
    draft.emit(StockRefilled(chance_for(draft, SHUFFLE_CHANCE).shuffled(deck_at(draft.state).discards)))


def _bury_seen_cards(draft: Draft, drawers: Sequence[PersonId]) -> None:
    """If the first of them would draw a card that someone else has seen, the seen ones are shuffled to the bottom."""
    takers = [who for who in drawers for _card in range(_missing(draft.state, who))]
    stock, seen = deck_at(draft.state).stock, Seen()
    first = takers[: _missing(draft.state, drawers[0])]
    while going_astray(seers := seen_by(draft, HandFilled), zip(first, stock, strict=False)):
        seen |= seers
        stock = _shuffled_with_seen_last(draft, stock, seen)
        if going_astray(seen, zip(takers, stock, strict=False)) and deck_at(draft.state).discards:
            # The stock is so low that its bottom would be drawn too.
            _shuffle_discards_in(draft)
            seen |= seen_by(draft, HandFilled)
            stock = _shuffled_with_seen_last(draft, deck_at(draft.state).stock, seen)
    if seen:
        draft.emit(SeenCardsBuried(stock))


def _shuffled_with_seen_last(draft: Draft, stock: Cards, seen: Seen) -> Cards:
    return tuple(sorted(chance_for(draft, FRESH_CHANCE).shuffled(stock), key=lambda card: card in seen))


def give_up_hands(draft: Draft, people: Sequence[PersonId]) -> None:
    for who, cards in deck_at(draft.state).hands.items():
        if who in people:
            draft.emit(Spent(who, cards))
