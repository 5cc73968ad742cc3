"""Asking a policy for a seat's move, and making it."""

from hashlib import sha256

from gm_tool.core.model.cards import Holding
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.person import Persona
from gm_tool.core.model.position import Position
from gm_tool.core.table import flow
from gm_tool.core.table.seen import DEAL_CHANCE
from gm_tool.npc.knowledge import seat_of
from gm_tool.npc.policy import decide
from gm_tool.npc.seat import Decision


def options_of(position: Position, who: PersonId) -> list[Option]:
    """In the present step, which is waiting for them."""
    return [option for option in flow.current_phase(position).legal(position, who) if not option.is_for_gm]


def seed_of(draft: Draft, who: PersonId) -> bytes:
    """The same whenever the hand comes to this point, so that neither `undo` nor `advice` changes a move."""
    state, hand = draft.state, draft.hand
    deal = state.table.counters.get(DEAL_CHANCE, 0)
    point = (state.focus, hand.number, deal, hand.phase, who, len(hand.stakes), len(hand.piles.held[who]))
    return sha256(draft.end_preview() + f"npc {point}".encode()).digest()


def decision_of(draft: Draft, who: PersonId, persona: Persona, told: Holding | None = None) -> Decision | None:
    if not (options := options_of(draft, who)):
        return None
    return decide(seat_of(draft, who, persona, told), options, persona.numbers, seed_of(draft, who))


def play_as(draft: Draft, who: PersonId, move: Move) -> None:
    named, draft.mover = draft.mover, who
    move.play(draft)
    draft.mover = named


def move_by_itself(draft: Draft, who: PersonId) -> bool:
    """False if the move is left to the GM."""
    persona = draft.state.people[who].npc
    decision = persona and decision_of(draft, who, persona)
    if decision:
        play_as(draft, who, decision.move)
    return decision is not None
