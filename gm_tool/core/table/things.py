"""A thing as it is staked."""

from collections.abc import Iterator

from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.language import _
from gm_tool.core.people.names import same_text
from gm_tool.core.position import Position
from gm_tool.core.refusal import Illegal
from gm_tool.core.state import State
from gm_tool.core.text import quoted
from gm_tool.core.vocabulary import WISH, local


def as_typed(thing: Thing) -> str:
    return f"{local(WISH)} {quoted(thing.text)}" if thing.wish else quoted(thing.text)


def as_staked(position: Position, who: PersonId, thing: Thing, taken_back: Thing | None = None) -> Thing:
    """An item is spelled as the inventory has it. It need not be there, but it cannot be staked twice."""
    if thing.wish:
        return thing
    if owned := same_text(thing.text, position.state.people[who].items):
        return Thing(owned)
    for owner, lying in _not_to_stake(position.state, who):
        if not lying.wish and (owner, lying) != (who, taken_back) and same_text(thing.text, [lying.text]):
            raise Illegal(
                _("{name} has staked {thing} already.", name=position.name(owner), thing=lying.label),
                _("If there is a second one, `give` it to its owner first."),
            )
    return thing


def _not_to_stake(state: State, who: PersonId) -> Iterator[tuple[PersonId, Thing]]:
    """Their own things on any table, and others' listed ones here: two people may each have an unlisted ring."""
    for table in state.tables.values():
        yield from ((owner, thing) for owner, thing in (table.hand.things if table.hand else ()) if owner == who)
    yield from ((who, each.thing) for each in state.unawarded if each.owner == who)
    hand = state.current_hand
    yield from ((owner, thing) for owner, thing in hand.things if thing.text in hand.listed_items)
