"""The French deck. A card typed without its suit is its rank alone, such as `J`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.report import Face

RANKS = "23456789TJQKA"
SUITS = "shdc"
RED_SUITS = ("h", "d")
JOKER: Card = "X"
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
NUMBERS = {rank: number for number, rank in enumerate(RANKS, 2)}
JACK, ACE = 11, 14


@cache
def full_deck(lowest: int = 2, jokers: int = 0) -> Cards:
    return tuple(rank + suit for rank in RANKS[lowest - 2 :] for suit in SUITS) + (JOKER,) * jokers


def rank_of(card: Card) -> int:
    """2 to 14. A joker has no rank."""
    return NUMBERS[card[0]]


def suit_of(card: Card) -> str:
    """Empty for a joker, and for a card typed without its suit."""
    return card[1:]


def suit_place(card: Card) -> int:
    return SUITS.index(suit_of(card))


def naturals(cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card != JOKER)


def lacks_suit(card: Card) -> bool:
    return card != JOKER and not suit_of(card)


def rank_letter(rank: int) -> str:
    # Translators: the letters on the jack, queen, king and ace, with spaces between.
    return _("J Q K A").split()[rank - JACK] if rank >= JACK else str(rank)


def face(card: Card) -> Face:
    if card == JOKER:
        return Face(JOKER)
    suit = suit_of(card)
    return Face(rank_letter(rank_of(card)), SYMBOLS.get(suit, ""), "red" if suit in RED_SUITS else "plain")


def spell(cards: Iterable[Card]) -> str:
    return " ".join(face(card).label for card in cards)


def check_in_deck(cards: Sequence[Card], deck: Cards) -> None:
    """Refuse a card that the deck lacks, and more copies of a card or a rank than it holds."""
    for card, count in Counter(cards).items():
        if card == JOKER:
            _check_jokers(count, deck.count(JOKER))
        elif card[0] + SUITS[0] not in deck:
            lowest = rank_letter(rank_of(deck[0]))
            raise Illegal(_("This deck has no {card}: its lowest rank is {rank}.", card=spell([card]), rank=lowest))
        elif suit_of(card) and count > 1:
            raise Illegal(_("{card} is there twice, but the deck has one.", card=spell([card])))
    for rank, count in Counter(card[0] for card in cards if card != JOKER).items():
        if count > len(SUITS):
            raise Illegal(
                _(
                    "Too many cards of rank {rank}: {count}, and the deck has 4.",
                    rank=spell([rank]),
                    count=count,
                )
            )


def _check_jokers(count: int, held: int) -> None:
    if not held:
        raise Illegal(_("This deck has no joker (X)."))
    if count > held:
        raise Illegal(_("Too many jokers (X): {count}, and the deck has {held}.", count=count, held=held))
