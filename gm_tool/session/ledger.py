"""Who won, lost and owes what, worked out by replaying the evening. It holds nothing secret."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tool.core.event import Event, Telling
from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.people.events import Awarded, Banked, ChipsPaid, Imported, ItemMoved, Joined, Owed
from gm_tool.core.people.transfers import chips_in_play, nets, transfers_of
from gm_tool.core.position import Position
from gm_tool.core.state import ONLOOKER, Debt, State
from gm_tool.core.table.hand_events import HandBegan, HandEnded
from gm_tool.core.table.payout_events import PaidOut
from gm_tool.session.catalogue import find_game
from gm_tool.session.characters import Character, OpenTask, characters_in_play, open_tasks
from gm_tool.session.chronicle import Chapter, Chronicle
from gm_tool.session.log import retell, time_of
from gm_tool.session.timeline import Moment
from gm_tool.session.viewing import view_of


class Account(Struct):
    name: str = ""
    took_part: bool = False
    """False for an imported character who never sat down, paid or owed."""
    bought_in: int = 0
    cashed_out: int = 0
    chips: int = 0
    in_pot: int = 0
    """Staked in a hand that is not over. It still counts as theirs, and so does their part of a carry."""
    net: int = 0
    paid: int = 0
    """Of their loss, outside the game. Below zero, what they have received."""
    owes: int = 0
    """Wishes in all, the described ones too."""
    is_owed: int = 0
    hands_played: int = 0
    hands_won: int = 0
    items: tuple[str, ...] = ()
    gained: list[str] = field(default_factory=list)
    """Items that came from other people."""
    lost: list[str] = field(default_factory=list)
    stacks: list[int] = field(default_factory=list)
    """Their chips as they joined, after each hand of theirs, and now."""


class Origin(Struct, frozen=True):
    """Wishes that fell due at one time. `hand` is None for a debt recorded with `owe`."""

    hand: int | None
    wishes: int = 0
    described: str | None = None
    table: str | None = None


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

    books, chronicle, state, history = _Books(), Chronicle(), State(), []
    for moment in moments:
        for event, position, telling in retell(moment):
            known = len(chronicle.chapters)
            books.enter(event, state.at(event.table), position.state)
            chronicle.enter(event, position, telling, time_of(moment))
            state = position.state
            if len(chronicle.chapters) > known and (only is None or _takes_part(only, event, state, telling)):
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


def _takes_part(who: PersonId, event: Event, state: State, telling: Telling) -> bool:
    """In the hand, test or scene that this event adds to the history."""
    if isinstance(event, HandBegan):
        return who in event.players
    if who not in state.people.by_id:
        return False
    if telling.result:
        return any(row.label == state.people[who].name for row in telling.result.report.rows)
    return state.scene is not None and who in state.scene.order


def _is_set_for_chips(state: State) -> bool:
    tables = (Position(state.at(number), find_game) for number in state.tables)
    return not state.shows_tests and any(table.table_rules.stakes == "chips" for table in tables)


class _Books:
    def __init__(self) -> None:
        self.accounts: dict[PersonId, Account] = defaultdict(Account)
        self.origins: dict[tuple[PersonId, PersonId], list[Origin]] = defaultdict(list)
        self.has_moved_chips = False

    def enter(self, event: Event, before: State, after: State) -> None:
        match event:
            case Joined() | Imported() | Banked():
                for who in _banked_by(event, before):
                    self._bank(who, before, after)
            case ItemMoved(item, giver, taker) if giver is not None and taker is not None:
                self._hand_over(Thing(item), giver, taker)
            case Awarded(_place, thing, owner, winner):
                self._hand_over(thing, owner, winner)
            case PaidOut(_payments, things):
                for each in things:
                    self._hand_over(each.thing, each.owner, each.owner if each.winner is None else each.winner)
            case HandEnded():
                self._count_hand(before)
        if after.debts is not before.debts:
            self._trace_debts(before, after, _hand_behind(event, before))
        self.has_moved_chips |= _moves_chips(event)

    def _bank(self, who: PersonId, before: State, after: State) -> None:
        account, chips = self.accounts[who], after.people[who].chips
        change = after.people[who].banked - (before.people[who].banked if who in before.people.by_id else 0)
        account.bought_in += max(change, 0)
        account.cashed_out += max(-change, 0)
        account.stacks = account.stacks or [chips]

    def _hand_over(self, thing: Thing, giver: PersonId, taker: PersonId) -> None:
        if giver != taker and not thing.wish:
            self.accounts[giver].lost.append(thing.text)
            self.accounts[taker].gained.append(thing.text)

    def _count_hand(self, state: State) -> None:
        hand = state.current_hand
        # A pot that only one player could win is their own stake coming back, unless it is the main pot.
        winners = {
            who for number, pot in enumerate(hand.pots) for who in pot.winners if not number or len(pot.shares) > 1
        }
        for who in hand.players:
            self.accounts[who].hands_played += 1
            self.accounts[who].hands_won += who in winners
            self.accounts[who].stacks.append(state.people[who].chips)

    def _trace_debts(self, before: State, after: State, source: Origin) -> None:
        # By identity: a debt that did not change is the same object, and there may be thousands.
        old_ids, new_ids = set(map(id, before.debts)), set(map(id, after.debts))
        changed = [debt for debt in before.debts if id(debt) not in new_ids]
        changed += [debt for debt in after.debts if id(debt) not in old_ids]
        for pair in {(debt.debtor, debt.creditor) for debt in changed}:
            old, new, origins = before.debt(*pair), after.debt(*pair), self.origins[pair]
            if new.wishes > old.wishes:
                origins.append(replace(source, wishes=new.wishes - old.wishes))
            origins += [replace(source, described=text) for text in new.described[len(old.described) :]]
            if new.wishes < old.wishes or len(new.described) < len(old.described):
                origins[:] = _still_owed(origins, new.wishes, list(new.described))

    def origins_of(self, debt: Debt) -> tuple[Origin, ...]:
        return tuple(self.origins[debt.debtor, debt.creditor])

    def close(self, state: State) -> dict[PersonId, Account]:
        for debt in state.debts:
            self.accounts[debt.debtor].owes += debt.wishes + len(debt.described)
            self.accounts[debt.creditor].is_owed += debt.wishes + len(debt.described)
        in_play, net = chips_in_play(state), nets(state)
        for who, person in state.people.items():
            account = self.accounts[who]
            account.name, account.chips, account.items = person.name, person.chips, person.items
            account.in_pot, account.net, account.paid = in_play[who], net[who], person.paid
            if account.stacks[-1:] != [account.chips + account.in_pot]:
                account.stacks.append(account.chips + account.in_pot)
            has_dealings = account.net or account.gained or account.lost or account.owes or account.is_owed
            account.took_part = bool(person.table is not None or account.hands_played or has_dealings)
        return {who: self.accounts[who] for who in state.people.by_id}


def _moves_chips(event: Event) -> bool:
    return not event.for_wishes if isinstance(event, HandBegan) else isinstance(event, Banked | ChipsPaid)


def _banked_by(event: Joined | Imported | Banked, before: State) -> Iterable[PersonId]:
    if isinstance(event, Banked):
        return [event.who]
    if isinstance(event, Joined):
        return before.people.ids_for(len(event.names), event.first_id)
    return [*(update.who for update in event.updated), *before.people.ids_for(len(event.added), event.first_id)]


def _hand_behind(event: Event, before: State) -> Origin:
    if isinstance(event, Awarded):
        waiting = before.unawarded[event.place_in(before)]
        table = before.tables.get(waiting.table)
        return Origin(waiting.hand, table=table.name if table else None)
    if before.hand and not isinstance(event, Owed):
        return Origin(before.hand.number, table=before.table.name)
    return Origin(None)


def _still_owed(origins: list[Origin], wishes: int, described: list[str]) -> list[Origin]:
    """The oldest wishes count as the first granted."""
    kept = []
    for origin in reversed(origins):
        if origin.described in described:
            described.remove(origin.described)
            kept.append(origin)
        elif share := min(origin.wishes, wishes):
            wishes -= share
            kept.append(replace(origin, wishes=share))
    return kept[::-1]
