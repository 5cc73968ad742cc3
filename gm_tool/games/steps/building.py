"""From a game's steps to its phases and its commands."""

from collections.abc import Iterator

from gm_tool.core.language.catalog import mark
from gm_tool.core.model.command import Command
from gm_tool.core.model.game import Phase
from gm_tool.games.steps.base import Stepped
from gm_tool.games.steps.phases import BettingRound, Dealing, Reveal, StartingPile
from gm_tool.games.steps.plan import DEALS, Kind, Step, has_pile, opening_deal

# Each kind of step is imported only by a game that has it, to keep start-up quick.


def _phase_of(game: Stepped, step: Step) -> Phase:
    match step.kind:
        case "deal" | "deal_up" | "board":
            return Dealing(game, step)
        case "bet" if game.rules.banker:
            from gm_tool.core.table.banker import Staking

            return Staking(step.id, mark("the stakes"))
        case "bet":
            return BettingRound(game, step)
        case "draw" | "discard":
            from gm_tool.games.steps.drawing import Discarding, Drawing

            return Drawing(game, step) if step.kind == "draw" else Discarding(game, step)
        case "turn" | "hit":
            from gm_tool.games.steps.turns import Hitting, Turn

            return Turn(game, step) if step.kind == "turn" else Hitting(game, step)
        case "roll" | "doubles":
            from gm_tool.games.steps.dice import Rolling, RollingForDoubles

            return Rolling(game, step) if step.kind == "roll" else RollingForDoubles(game, step)
        case "select" | "improve":
            from gm_tool.games.steps.selecting import Improving, Selecting

            return Selecting(game, step) if step.kind == "select" else Improving(game, step)


def phases_of(game: Stepped) -> tuple[Phase, ...]:
    plan = game.plan[1:] if opening_deal(game.plan) else game.plan
    phases = [_phase_of(game, step) for step in plan]
    if has_pile(plan):
        first_turn = next(place for place, step in enumerate(plan) if step.kind == "turn")
        place = max((place + 1 for place in range(first_turn) if plan[place].kind in DEALS), default=0)
        phases.insert(place, StartingPile(game, plan[place]))
    return (*phases, Reveal(game))


def commands_of(kinds: set[Kind]) -> Iterator[Command]:
    if "board" in kinds:
        from gm_tool.games.steps import board

        yield board.COMMAND
    if kinds & {"draw", "discard"}:
        from gm_tool.games.steps.drawing import DISCARD_COMMAND, DRAW_COMMAND

        yield from (command for command in (DRAW_COMMAND, DISCARD_COMMAND) if command.name in kinds)
    if kinds & {"turn", "hit"}:
        from gm_tool.games.steps.turn_moves import COMMANDS

        yield from COMMANDS if "turn" in kinds else COMMANDS[:2]
    if kinds & {"roll", "doubles"}:
        from gm_tool.games.steps import dice

        yield dice.COMMAND
    if "select" in kinds:
        from gm_tool.games.steps import selecting

        yield selecting.COMMAND
