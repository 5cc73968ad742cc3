"""A preset's steps in the order of play, with every repeat written out."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.games.steps.keys import MOST_HELD, MOST_STEPS, Bet, Choice, Steps, Throw

Kind = Literal[
    "deal", "deal_up", "board", "bet", "draw", "discard", "turn", "hit", "roll", "doubles", "select", "improve"
]
DEALS = ("deal", "deal_up")
_COUNTED: tuple[Kind, ...] = ("deal", "deal_up", "board", "draw", "discard", "select")


class Step(Struct, frozen=True):
    kind: Kind
    path: str
    """Where the preset has it, such as `steps.5.repeat.steps.0`."""
    count: int = 0
    """Cards: so many dealt or discarded, the most to draw, or the fewest to select."""
    bet: Bet = Bet()
    choices: tuple[Choice, ...] = ()
    throw: Throw = Throw()
    is_bare: bool = False
    """Whether it was written as one word."""
    id: str = ""
    """Its phase: `bet2`, `draw`, or `draw1` if there are several."""
    number: int = 1
    """Its place among the steps of its kind."""


Plan = tuple[Step, ...]


def _written_out(steps: Steps, path: str) -> Iterator[Step]:
    for place, written in enumerate(steps):
        here = f"{path}.{place}"
        if isinstance(written, str):
            yield Step(written, here, count=1 if written == "select" else 0, is_bare=True)
        elif written.repeat:
            for _time in range(written.repeat.times):
                yield from _written_out(written.repeat.steps, f"{here}.repeat.steps")
        elif written.bet:
            yield Step("bet", here, bet=written.bet)
        elif written.turn:
            yield Step("turn", here, choices=tuple(dict.fromkeys(written.turn)))
        elif written.roll:
            yield Step("roll", here, throw=written.roll)
        else:
            counts = {kind: getattr(written, kind) for kind in _COUNTED}
            yield from (Step(kind, here, count) for kind, count in counts.items() if count is not None)


def plan_of(steps: Steps) -> Plan:
    """It stops one step past the limit, however many the repeats would make."""
    flat = list(islice(_written_out(steps, "steps"), MOST_STEPS + 1))
    kinds = [step.kind for step in flat]
    plan = []
    for place, step in enumerate(flat):
        number, name = kinds[: place + 1].count(step.kind), step.kind.replace("_", "-")
        is_numbered = step.kind == "bet" or kinds.count(step.kind) > 1
        plan.append(replace(step, id=f"{name}{number}" if is_numbered else name, number=number))
    return tuple(plan)


def first_of_kind(plan: Sequence[Step], kind: Kind) -> Step | None:
    return next((step for step in plan if step.kind == kind), None)


def opening_deal(plan: Sequence[Step]) -> int:
    """The cards that come with the shuffle, before any phase."""
    return plan[0].count if plan and plan[0].kind == "deal" else 0


def board_size(plan: Sequence[Step]) -> int:
    return sum(step.count for step in plan if step.kind == "board")


def has_pile(plan: Sequence[Step]) -> bool:
    """Whether a card is turned up as a discard pile, to swap with."""
    return any("swap" in step.choices for step in plan)


def held_after(plan: Sequence[Step]) -> tuple[int, int]:
    """The fewest and the most cards that a player can hold after these steps."""
    fewest = most = 0
    for step in plan:
        if step.kind in DEALS:
            fewest, most = fewest + step.count, most + step.count
        elif step.kind == "discard":
            fewest, most = fewest - step.count, most - step.count
        elif "gain" in step.choices:
            most += 1
        elif step.kind == "hit":
            most = max(most, MOST_HELD)
    return fewest, most


def cards_each(plan: Sequence[Step]) -> int:
    """What the deck must have for each player. A `hit` takes only what is spare."""
    return sum(step.count for step in plan if step.kind in DEALS) + sum("gain" in step.choices for step in plan)


def cards_needed(plan: Sequence[Step], players: int) -> int:
    return players * cards_each(plan) + board_size(plan) + int(has_pile(plan))
