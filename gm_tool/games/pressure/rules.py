"""The pressure test's preset keys."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tool.core.cards import Card, Cards
from gm_tool.core.language import mark
from gm_tool.core.limits import AMOUNT
from gm_tool.core.playing_cards import JACK, RED_SUITS, full_deck, rank_of, suit_of
from gm_tool.core.rules import Rules

NAME = "pressure"
CardValue = Annotated[int, Meta(ge=0, le=1000)]


class Values(Struct, frozen=True):
    J: CardValue = 11
    Q: CardValue = 12
    K: CardValue = 13
    A: CardValue = 14


class Sleeve(Struct, frozen=True):
    """An ace up the sleeve."""

    points: Annotated[int, Meta(ge=-AMOUNT, le=AMOUNT)] = 0
    power: Annotated[int, Meta(ge=0, le=AMOUNT)] = 0
    any_colour: bool = False
    destiny: bool = False


class PressureRules(Rules, frozen=True):
    values: Annotated[Values, Meta(description=mark("What the jack, queen, king and ace add to a total"))] = Values()
    colour: Annotated[
        Literal["suit", "red-black"],
        Meta(description=mark("What one colour means: one suit, or all red or all black")),
    ] = "suit"
    beating: Annotated[
        Literal["together", "strongest-first"],
        Meta(description=mark("Whether a beaten card still beats, or the strongest cards act first")),
    ] = "together"
    jokers: Annotated[int, Meta(ge=0, le=4, description=mark("The jokers in the deck"))] = 2
    points_per_success: Annotated[
        int, Meta(ge=1, le=AMOUNT, description=mark("The points of effect that make one success"))
    ] = 5
    max_successes: Annotated[
        int, Meta(ge=1, le=AMOUNT, description=mark("The most successes that an effect can give"))
    ] = 5
    sleeves: Annotated[
        dict[str, Sleeve],
        Meta(description=mark("Aces up the sleeve by name, each with any of points, power, any_colour, destiny")),
    ] = {}

    @property
    def cards(self) -> Cards:
        return full_deck(jokers=self.jokers)

    def points(self, card: Card) -> int:
        """What a card other than a joker adds to a total."""
        rank = rank_of(card)
        values = self.values
        return rank if rank < JACK else (values.J, values.Q, values.K, values.A)[rank - JACK]

    def colour_of(self, card: Card) -> str:
        suit = suit_of(card)
        return suit if self.colour == "suit" else "red" if suit in RED_SUITS else "black"
