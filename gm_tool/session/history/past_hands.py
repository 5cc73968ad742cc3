"""A hand that has been played, taken out of the history with its moves, and as it was last corrected."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.event import ChanceUsed, Event, Narration, PlainMove
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.people.events import Awarded, BuyInHeld
from gm_tool.core.table.banker import BankJudged
from gm_tool.core.table.hand_events import HandBegan, HandEnded
from gm_tool.core.table.payout_events import Judged, Ruled
from gm_tool.session.history.codec import events_from
from gm_tool.session.history.log import narrated
from gm_tool.session.history.timeline import Moment, Timeline, played


class HandFixed(Event, frozen=True, tag="hand-fixed"):
    """It changes nothing by itself. The events that follow it book the difference."""

    number: int
    played: list[dict[str, Any]]
    """All the events of the hand as it should have gone, from its `HandBegan` on."""

    def tell(self, position: Position) -> str:
        return _("Hand {number} is corrected.", number=self.number)

    def retold(self, start: State) -> Iterator[tuple[Event, Position, Narration]]:
        """`start` is the state just before the hand began."""
        return narrated(events_from(self.played), start)


class PastMove(NamedTuple):
    number: int
    """From 1, as `fix` takes it."""
    said: str
    """As it was told aloud."""
    line: str
    """What types it again, in the user's language. It may name hidden cards: see `public_line`."""
    move: PlainMove
    place: int
    """Of its event among the hand's."""
    name: str = ""
    """Whose it is, as it is typed."""

    @property
    def public_line(self) -> str:
        """Without any hidden card, and so perhaps unfinished."""
        return _typed(self.name, self.move._replace(words=())) if self.move.is_secret else self.line


def _typed(name: str, move: PlainMove) -> str:
    return " ".join(filter(None, [name and f"{name}:", local(move.command), *map(str, move.words)]))


class PastHand(NamedTuple):
    number: int
    start: State
    """Just before the deal, and looking at the hand's table."""
    events: Sequence[Event]
    awards: dict[tuple[Thing, PersonId], PersonId]
    """To whom the GM later gave the things that it left undecided, by each thing and its owner."""
    is_corrected: bool = False

    def state_before(self, place: int) -> State:
        return played(self.events[:place], self.start).at(self.start.focus)

    @property
    def is_over(self) -> bool:
        return isinstance(self.events[-1], HandEnded)

    def moves(self) -> list[PastMove]:
        moves, before = list[PastMove](), Position(self.start, find_game)
        for place, (event, after, narration) in enumerate(narrated(self.events, self.start)):
            if before.state.hand and (move := event.as_move(before, self.events[place + 1 :])):
                name = "" if move.who is None else typable(before.name(move.who))
                moves.append(PastMove(len(moves) + 1, narration.say, _typed(name, move), move, place, name))
            before = after
        return moves

    def outcome(self) -> str:
        """Who won what, as it was told aloud."""
        told = (narration for _event, _position, narration in narrated(self.events, self.start) if narration.result)
        return " ".join(narration.say for narration in told)


def find_hand(timeline: Timeline, table: TableId, number: int) -> PastHand | None:
    """Of several deals with that number, the last: the others were misdeals."""
    later: list[Moment] = []
    for moment in timeline.latest_first():
        later.append(moment)
        began = [event for event in moment.events if isinstance(event, HandBegan) and event.table == table]
        if any(event.number == number for event in began):
            return _hand_in(later[::-1], table, number)
        if began and began[-1].number < number:
            break
    return None


def _hand_in(moments: Sequence[Moment], table: TableId, number: int) -> PastHand:
    state, start, is_open, is_corrected = moments[0].before, moments[0].before, False, False
    events: list[Event] = []
    awards: dict[tuple[Thing, PersonId], PersonId] = {}
    for event in chain.from_iterable(moment.events for moment in moments):
        before, state = state, event.after(state)
        if isinstance(event, Awarded):
            waiting = before.unawarded[event.place_in(before)]
            if (waiting.table, waiting.hand) == (table, number):
                awards[event.thing, event.owner] = event.winner
        elif event.table != table:
            continue
        elif isinstance(event, HandBegan) and event.number == number:
            start, events, is_open = before.at(table), [event], True
        elif isinstance(event, HandFixed) and event.number == number:
            events, is_corrected = events_from(event.played), True
        elif is_open and _is_of_the_hand(event, before.at(table), state):
            events.append(event)
            is_open = state.hand is not None
    return PastHand(number, start, events, awards, is_corrected)


def _is_of_the_hand(event: Event, before: State, after: State) -> bool:
    """As opposed to what else went on at its table meanwhile, such as a loan, a test or a newcomer's joining."""
    old, new = before.table, after.table
    if isinstance(event, ChanceUsed):
        return not before.is_of_side_game(event.purpose)
    is_played = (old.hand, old.parts, old.carry, old.wish_carry) != (new.hand, new.parts, new.carry, new.wish_carry)
    return (is_played and not isinstance(event, BuyInHeld)) or isinstance(event, Judged | Ruled | BankJudged)
