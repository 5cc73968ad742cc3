"""The preset keys `deck` and `ranking`."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from gm_tool.core.language.catalog import mark

T = TypeVar("T")

MOST_CARDS = 200
MOST_SUITS = 8
MOST_HANDS = 30
FARTHEST = 1000

Line = Annotated[str, Meta(min_length=1, max_length=60)]
Text = Line | dict[str, Line]
"""One text, or one for each language."""
Number = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
Numbers = Number | Annotated[tuple[Number, ...], Meta(max_length=20)]
Points = Annotated[int, Meta(ge=-100, le=100)]
Size = Annotated[int, Meta(ge=2, le=10)]
CardList = Number | Annotated[str, Meta(max_length=1000)] | tuple[Number | Line, ...]
"""Cards or ranks, with spaces between them or as a list."""
Tie = Literal["plus", "suit", "more-cards", "fewer-cards", "plus-total", "highest-card"]


class Suit(Struct, frozen=True):
    name: Annotated[Text, Meta(description=mark("What the suit is called. Any beginning of it can be typed"))]
    sign: Annotated[str, Meta(max_length=2, description=mark("Its sign on the cards"))] = ""
    colour: Annotated[Literal["plain", "red", "green"], Meta(description=mark("The colour of its cards"))] = "plain"


class OwnDeck(Struct, frozen=True):
    ranks: Annotated[CardList, Meta(description=mark("The cards of each suit, lowest first, as in 1..9 Knight"))]
    suits: Annotated[
        tuple[Line | Suit, ...], Meta(max_length=MOST_SUITS, description=mark("The suits, if there are any"))
    ] = ()
    copies: Annotated[
        int, Meta(ge=1, le=20, description=mark("How many there are of each of those cards, up to 20"))
    ] = 1
    extra: Annotated[CardList, Meta(description=mark("Cards with no suit. List one twice to have two"))] = ()


class NamedHand(Struct, frozen=True):
    name: Annotated[Text, Meta(description=mark("What the hand is called"))]
    cards: Annotated[CardList, Meta(description=mark("Exactly these cards. `or` gives another way"))] = ()
    holds: Annotated[CardList, Meta(description=mark("These cards, with any others beside them"))] = ()
    sets: Annotated[
        Size | Annotated[tuple[Size, ...], Meta(max_length=5)],
        Meta(description=mark("Cards of one rank: 2 is a pair, and [3, 2] a full house")),
    ] = ()
    run: Annotated[int, Meta(ge=0, le=10, description=mark("This many ranks in a row"))] = 0
    total: Annotated[Numbers, Meta(description=mark("The total that it must have, or a list of them"))] = ()
    size: Annotated[int, Meta(ge=0, le=20, description=mark("The fewest cards that it must have"))] = 0
    same_suit: Annotated[bool, Meta(description=mark("Whether all its cards must be of one suit"))] = False
    same_sign: Annotated[bool, Meta(description=mark("Whether a set or a run must be all plus or all minus"))] = False
    counts: Annotated[
        Number | None, Meta(description=mark("The total that it counts as, instead of beating every total"))
    ] = None
    pays: Annotated[
        str, Meta(max_length=20, description=mark("What a banker pays for it, as in 3 to 2. It is rounded down"))
    ] = ""


class Totals(Struct, frozen=True):
    target: Annotated[
        Numbers | Literal["highest", "lowest", "dice", "none"],
        Meta(description=mark("The total nearest to this wins: a number, a list, highest, lowest, dice, or none")),
    ] = "highest"
    bust: Annotated[
        Literal["over"] | Number | Annotated[tuple[Literal["over"] | Number, ...], Meta(max_length=20)],
        Meta(description=mark("Totals that cannot win: over, for any beyond the target, or numbers")),
    ] = ()
    values: Annotated[
        dict[str, Number | Annotated[tuple[Points, ...], Meta(min_length=1, max_length=3)]],
        Meta(description=mark("What cards count. With a list, the best of those numbers")),
    ] = {}
    sum_of: Annotated[
        Literal["all", "suit", "rank", "suit-or-rank"],
        Meta(description=mark("Which cards add up: all, or the best that share a suit or a rank")),
    ] = "all"
    any_suit: Annotated[CardList, Meta(description=mark("Cards that count as every suit"))] = ()
    hands: Annotated[
        tuple[NamedHand, ...],
        Meta(max_length=MOST_HANDS, description=mark("Named hands, best first. They beat any total")),
    ] = ()
    best_set: Annotated[
        Literal["highest", "lowest"], Meta(description=mark("Which set or run wins between hands of one name"))
    ] = "highest"
    ties: Annotated[
        tuple[Tie, ...], Meta(max_length=6, description=mark("What decides between equal totals, in order"))
    ] = ()


DeckKey = Annotated[
    Literal[32, 36, 52, 54, "sabacc"] | OwnDeck,
    Meta(description=mark("32, 36, 52 or 54 playing cards, sabacc, or suits and ranks of your own")),
]
RankingKey = Annotated[
    Literal["poker", "ace-to-five", "deuce-to-seven"] | Totals,
    Meta(description=mark("Which hand wins: poker, ace-to-five, deuce-to-seven, or a total")),
]


def listed(value: T | tuple[T, ...]) -> tuple[T, ...]:
    return value if isinstance(value, tuple) else (value,)


def words_of(cards: CardList) -> list[str]:
    return " ".join(map(str, listed(cards))).replace(",", " ").split()
