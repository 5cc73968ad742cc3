"""Short digests of the choice that someone faces. They rest on nothing that their holder may not know."""

import msgspec

from gm_tool.core.digest import sha256
from gm_tool.core.hand import PersonId
from gm_tool.core.position import Position
from gm_tool.core.state import GM, ONLOOKER
from gm_tool.session.catalogue import side_games
from gm_tool.session.prompts import legal_moves


def digest(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()[:16]


def hand_of(position: Position, who: PersonId) -> str:
    """Which hand a player is in. With no seat, nothing that happens at a table concerns them."""
    state = position.state.at(position.state.table_of(who))
    return digest(state.focus, state.hands_played, state.is_playing(who)) if who in state.seats else ""


def choice_of(position: Position, who: PersonId) -> str:
    """Where players need not take turns, as in choosing cards, one's move leaves the others' choices as they were."""
    position = position.looking_at(position.state.table_of(who))
    state, hand = position.state, position.state.hand
    own: object = None
    if hand and state.is_playing(who):
        game = position.table_game.view(position, ONLOOKER)
        in_sight = [[card.rank, card.suit] for card in game.dice], hand.piles.board, hand.piles.pile[-1:]
        own = (hand.phase, hand.round.high, hand.stakes, hand.piles.held.get(who), in_sight)
    return digest(hand_of(position, who), own, legal_moves(position, who))


def choice_of_gm(position: Position) -> str:
    """At the table in view, a move with no name is whoever's turn it is."""
    state = position.state
    tests = [game.legal(position, who) for game in side_games(state) for who in (GM, *state.seats)]
    return digest(state.focus, state.hands_played, state.hand, [options for options in tests if options])
