"""A hand that has been played, taken out of the history with its moves, and as it was last corrected."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.keywords import PUT
from gm_tool.core.language.text import typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.debt import Debt, with_debt
from gm_tool.core.model.event import ChanceUsed, Event, PlainMove
from gm_tool.core.model.hand import Hand, PersonId, Thing
from gm_tool.core.model.match import Match
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import State
from gm_tool.core.people.debt_events import Claimed, Forgiven
from gm_tool.core.people.events import Awarded, BuyInHeld
from gm_tool.core.table.banker import BankJudged
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, RAISE
from gm_tool.core.table.hand_events import DebtHeld, HandBegan, HandEnded
from gm_tool.core.table.match_events import MatchEnded
from gm_tool.core.table.payout_events import Judged, PaidOut
from gm_tool.session.history.codec import events_from
from gm_tool.session.history.correction_events import HandFixed, LeftToAward, MatchCorrected, StacksCorrected
from gm_tool.session.history.log import narrated
from gm_tool.session.history.timeline import Moment, Timeline, played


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
    before: Hand
    """As it stood when the move was made."""
    name: str = ""
    """Whose it is, as it is typed."""

    @property
    def is_stake(self) -> bool:
        return self.move.command in (BET, RAISE, CALL, ALL_IN, PUT)

    @property
    def public_line(self) -> str:
        """Without any hidden card, and so perhaps unfinished."""
        return _typed(self.name, self.move._replace(words=())) if self.move.is_secret else self.line


def _typed(name: str, move: PlainMove) -> str:
    return " ".join(filter(None, [name and f"{name}:", local(move.command), *map(str, move.words)]))


class EndedMatch(NamedTuple):
    match: Match
    """At its end, with the scores as they were last corrected."""
    last_hand: int


class PastHand(NamedTuple):
    number: int
    start: State
    """Just before the deal, and looking at the hand's table."""
    events: Sequence[Event]
    awards: dict[tuple[Thing, PersonId], PersonId]
    """To whom the GM later gave the things that it left undecided, by each thing and its owner."""
    is_corrected: bool = False
    forgiven: tuple[Debt, ...] = ()
    """All that has been forgiven since the deal."""
    claimed: tuple[Debt, ...] = ()
    """The wishes that have been called in since the deal, with their texts."""
    ended_match: EndedMatch | None = None
    """The one that it was part of, if that is over."""

    @property
    def end(self) -> State:
        """As if nothing but this hand had happened."""
        return played(self.events, self.start).at(self.start.focus)

    @property
    def for_wishes(self) -> bool:
        return self.events[0].after(self.start).current_hand.for_wishes

    @property
    def is_over(self) -> bool:
        return isinstance(self.events[-1], HandEnded)

    @property
    def winners(self) -> set[PersonId]:
        payments = (payment for event in self.events if isinstance(event, PaidOut) for payment in event.payments)
        return {who for payment in payments for who in payment.winners}

    def moves(self) -> list[PastMove]:
        moves, before = list[PastMove](), Position(self.start, find_game)
        for place, (event, after, narration) in enumerate(narrated(self.events, self.start)):
            if before.state.hand and (move := event.as_move(before, self.events[place + 1 :])):
                name = "" if move.who is None else typable(before.name(move.who))
                moves.append(
                    PastMove(len(moves) + 1, narration.say, _typed(name, move), move, place, before.hand, name)
                )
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


class _Change(NamedTuple):
    event: Event
    before: State
    after: State


def _changes(moments: Sequence[Moment]) -> Iterator[_Change]:
    state = moments[0].before
    for event in chain.from_iterable(moment.events for moment in moments):
        before, state = state, event.after(state)
        yield _Change(event, before, state)


def _hand_in(moments: Sequence[Moment], table: TableId, number: int) -> PastHand:
    """The first of the moments has its deal."""
    changes = list(_changes(moments))
    dealt_at = max(place for place, change in enumerate(changes) if _is_deal(change.event, table, number))
    start, since = changes[dealt_at].before.at(table), changes[dealt_at:]
    here = [change for change in since if change.event.table == table]
    fixes = [event for event, *_states in here if isinstance(event, HandFixed) and event.number == number]
    forgiven = (event.debt for event, *_states in since if isinstance(event, Forgiven))
    claims = (event for event, *_states in since if isinstance(event, Claimed))
    claimed = (Debt(claim.debtor, claim.creditor, described=(claim.text,)) for claim in claims)
    return PastHand(
        number,
        _with_names_of(changes[-1].after, start),
        events_from(fixes[-1].played) if fixes else list(_as_played(here)),
        _awards(since, table, number),
        is_corrected=bool(fixes),
        forgiven=reduce(with_debt, forgiven, tuple[Debt, ...]()),
        claimed=reduce(with_debt, claimed, tuple[Debt, ...]()),
        ended_match=_ended_match(here) if start.table.match else None,
    )


def _ended_match(changes: Sequence[_Change]) -> EndedMatch | None:
    ended = None
    for event, before, _after in changes:
        if isinstance(event, MatchEnded) and ended is None:
            table = before.tables[event.table]
            assert table.match is not None
            ended = EndedMatch(table.match, table.hands_played)
        elif isinstance(event, MatchCorrected) and ended and event.last_hand == ended.last_hand:
            ended = ended._replace(match=replace(ended.match, scores=event.result.scores))
    return ended


def _with_names_of(now: State, start: State) -> State:
    """The GM types the names that people have now."""
    names = {who: now.people[who].name for who in start.seats if now.people[who].name != start.people[who].name}
    return start.with_people({who: replace(start.people[who], name=name) for who, name in names.items()})


def _is_deal(event: Event, table: TableId, number: int) -> bool:
    return isinstance(event, HandBegan) and (event.table, event.number) == (table, number)


def _as_played(changes: Sequence[_Change]) -> Iterator[Event]:
    events = [change.event for change in changes]
    for place, (event, before, after) in enumerate(changes):
        at_table = Position(before.at(event.table), find_game)
        is_move = at_table.state.hand is not None and event.as_move(at_table, events[place + 1 :]) is not None
        if is_move or _is_of_the_hand(event, at_table.state, after):
            yield event
            if after.hand is None:
                return


def _awards(changes: Sequence[_Change], table: TableId, number: int) -> dict[tuple[Thing, PersonId], PersonId]:
    awards = {}
    for event, before, _after in changes:
        if isinstance(event, Awarded):
            waiting = before.unawarded[event.place_in(before)]
            if (waiting.table, waiting.hand) == (table, number):
                awards[event.thing, event.owner] = event.winner
        elif isinstance(event, LeftToAward) and (event.table, event.hand) == (table, number):
            awards.pop((event.thing, event.owner), None)
    return awards


def _is_of_the_hand(event: Event, before: State, after: State) -> bool:
    """As opposed to what else went on at its table meanwhile, such as a loan, a test or a newcomer's joining."""
    old, new = before.table, after.table
    if isinstance(event, ChanceUsed):
        return not before.is_of_side_game(event.purpose)
    if isinstance(event, Judged | BankJudged):
        return True
    if isinstance(event, BuyInHeld | DebtHeld | StacksCorrected):
        return False
    return (old.hand, old.parts, old.carry, old.wish_carry) != (new.hand, new.parts, new.carry, new.wish_carry)
