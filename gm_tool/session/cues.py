"""What frames a reply: which table it is about, and what is awaited now if the line changed that."""

from gm_tool.core.hand import PersonId
from gm_tool.core.position import Position
from gm_tool.core.state import GM, State
from gm_tool.session.catalogue import find_game
from gm_tool.session.prompts import current_prompt, table_prompt


def cue_for(before: State, after: State, viewer: PersonId = GM) -> str:
    """After a move at another table, it is that table's."""
    moved = [number for number in after.tables if _has_moved_on(before, after, number)]
    if moved and after.focus not in moved:
        after = after.at(moved[-1])
    elif not moved and before.side_parts is after.side_parts and before.focus == after.focus:
        return ""
    position = Position(after, find_game)
    if viewer != GM and after.hand and before.side_parts is after.side_parts:
        return table_prompt(position).text  # Someone else's open test does not hold a player's table up.
    prompt = current_prompt(position)
    return prompt.text if prompt else ""


def with_place(before: State, after: State, said: str) -> str:
    """A move at a table other than the current one says so."""
    moved = [number for number in after.tables if _has_moved_on(before, after, number)]
    if len(moved) != 1 or moved[0] in (before.focus, after.focus) or not said:
        return said
    return f"[{after.tables[moved[0]].name}] {said}"


def _has_moved_on(before: State, after: State, table: int) -> bool:
    old, new = before.tables.get(table), after.tables[table]
    return old is not None and (old.hand is not new.hand or old.parts is not new.parts)
