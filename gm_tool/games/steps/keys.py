"""The preset keys `steps` and `carry`, as they are written."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.limits import AMOUNT
from gm_tool.games.rankings.keys import Number

MOST_STEPS = 60
"""In one hand, with every repeat written out."""
MOST_REPEATS = 20
MOST_HELD = 20
"""The cards in one player's hand, and on the board."""
MOST_PLAYERS = 30
MOST_FACES = 100

_LIMIT = {"is_limit": True}
Count = Annotated[int, Meta(ge=1, le=MOST_HELD, extra=_LIMIT)]
Amount = Annotated[int, Meta(ge=0, le=AMOUNT)]
Choice = Literal["stand", "gain", "trade", "swap", "lock"]
First = Literal["left", "lowest-card", "highest-card", "best-hand"]
BareStep = Literal["bet", "hit", "roll", "doubles", "select", "improve"]


class Bet(Struct, frozen=True, omit_defaults=True):
    size: Annotated[Amount, Meta(description=mark("Each bet and raise under `limit: fixed`; else the smallest"))] = 0
    bring_in: Annotated[Amount, Meta(description=mark("What the first to speak must bet"))] = 0
    first: Annotated[
        First, Meta(description=mark("Who speaks first: the dealer's left, the lowest card or the best hand showing"))
    ] = "left"


class Throw(Struct, frozen=True, omit_defaults=True):
    die: Annotated[
        Annotated[int, Meta(ge=2, le=MOST_FACES)] | Annotated[tuple[Number, ...], Meta(max_length=MOST_FACES)],
        Meta(description=mark("The die that gives the target: its number of sides, or a list of its faces")),
    ] = ()
    suit: Annotated[bool, Meta(description=mark("Whether a die names one of the deck's suits"))] = False

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(range(1, self.die + 1)) if isinstance(self.die, int) else self.die


class Repeat(Struct, frozen=True):
    times: Annotated[
        int, Meta(ge=1, le=MOST_REPEATS, extra=_LIMIT, description=mark("How many times the steps are played"))
    ]
    steps: "Steps"


class WrittenStep(Struct, frozen=True, omit_defaults=True):
    """Exactly one key is given."""

    deal: Annotated[Count | None, Meta(description=mark("Hidden cards to each player"), examples=[2])] = None
    deal_up: Annotated[Count | None, Meta(description=mark("Face-up cards to each player"), examples=[1])] = None
    board: Annotated[Count | None, Meta(description=mark("Shared cards"), examples=[3])] = None
    bet: Annotated[Bet | None, Meta(description=mark("A betting round"), examples=[{"size": 10}])] = None
    draw: Annotated[Count | None, Meta(description=mark("Each player swaps up to this many cards"), examples=[3])] = (
        None
    )
    discard: Annotated[Count | None, Meta(description=mark("Each player gives up this many cards"), examples=[1])] = (
        None
    )
    turn: Annotated[
        Annotated[tuple[Choice, ...], Meta(min_length=1, max_length=5)] | None,
        Meta(description=mark("Each player makes one of these choices"), examples=[["stand", "gain"]]),
    ] = None
    roll: Annotated[
        Throw | None, Meta(description=mark("The dealer rolls for the target, a suit, or both"), examples=[{"die": 6}])
    ] = None
    select: Annotated[
        Annotated[int, Meta(ge=0, le=MOST_HELD)] | None,
        Meta(description=mark("Each player sets aside at least this many cards, and only those count"), examples=[1]),
    ] = None
    repeat: Annotated[
        Repeat | None,
        Meta(
            description=mark("Steps that are played several times"),
            examples=[{"times": 2, "steps": [{"deal": 1}, "bet"]}],
        ),
    ] = None


Steps = Annotated[
    tuple[Annotated[BareStep | WrittenStep, Meta(extra={"is_step": True})], ...],
    Meta(
        min_length=1,
        max_length=MOST_STEPS,
        extra=_LIMIT,
        description=mark("The steps of a hand. The showdown follows the last"),
        examples=[[{"deal": 5}, "bet"]],
    ),
]
