"""Cards on the move between the stock, the hands and the discards. Real cards move as unseen ones."""

from msgspec.structs import replace

from gm_tool.core.cards import UNSEEN, Cards, without
from gm_tool.core.event import Event, Telling
from gm_tool.core.hand import PersonId, Piles
from gm_tool.core.language import _
from gm_tool.core.refusal import Illegal
from gm_tool.core.scene import Scene
from gm_tool.core.state import State
from gm_tool.core.step import Step
from gm_tool.core.words import Words


def _whisper_hand(scene: Scene, who: PersonId) -> str:
    cards = scene.table_game.spell(scene.hand.piles.held[who])
    return _("{name}, your cards: {cards}.", name=scene.name(who), cards=cards)


class Dealt(Event, frozen=True, tag="dealt"):
    held: dict[PersonId, Cards]
    stock: Cards

    def apply(self, state: State) -> State:
        return replace(state.with_hand(piles=Piles(self.held, self.stock)), rigged=())

    def tell(self, scene: Scene) -> Telling:
        return Telling(whispers={who: _whisper_hand(scene, who) for who in self.held})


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

    def tell(self, scene: Scene) -> str:
        if scene.hand.piles.counted:
            return _("The stock runs out, so the discards are shuffled into a new one.")
        return ""


class Received(Event, frozen=True, tag="received"):
    who: PersonId
    cards: Cards

    def apply(self, state: State) -> State:
        piles = state.current_hand.piles
        held = {**piles.held, self.who: piles.held[self.who] + self.cards}
        return state.with_hand(piles=replace(piles, held=held, stock=piles.stock[len(self.cards) :]))

    def tell(self, scene: Scene) -> Telling | str:
        if not scene.state.virtual:
            return ""
        new = _("New: {cards}.", cards=scene.table_game.spell(self.cards))
        return Telling(whispers={self.who: f"{_whisper_hand(scene, self.who)} {new}"})


class CountLost(Event, frozen=True, tag="count-lost"):
    def apply(self, state: State) -> State:
        return state.with_hand(piles=replace(state.current_hand.piles, counted=False))


def deal_cards(step: Step) -> None:
    game, order = step.table_game, step.hand.live
    deck = game.deck(step.table_rules)
    dealt = game.hand_size * len(order)
    if not step.state.virtual:
        step.emit(DealtUnseen(game.hand_size, len(deck) - dealt))
        return
    top = step.state.rigged
    deck = top + step.chance("deal").shuffled(without(deck, top))
    step.emit(Dealt({who: deck[place : dealt : len(order)] for place, who in enumerate(order)}, deck[dealt:]))


def replenish(step: Step, who: PersonId, count: int, own_discards: int = 0) -> None:
    """Deal `count` cards. The last `own_discards` are reshuffled only if all the others are too few."""
    piles = step.hand.piles
    if len(piles.stock) < count:
        earlier = piles.discards[: len(piles.discards) - own_discards]
        pile = earlier if len(piles.stock) + len(earlier) >= count else piles.discards
        step.emit(Reshuffled(step.chance("reshuffle").shuffled(pile) if step.state.virtual else pile))
    if count:
        if step.state.virtual:
            step.curtain()
        step.emit(Received(who, step.hand.piles.stock[:count]))


def read_own_cards(step: Step, who: PersonId, words: Words, among: Cards) -> Cards:
    """Virtual cards that this player names, each of which must be `among` those that they may choose."""
    game = step.table_game
    cards = game.read_cards(words.card_words())
    # Checked only after Enter, or the preview would tell an onlooker which cards are held.
    step.curtain()
    game.check_cards(step.table_rules, cards)
    if missing := without(cards, step.hand.piles.held[who]):
        raise Illegal(
            _("{name} does not hold {cards}.", name=step.name(who), cards=game.spell(missing)),
            _("Name cards from that hand, with their suits, or write `auto`."),
        )
    if chosen := without(cards, among):
        raise Illegal(_("Set aside already: {cards}. Name only the new cards to add.", cards=game.spell(chosen)))
    return cards
