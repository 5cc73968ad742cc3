"""NPCs move inside the step that gave them the turn."""

from gm_tool.core.language.catalog import _
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.table import flow


def play_on(draft: Draft, is_last: bool = True) -> None:
    """To be called after each command of a line."""
    state = draft.state
    tables = [
        number
        for number, table in state.tables.items()
        if table.virtual and table.hand and any(state.people[who].npc for who in table.hand.players)
    ]
    if draft.undo_request or not tables:
        return
    if draft.is_preview:
        # Whoever's turn it is: stopping only before an NPC would point it out.
        if not is_last:
            draft.end_preview(_("The rest comes after Enter."))
        return
    from gm_tool.session.npcs.moves import move_by_itself

    for number in tables:
        with draft.at(number):
            while any(move_by_itself(draft, who) for who in _awaited_npcs(draft)):
                pass


def _awaited_npcs(position: Position) -> list[PersonId]:
    state = position.state
    if state.hand is None:
        return []
    phase = flow.current_phase(position)
    awaited = phase.waiting(state) if phase.in_any_order else [flow.current_turn(position)]
    return [who for who in awaited if state.people[who].npc and state.is_playing(who)]
