"""The 62 sabacc cards, and how they are written."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from gm_tool.core.cards import Card, Cards
from gm_tool.core.language import _
from gm_tool.core.refusal import Illegal, Unreadable
from gm_tool.core.report import Face
from gm_tool.core.text import MINUS_SIGNS, shorten

ZERO: Card = "0"
ZEROS = 2
HIGHEST = 10
SYMBOLS = {"c": "●", "t": "▲", "s": "■"}
DECK: Cards = (
    *(f"{sign}{number}{suit}" for suit in SYMBOLS for sign in "+-" for number in range(1, HIGHEST + 1)),
    *(ZERO,) * ZEROS,
)
SUIT_SPELLINGS = {
    spelling: spellings[0]
    for spellings in (("c", "●", "○", "кр", "ko"), ("t", "▲", "△", "тр", "tr"), ("s", "■", "□", "кв", "kw"))
    for spelling in spellings
}
_SUIT = "|".join(sorted(SUIT_SPELLINGS, key=len, reverse=True))
_CARD = re.compile(rf"[+-]?0|(?P<number>[+-]?[1-9][0-9]{{0,8}})(?P<suit>{_SUIT})")


def points(card: Card) -> int:
    return 0 if card == ZERO else int(card[:-1])


def is_of_suit(card: Card, suit: str) -> bool:
    """`suit` is a suit's name or its first letter. A zero counts as every suit."""
    return card == ZERO or card[-1] == suit[0]


def face(card: Card) -> Face:
    if card == ZERO:
        return Face(ZERO)
    return Face(card[:-1], SYMBOLS[card[-1]], "green" if points(card) > 0 else "red")


def spell(cards: Iterable[Card]) -> str:
    return " ".join(face(card).label for card in cards)


def read_cards(words: Sequence[str]) -> Cards:
    cards = []
    for word in words:
        text = word.lower().translate(MINUS_SIGNS).replace("\ufe0f", "")
        if _CARD.sub("", text):
            raise Unreadable(
                _("{word} is no card.", word=shorten(word)),
                _("Write a number and a suit, as in `+5c`, `-3t` or `+10s`, or `0`."),
            )
        cards += [
            f"{int(found['number']):+}{SUIT_SPELLINGS[found['suit']]}" if found["suit"] else ZERO
            for found in _CARD.finditer(text)
        ]
    return tuple(cards)


def check_in_deck(cards: Cards) -> None:
    for card, count in Counter(cards).items():
        if card not in DECK:
            raise Illegal(_("This deck has no {card}: its cards run from -10 to +10.", card=spell([card])))
        if card == ZERO and count > ZEROS:
            raise Illegal(_("Too many zeros: {count}, and the deck has 2.", count=count))
        if card != ZERO and count > 1:
            raise Illegal(_("{card} is there twice, but the deck has one.", card=spell([card])))
