"""At a table that runs itself, an NPC deals after a pause. A button for that on other phones would give it away."""

import asyncio
import time
from contextlib import suppress

from gm_tool.core.language.keywords import DEAL
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.table.dealing import next_dealer
from gm_tool.core.table.stacks import ready_players
from gm_tool.session.commands.rights import choice_token
from gm_tool.session.links import Holder
from gm_tool.web.lobby import Lobby

PAUSE_SECONDS = 10.0
"""Time to read the last hand's result."""
LOOK_SECONDS = 0.5


async def deal_for_npcs(lobby: Lobby) -> None:
    """Each hand is tried once, so that a deal which the GM takes back stays so."""
    due: dict[tuple[TableId, int], float] = {}
    tried: set[tuple[TableId, int]] = set()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        idle = [number for number, table in lobby.state.tables.items() if table.runs_itself and not table.hand]
        for position in (lobby.position(Holder(ONLOOKER, number)) for number in idle):
            hand, dealer = (position.state.focus, position.state.hands_played), _npc_to_deal(lobby, position)
            if dealer is None or hand in tried:
                due.pop(hand, None)
            elif due.setdefault(hand, time.monotonic() + PAUSE_SECONDS) <= time.monotonic():
                tried.add(hand)
                actor, seen = Actor(dealer, is_remote=True), choice_token(position, dealer)
                with suppress(Refusal):
                    await asyncio.to_thread(lobby.host.submit, actor, DEAL, seen)


def _npc_to_deal(lobby: Lobby, position: Position) -> PersonId | None:
    """Only for players who have their pages open."""
    state = position.state
    if not any(lobby.online[Holder(who)] for who in ready_players(position)) or state.shows_tests:
        return None
    dealer = next_dealer(position)
    return dealer if dealer is not None and state.people[dealer].npc and len(ready_players(position)) > 1 else None
