"""The preset key `steps`: the words that it may hold, and the plan that they make."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from gm_tool.core.language.catalog import mark
from gm_tool.core.model.rules import Problems, TableRules
from gm_tool.games.steps.checks import problems_of
from gm_tool.games.steps.kinds.bet import BetKey, BetStep
from gm_tool.games.steps.kinds.deal import BoardKey, BoardStep, DealKey, DealStep, DealUpKey, DealUpStep
from gm_tool.games.steps.kinds.dice import DoublesStep, RollKey, RollStep
from gm_tool.games.steps.kinds.draw import DiscardKey, DiscardStep, DrawKey, DrawStep
from gm_tool.games.steps.kinds.hit import HitKey, HitStep
from gm_tool.games.steps.kinds.select import ImproveStep, SelectKey, SelectStep
from gm_tool.games.steps.kinds.turn import TurnKey, TurnStep
from gm_tool.games.steps.rules import IS_A_LIMIT, MOST_REPEATS, MOST_STEPS, CardRules
from gm_tool.games.steps.step import Plan, Step

KINDS: tuple[type[Step], ...] = (
    DealStep,
    DealUpStep,
    BoardStep,
    BetStep,
    DrawStep,
    DiscardStep,
    TurnStep,
    HitStep,
    RollStep,
    DoublesStep,
    SelectStep,
    ImproveStep,
)
BareStep = Literal["bet", "hit", "roll", "doubles", "select", "improve"]
"""The kinds that may be written as one word."""


class Repeat(Struct, frozen=True):
    times: Annotated[
        int, Meta(ge=1, le=MOST_REPEATS, extra=IS_A_LIMIT, description=mark("How many times the steps are played"))
    ]
    steps: "Steps"


class WrittenStep(Struct, frozen=True, omit_defaults=True):
    """Exactly one key is given. Its value becomes the first field of that kind's class."""

    deal: DealKey = None
    deal_up: DealUpKey = None
    board: BoardKey = None
    bet: BetKey = None
    draw: DrawKey = None
    discard: DiscardKey = None
    turn: TurnKey = None
    hit: HitKey = None
    roll: RollKey = None
    select: SelectKey = None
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
        extra=IS_A_LIMIT,
        description=mark("The steps of a hand. The showdown follows the last"),
        examples=[[{"deal": 5}, "bet"]],
    ),
]


def _written_out(steps: Steps, path: str) -> Iterator[Step]:
    classes: dict[str, Callable[..., Step]] = {kind.kind: kind for kind in KINDS}
    for place, written in enumerate(steps):
        here = f"{path}.{place}"
        if isinstance(written, str):
            yield classes[written](path=here)
        elif written.repeat:
            for _time in range(written.repeat.times):
                yield from _written_out(written.repeat.steps, f"{here}.repeat.steps")
        else:
            yield from (classes[key](value, path=here) for key, value in asdict(written).items() if value is not None)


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


class StepRules(CardRules, frozen=True):
    steps: Steps = ()

    @property
    def plan(self) -> Plan:
        return tuple(
            replace(step, count=min(step.count, self.max_draw)) if isinstance(step, DrawStep) else step
            for step in plan_of(self.steps)
        )

    def problems(self) -> Problems:
        yield from TableRules.problems(self)
        yield from problems_of(self, self.plan)
