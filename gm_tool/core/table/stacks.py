"""What a table's hands are played for: real chips, wishes on credit, or the scores of a match.

A hand reads and moves stacks only through this module, so betting and payouts need not know about matches.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State


def plays_for_wishes(position: Position) -> bool:
    return position.state.table.match is None and position.table_rules.stakes == "wishes"


def stack_of(state: State, who: PersonId) -> int:
    """What they have to bet with at this table. Someone who is not in its match has nothing."""
    match = state.table.match
    return match.scores.get(who, 0) if match else state.people[who].chips


def with_stack(state: State, who: PersonId, change: int) -> State:
    if match := state.table.match:
        return state.with_table(match=replace(match, scores={**match.scores, who: match.scores[who] + change}))
    return state.with_chips(who, change)


def at_level(state: State, amount: int) -> int:
    """One of the rules' forced bets or bet sizes, doubled as often as the table's match has come to."""
    match = state.table.match
    return min(amount << match.doublings, AMOUNT) if match else amount


def blinds_of(position: Position) -> list[int]:
    return [at_level(position.state, blind) for blind in position.table_rules.blinds]


def blinds_due(position: Position, order: Sequence[PersonId]) -> dict[PersonId, int]:
    """Who posts each blind, smallest first. `order` has the players from the dealer's left."""
    if position.table_rules.betting == "casino" and len(order) == 2:
        order = order[::-1]
    return dict(zip(order, blinds_of(position), strict=False))


def ready_players(position: Position) -> list[PersonId]:
    """Who would be dealt in, in seat order."""
    state = position.state
    present = [who for who in state.seats if state.is_present(who)]
    if match := state.table.match:
        still_in = set(match.still_in)
        return [who for who in present if who in still_in]
    if plays_for_wishes(position):
        return present
    return [who for who in present if state.people[who].chips or who in state.table.next_antes]
