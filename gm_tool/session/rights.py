"""What a player may do by themselves, from a phone or through a chat."""

from hashlib import sha256

import msgspec

from gm_tool.core.draft import Draft
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.move import Move
from gm_tool.core.position import Position
from gm_tool.core.refusal import Forbidden, Illegal
from gm_tool.core.table.dealing import DEAL
from gm_tool.core.table.moves import BET, CALL, CHECK, RAISE
from gm_tool.core.vocabulary import local
from gm_tool.session.prompts import legal_moves, prompt_of

_SAID_FOR = {BET: RAISE, RAISE: BET, CALL: CHECK}


def play_for_player(draft: Draft, who: PersonId, move: Move) -> None:
    if move.is_for_gm or move.needs_leave:
        raise for_gm_only()
    legal = {option.move for option in legal_moves(draft, who)}
    if move.word not in legal and _SAID_FOR.get(move.word) not in legal:
        if move.word == DEAL:
            raise for_gm_only()
        moves = ", ".join(f"`{local(word)}`" for word in sorted(legal))
        cause = _("{name} cannot do that just now.", name=draft.name(who))
        raise Illegal(cause, prompt_of(draft).text, moves and _("Possible: {moves}.", moves=moves))
    draft.mover = who
    move.play(draft)


def for_gm_only() -> Forbidden:
    return Forbidden(_("Only the GM can do that. A player makes their own moves, one at a time."))


def choice_token(position: Position, who: PersonId) -> str:
    """Stands for the choice that a player faces. It rests on nothing that they may not know."""
    state = position.state.at(position.state.table_of(who))
    hand = state.hand and (state.hand.number, state.hand.phase, state.hand.round.high)
    choice = (state.focus, state.hands_played, hand, legal_moves(position, who), state.moves_made.get(who, 0))
    return sha256(msgspec.json.encode(choice)).hexdigest()[:16]
