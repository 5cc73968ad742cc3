"""The pressure test's preset keys."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.playing_cards import JACK, RED_SUITS, full_deck, rank_of, suit_of
from gm_tool.core.model.rules import Rules
from gm_tool.games.pressure.parser.bonus import reads_stats, terms_of

NAME = "pressure"
SCENE_KEYS = ("helper", "penalties", "difficulties", "out_at", "actions")
CardValue = Annotated[int, Meta(ge=0, le=1000)]
Points = Annotated[int, Meta(ge=-AMOUNT, le=AMOUNT)]
LONGEST_FORMULA = 200
Formula = Annotated[str, Meta(max_length=LONGEST_FORMULA)]


class Values(Struct, frozen=True):
    J: CardValue = 11
    Q: CardValue = 12
    K: CardValue = 13
    A: CardValue = 14


class Sleeve(Struct, frozen=True):
    """An ace up the sleeve."""

    points: Points = 0
    power: Annotated[int, Meta(ge=0, le=AMOUNT)] = 0
    any_colour: bool = False
    destiny: bool = False


class Action(Struct, frozen=True):
    """A test with a name, and what comes of it."""

    bonus: Annotated[Formula, Meta(description=mark("The actor's bonus: a number, or a formula of their stats"))] = "0"
    against: Annotated[Formula, Meta(description=mark("The target's bonus, from the target's stats"))] = "0"
    need: Annotated[int, Meta(ge=1, le=AMOUNT, description=mark("The successes that are needed"))] = 1
    each_success: Annotated[
        dict[str, Points], Meta(description=mark("Stats of the target, each with what one success adds to it"))
    ] = {}
    on_failure: Annotated[
        dict[str, Points], Meta(description=mark("Stats of the actor, each with what a failure or bad luck adds to it"))
    ] = {}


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
    helper: Annotated[Points, Meta(description=mark("The points that each helper adds"))] = 3
    penalties: Annotated[
        dict[str, Points], Meta(description=mark("Stats by name, and what each point of them adds to every test"))
    ] = {}
    difficulties: Annotated[
        dict[str, Points], Meta(description=mark("Bonuses by name, to write as in `vs +hard`"))
    ] = {}
    out_at: Annotated[
        dict[str, Points], Meta(description=mark("Stats by name, and the value at which a character loses their turns"))
    ] = {}
    actions: Annotated[
        dict[str, Action],
        Meta(description=mark("Actions by name, each with any of bonus, against, need, each_success, on_failure")),
    ] = {}

    def problems(self) -> Iterator[tuple[str, str]]:
        for name, action in self.actions.items():
            for key, formula in (("bonus", action.bonus), ("against", action.against)):
                try:
                    terms_of(formula)
                except Refusal as refusal:
                    yield f"actions.{name}.{key}", f"{name}: {refusal}"
            if action.need > self.max_successes:
                yield (
                    f"actions.{name}.need",
                    _(
                        "{action} needs {need}, but a test gives {most} at most. "
                        "Lower its `need`, or raise `max_successes`.",
                        action=name,
                        need=action.need,
                        most=self.max_successes,
                    ),
                )

    @property
    def counters(self) -> list[str]:
        """The stats that these rules change or watch, the most vital first."""
        changed = (stat for action in self.actions.values() for stat in (*action.each_success, *action.on_failure))
        return list(dict.fromkeys([*self.out_at, *changed, *self.penalties]))

    @property
    def cards(self) -> Cards:
        return full_deck(jokers=self.jokers)

    def most_successes(self, power: int) -> int:
        """That one test can give."""
        return self.max_successes + power

    def needs_target(self, action: Action) -> bool:
        return bool(action.each_success) or reads_stats(action.against, self.difficulties)

    def points(self, card: Card) -> int:
        """What a card other than a joker adds to a total."""
        rank = rank_of(card)
        values = self.values
        return rank if rank < JACK else (values.J, values.Q, values.K, values.A)[rank - JACK]

    def colour_of(self, card: Card) -> str:
        suit = suit_of(card)
        return suit if self.colour == "suit" else "red" if suit in RED_SUITS else "black"
