"""What a table may do without the GM, and the moves that wait for the GM's yes."""

from gm_tool.core.event import Event, Telling
from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.person import Request
from gm_tool.core.position import Position
from gm_tool.core.state import State
from gm_tool.core.vocabulary import local
from gm_tool.core.words import Words
from gm_tool.session.choices import choice_of, hand_of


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

    def tell(self, position: Position) -> Telling:
        said = _("{name} waits for the GM's yes.", name=position.name(self.who))
        return Telling(said, aside=_("Asked: {move}. Answer with `accept` or `decline`.", move=tell_gist(self.request)))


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
    if request and request.occasion in (hand_of(position, who), choice_of(position, who)):
        return request
    return None


def open_requests(position: Position) -> dict[PersonId, Request]:
    asking = (who for who, person in position.state.people.items() if person.request)
    return {who: request for who in asking if (request := request_of(position, who))}
