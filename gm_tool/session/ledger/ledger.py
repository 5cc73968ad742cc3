"""Who won, lost and owes what, worked out by replaying the evening. It holds nothing secret."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.catalogue.games import find_game
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position
from gm_tool.core.model.state import ONLOOKER, State
from gm_tool.core.people.transfers import transfers_of
from gm_tool.core.table.hand_events import HandBegan
from gm_tool.session.history.log import retell, time_of
from gm_tool.session.history.timeline import Moment
from gm_tool.session.ledger.accounts import Account, Books, Origin
from gm_tool.session.ledger.chapters import Chapter, Chronicle
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.characters import Character, OpenTask, characters_in_play, open_tasks


class OpenDebt(Struct, frozen=True, rename={"debtor": "from", "creditor": "to"}):
    debtor: str
    creditor: str
    wishes: int
    described: tuple[str, ...]
    origins: tuple[Origin, ...]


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
    person: str | None = None
    """Whose page this is."""


def build_ledger(session_name: str, moments: Iterable[Moment], only: PersonId | None = None) -> Ledger:
    """With `only`, it keeps the rows that concern that person."""

    def concerns(*people: PersonId) -> bool:
        return only is None or only in people

    books, chronicle, state, history = Books(), Chronicle(), State(), []
    for moment in moments:
        for event, position, narration in retell(moment):
            known = len(chronicle.chapters)
            books.enter(event, state.at(event.table), position.state)
            chronicle.enter(event, position, narration, time_of(moment))
            state = position.state
            if len(chronicle.chapters) > known and (only is None or _takes_part(only, event, state, narration)):
                history += chronicle.chapters[known:]
    position = Position(state, find_game)
    name, accounts, view = position.name, books.close(state), view_of(position, ONLOOKER)
    waiting = [
        Waiting(each.thing.text, each.thing.wish, name(each.owner)) for each in state.unawarded if concerns(each.owner)
    ]
    return Ledger(
        session_name,
        players=[account for who, account in accounts.items() if concerns(who)],
        debts=[
            OpenDebt(name(debt.debtor), name(debt.creditor), debt.wishes, debt.described, books.origins_of(debt))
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
            each for each in characters_in_play(view, chronicle.tested) if only is None or each.name == name(only)
        ],
        tasks=open_tasks(view) if only is None else [],
        for_chips=books.has_moved_chips or (not chronicle.chapters and _is_set_for_chips(state)),
        several_tables=state.tables_opened > 1,
        person=None if only is None else name(only),
    )


def _with_table(chapter: Chapter) -> Chapter:
    return replace(chapter, title=f"[{chapter.table}] {chapter.title}") if chapter.table else chapter


def _takes_part(who: PersonId, event: Event, state: State, narration: Narration) -> bool:
    """In the hand, test or scene that this event adds to the history."""
    if isinstance(event, HandBegan):
        return who in event.players
    if who not in state.people.by_id:
        return False
    if narration.result:
        return any(row.label == state.people[who].name for row in narration.result.report.rows)
    return state.scene is not None and who in state.scene.order


def _is_set_for_chips(state: State) -> bool:
    tables = (Position(state.at(number), find_game) for number in state.tables)
    return not state.shows_tests and any(table.table_rules.stakes == "chips" for table in tables)
