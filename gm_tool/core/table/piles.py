"""Dealing from the stock, and checking the cards that a player names."""

from collections.abc import Mapping, Sequence

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import UNSEEN, Cards, without
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.table.pile_events import (
    BoardDealt,
    Dealt,
    DealtRound,
    DealtUnseen,
    PileGathered,
    PileStarted,
    Received,
    Reshuffled,
    ShuffledAnew,
)
from gm_tool.core.table.seen import DEAL_CHANCE, FRESH_CHANCE, current_shuffle, going_astray, seen_by


def deal_cards(draft: Draft) -> None:
    game, order = draft.table_game, draft.hand.live
    cards = game.deck(draft.table_rules)
    dealt = game.hand_size * len(order)
    if not draft.state.virtual:
        draft.emit(DealtUnseen(game.hand_size, len(cards) - dealt))
        return
    deck = _shuffled_deck(draft, cards, order * game.hand_size)
    held = {who: deck[place : dealt : len(order)] for place, who in enumerate(order)}
    draft.emit(Dealt(held, deck[dealt:], shuffle=current_shuffle(draft.state)))


def _shuffled_deck(draft: Draft, cards: Cards, takers: Sequence[PersonId]) -> Cards:
    """The GM's rigged cards stay on top, whoever has seen them."""
    top, is_anew, astray = draft.state.table.rigged, False, list[str]()
    while True:
        deck = top + draft.chance(DEAL_CHANCE).shuffled(without(cards, top))
        seers, handed = seen_by(draft), list(zip(takers, deck, strict=False))
        astray += going_astray(seers, handed[: len(top)])
        if not going_astray(seers, handed[len(top) :]):
            break
        is_anew = True
    if is_anew:
        draft.emit(ShuffledAnew())
    if astray:
        draft.answer(Narration(aside=_("Someone else saw the rigged cards before the `undo`. `misdeal` deals others.")))
    return deck


def _top_of_stock(draft: Draft, takers: Sequence[PersonId], own_discards: int = 0, face_up: bool = False) -> Cards:
    """A card for each taker. The last `own_discards` are reshuffled only if all the others are too few."""
    count = len(takers)
    if len(draft.hand.piles.stock) < count:
        _reshuffle(draft, count, own_discards)
    if not draft.state.virtual:
        return (UNSEEN,) * count
    draft.end_preview()
    _bury_seen_cards(draft, takers, face_up)
    return draft.hand.piles.stock[:count]


def _reshuffle(draft: Draft, count: int, own_discards: int) -> None:
    if len(draft.hand.piles.pile) > 1:
        draft.emit(PileGathered())
    piles = draft.hand.piles
    earlier = piles.discards[: len(piles.discards) - own_discards]
    cards = earlier if len(piles.stock) + len(earlier) >= count else piles.discards
    draft.emit(Reshuffled(draft.chance("reshuffle").shuffled(cards) if draft.state.virtual else cards))


def _bury_seen_cards(draft: Draft, takers: Sequence[PersonId], face_up: bool) -> None:
    """If one would go astray, the stock is shuffled with those at the bottom."""
    stock, buried = draft.hand.piles.stock, set[str]()
    while going_astray(seers := seen_by(draft), zip(takers, stock, strict=False), face_up):
        buried |= seers.keys()
        stock = tuple(sorted(draft.chance(FRESH_CHANCE).shuffled(stock), key=lambda card: card in buried))
    if buried:
        draft.emit(ShuffledAnew(stock))


def replenish(draft: Draft, who: PersonId, count: int, own_discards: int = 0) -> None:
    if count:
        cards = _top_of_stock(draft, [who] * count, own_discards)
        draft.emit(Received(who, cards, shuffle=current_shuffle(draft.state)))


def deal_round(draft: Draft, counts: Mapping[PersonId, int], face_up: bool = False, own_discards: int = 0) -> None:
    """Singly, in the order of `counts`."""
    takers = [who for given in range(max(counts.values())) for who, count in counts.items() if count > given]
    cards = _top_of_stock(draft, takers, own_discards, face_up)
    hands = {who: tuple(card for taker, card in zip(takers, cards, strict=True) if taker == who) for who in takers}
    draft.emit(DealtRound(hands, face_up, shuffle=current_shuffle(draft.state)))


def deal_board(draft: Draft, count: int) -> None:
    cards = _top_of_stock(draft, [ONLOOKER] * count)
    draft.emit(BoardDealt(cards, shuffle=current_shuffle(draft.state)))


def start_pile(draft: Draft) -> None:
    cards = _top_of_stock(draft, [ONLOOKER])
    draft.emit(PileStarted(cards, shuffle=current_shuffle(draft.state)))


def own_cards(draft: Draft, who: PersonId, typed: Cards, among: Cards) -> Cards:
    """The virtual cards that a player means. Each must be `among` those that they may choose."""
    game, piles = draft.table_game, draft.hand.piles
    # Checked only after Enter, or the preview would tell an onlooker which cards are held.
    draft.end_preview()
    game.check_cards(draft.table_rules, typed)
    cards = game.with_suits(game.with_suits(typed, among), without(piles.held[who], among))
    if missing := without(cards, piles.held[who]):
        raise Illegal(
            _("{name} does not hold {cards}.", name=draft.name(who), cards=game.spell(missing)),
            _("Name cards from that hand, with their suits, or write `auto`."),
        )
    if fixed := without(cards, among):
        if not without(fixed, piles.up.get(who, ())):
            raise Illegal(_("Face up, and so not to be played: {cards}. Name a hidden card.", cards=game.spell(fixed)))
        raise Illegal(_("Set aside already: {cards}. Name only the new cards to add.", cards=game.spell(fixed)))
    return cards
