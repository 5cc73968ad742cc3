"""Coruscant Shift's two own keys, and its defaults, which stand in for the keys that a save of version 1.0 lacks."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.rules import Ante, Stakes
from gm_tool.games.rankings.keys import OwnDeck, RankingKey, Totals
from gm_tool.games.rankings.kinds import adds_up
from gm_tool.games.steps.kinds.dice import RollStep, Throw
from gm_tool.games.steps.kinds.select import SelectStep
from gm_tool.games.steps.plan import StepRules, Steps, WrittenStep
from gm_tool.games.steps.rules import OneDealEach
from gm_tool.games.steps.step import Plan, Step

FARTHEST_TARGET = 100


class SabaccRules(StepRules, frozen=True):
    stakes: Stakes = "wishes"
    ante: Ante = 1
    deck: Annotated[Literal["sabacc"] | OwnDeck, Meta(description=mark("sabacc, or suits and ranks of your own"))] = (
        "sabacc"
    )
    steps: Steps = (WrittenStep(deal=5), WrittenStep(roll=Throw(suit=True)), "select", "bet", "improve", "bet")
    ranking: RankingKey = Totals(target="dice", ties=("suit",))
    one_deal_each: OneDealEach = True
    gold_die: Annotated[
        tuple[Annotated[int, Meta(ge=-FARTHEST_TARGET, le=FARTHEST_TARGET)], ...],
        Meta(min_length=1, max_length=100, description=mark("The faces of the die that gives the target")),
    ] = (0, 0, 5, -5, 10, -10)
    min_selection: Annotated[
        int, Meta(ge=0, le=HAND_SIZE, description=mark("The fewest cards that a player must set aside"))
    ] = 1

    @property
    def plan(self) -> Plan:
        return tuple(map(self._filled_in, super().plan))

    def _filled_in(self, step: Step) -> Step:
        """A step that gives no value of its own takes the key's."""
        if isinstance(step, RollStep) and not step.throw.faces:
            return replace(step, throw=replace(step.throw, die=self.gold_die))
        if isinstance(step, SelectStep) and step.written is None:
            return replace(step, written=self.min_selection)
        return step

    @property
    def usual_aim(self) -> str:
        return _("Set aside the cards whose total comes closest to the gold die.") if adds_up(self.ranking) else ""
