"""The choice that a player faces, and their moves that wait for the GM's yes."""

from hashlib import sha256

import msgspec

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import _
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Request
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import GM, ONLOOKER, State
from gm_tool.session.views.prompts import legal_moves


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


def wish_from(debtor: PersonId) -> str:
    """The occasion of a claim. It outlasts any hand, and passes only when that debtor owes no plain wish."""
    return f"wish from {debtor}"


def choice_of_gm(position: Position) -> str:
    """At the table in view, a move with no name is whoever's turn it is."""
    state = position.state
    tests = [game.legal(position, who) for game in side_games(state) for who in (GM, *state.seats)]
    return digest(state.focus, state.hands_played, state.hand, state.scene, [each for each in tests if each])


class LeftToItself(Event, frozen=True, tag="left-to-itself"):
    runs_itself: bool

    def apply(self, state: State) -> State:
        return state.with_table(runs_itself=self.runs_itself)

    def tell(self, position: Position) -> str:
        if self.runs_itself:
            return _("The dealer may now deal from their phone.")
        return _("Only the GM deals now.")


class Asked(Event, frozen=True, tag="asked"):
    who: PersonId
    request: Request

    def apply(self, state: State) -> State:
        return state.with_person(self.who, request=self.request)

    def tell(self, position: Position) -> Narration:
        said = _("{name} waits for the GM's yes.", name=position.name(self.who))
        return Narration(
            said, aside=_("Asked: {move}. Answer with `accept` or `decline`.", move=tell_gist(self.request))
        )


class Answered(Event, frozen=True, tag="answered"):
    who: PersonId
    is_accepted: bool

    def apply(self, state: State) -> State:
        return state.with_person(self.who, request=None)

    def tell(self, position: Position) -> str:
        return "" if self.is_accepted else _("{name}: the GM says no.", name=position.name(self.who))


def tell_gist(request: Request) -> str:
    """In the reader's language. What is in quotes stays as the player wrote it."""
    words = Words.of(request.gist)
    return " ".join(words.line[word.start : word.end] if word.quoted else local(word.text) for word in words.left)


def request_of(position: Position, who: PersonId) -> Request | None:
    """Unless play has moved on since it was made."""
    request = position.state.people[who].request
    if request is None:
        return None
    wishes = [wish_from(debt.debtor) for debt in position.state.debts if debt.creditor == who and debt.wishes]
    return request if request.occasion in (hand_of(position, who), choice_of(position, who), *wishes) else None


def open_requests(position: Position) -> dict[PersonId, Request]:
    asking = (who for who, person in position.state.people.items() if person.request)
    return {who: request for who in asking if (request := request_of(position, who))}
