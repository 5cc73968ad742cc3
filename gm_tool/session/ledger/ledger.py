"""Who won, lost and owes what, worked out by replaying the evening. It holds nothing secret."""

from collections.abc import Callable, Iterable
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.people.transfers import transfers_of
from gm_tool.session.history.timeline import Moment
from gm_tool.session.ledger.accounts import Account
from gm_tool.session.ledger.books import Books
from gm_tool.session.ledger.chapters import Chapter
from gm_tool.session.ledger.debt_book import Ended, Ending, Origin
from gm_tool.session.ledger.handovers import Handover, Way
from gm_tool.session.ledger.results import PlayedMatch
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.characters import Character, OpenTask, characters_in_play, open_tasks

Name = Callable[[PersonId], str]


class OpenDebt(Struct, frozen=True):
    debtor: str = field(name="from")
    creditor: str = field(name="to")
    wishes: int
    described: tuple[str, ...]
    chips: int
    things: tuple[str, ...]
    origins: tuple[Origin, ...]

    @property
    def due(self) -> Due:
        return Due(self.wishes, self.described, self.chips, self.things)


class ClosedDebt(OpenDebt, frozen=True):
    how: Ending
    at: datetime
    heir: str | None
    """To whom it was assigned."""
    netted: bool


class HandedOver(Struct, frozen=True, rename={"giver": "from", "taker": "to"}):
    at: datetime
    thing: str
    giver: str
    taker: str | None
    """None for the house."""
    how: Way
    hand: int | None
    table: str | None
    price: int


class MatchResult(Struct, frozen=True):
    at: datetime
    table: str
    game: str
    played: int
    winner: str | None
    scores: dict[str, int]
    stake: Due


class Standing(Struct, frozen=True):
    name: str
    played: int
    won: int


class OpenTransfer(Struct, frozen=True, rename={"payer": "from", "payee": "to"}):
    payer: str
    payee: str
    chips: int


class Waiting(Struct, frozen=True):
    thing: str
    wish: bool
    owner: str


class Ledger(Struct, frozen=True):
    session: str
    players: list[Account]
    debts: list[OpenDebt]
    unawarded: list[str]
    transfers: list[OpenTransfer]
    history: list[Chapter]
    waiting: list[Waiting]
    """The unawarded things, with their owners."""
    characters: list[Character]
    tasks: list[OpenTask]
    for_chips: bool
    """False if the evening was played for wishes, or had only tests."""
    several_tables: bool
    closed: list[ClosedDebt]
    handovers: list[HandedOver]
    matches: list[MatchResult]
    standings: list[Standing]
    person: str | None = None
    """Whose page this is."""


def build_ledger(session_name: str, moments: Iterable[Moment], only: PersonId | None = None) -> Ledger:
    """With `only`, it keeps the rows that concern that person."""

    def concerns(*people: PersonId | None) -> bool:
        return only is None or only in people

    books = Books(moments)
    position, history = books.position, books.chronicle.chapters(only)
    state, name, view = position.state, position.name, view_of(position, ONLOOKER)
    waiting = [
        Waiting(each.thing.text, each.thing.wish, name(each.owner)) for each in state.unawarded if concerns(each.owner)
    ]
    return Ledger(
        session_name,
        players=[account for who, account in books.accounts.items() if concerns(who)],
        debts=[
            _open_debt(debt, books.debts.origins_of(debt), name)
            for debt in state.debts
            if concerns(debt.debtor, debt.creditor)
        ],
        unawarded=[each.thing for each in waiting],
        transfers=[
            OpenTransfer(name(each.payer), name(each.payee), each.chips)
            for each in transfers_of(state)
            if concerns(each.payer, each.payee)
        ],
        history=list(map(_with_table, history)) if state.tables_opened > 1 else history,
        waiting=waiting,
        characters=[
            each for each in characters_in_play(view, books.chronicle.tested) if only is None or each.name == name(only)
        ],
        tasks=open_tasks(view) if only is None else [],
        for_chips=books.has_moved_chips or (not books.chronicle.chapters() and _is_set_for_chips(position)),
        several_tables=state.tables_opened > 1,
        closed=[
            _closed_debt(each, name)
            for each in books.debts.ended
            if concerns(each.debt.debtor, each.debt.creditor, each.heir)
        ],
        handovers=[_handed_over(each, name) for each in books.handovers if concerns(each.giver, each.taker)],
        matches=[_match_result(each, name) for each in books.results.matches if concerns(*each.scores)],
        standings=[Standing(name(who), played, won) for who, played, won in books.results.standings() if concerns(who)],
        person=None if only is None else name(only),
    )


def _with_table(chapter: Chapter) -> Chapter:
    return replace(chapter, title=f"[{chapter.table}] {chapter.title}") if chapter.table else chapter


def _open_debt(debt: Debt, origins: tuple[Origin, ...], name: Name) -> OpenDebt:
    debtor, creditor = name(debt.debtor), name(debt.creditor)
    return OpenDebt(debtor, creditor, debt.wishes, debt.described, debt.chips, debt.things, origins)


def _closed_debt(ended: Ended, name: Name) -> ClosedDebt:
    heir = None if ended.heir is None else name(ended.heir)
    debt = _open_debt(ended.debt, ended.origins, name)
    return ClosedDebt(**asdict(debt), how=ended.how, at=ended.at, heir=heir, netted=ended.is_netted)


def _handed_over(each: Handover, name: Name) -> HandedOver:
    taker = None if each.taker is None else name(each.taker)
    return HandedOver(each.at, each.thing, name(each.giver), taker, each.how, each.hand, each.table, each.price)


def _match_result(match: PlayedMatch, name: Name) -> MatchResult:
    winner = None if match.winner is None else name(match.winner)
    scores = {name(who): score for who, score in match.scores.items()}
    return MatchResult(match.at, match.table, match.game, match.hands, winner, scores, match.stake)


def _is_set_for_chips(position: Position) -> bool:
    tables = map(position.looking_at, position.state.tables)
    return not position.state.shows_tests and any(table.table_rules.stakes == "chips" for table in tables)
