"""Who won, lost and owes what, worked out by replaying the evening. It holds nothing secret."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from gm_tool.core.event import Event
from gm_tool.core.hand import PersonId, Thing
from gm_tool.core.people.events import Awarded, Banked, Imported, ItemMoved, Joined
from gm_tool.core.state import State
from gm_tool.core.table.hand_events import HandEnded
from gm_tool.core.table.payout_events import PaidOut
from gm_tool.session.chronicle import Chapter, Chronicle
from gm_tool.session.log import retell, time_of
from gm_tool.session.timeline import Moment


class Account(Struct):
    name: str = ""
    took_part: bool = False
    """False for an imported character who never sat down, paid or owed."""
    bought_in: int = 0
    cashed_out: int = 0
    chips: int = 0
    in_pot: int = 0
    """Staked in a hand that is not over. It still counts as theirs."""
    net: int = 0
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


class OpenDebt(Struct, frozen=True, rename={"debtor": "from", "creditor": "to"}):
    debtor: str
    creditor: str
    wishes: int
    described: tuple[str, ...]
    origins: tuple[Origin, ...]


class Transfer(Struct, frozen=True, rename={"payer": "from", "payee": "to"}):
    payer: str
    payee: str
    chips: int


class Ledger(Struct, frozen=True):
    session: str
    players: list[Account]
    debts: list[OpenDebt]
    unawarded: list[str]
    transfers: list[Transfer]
    history: list[Chapter]


def build_ledger(session_name: str, moments: Iterable[Moment]) -> Ledger:
    books, chronicle, state = _Books(), Chronicle(), State()
    for moment in moments:
        for event, position, telling in retell(moment):
            books.enter(event, state.at(event.table), position.state)
            chronicle.enter(event, position, telling, time_of(moment))
            state = position.state
    accounts = [books.close(state, who) for who in state.people.by_id]
    debts = [
        OpenDebt(
            state.people[debt.debtor].name,
            state.people[debt.creditor].name,
            debt.wishes,
            debt.described,
            tuple(books.origins[debt.debtor, debt.creditor]),
        )
        for debt in state.debts
    ]
    unawarded = [each.thing.text for each in state.unawarded]
    return Ledger(session_name, accounts, debts, unawarded, list(settling_transfers(accounts)), chronicle.chapters)


def settling_transfers(accounts: list[Account]) -> Iterator[Transfer]:
    """Fewer transfers than there are people: equal and opposite results pair off, then the largest do."""
    owing = {account.name: -account.net for account in accounts if account.net < 0}
    owed = {account.name: account.net for account in accounts if account.net > 0}
    while owing and owed:
        by_amount = {amount: name for name, amount in owed.items()}
        payer = max(owing, key=lambda name: (owing[name] in by_amount, owing[name]))
        payee = by_amount.get(owing[payer]) or by_amount[max(by_amount)]
        chips = min(owing[payer], owed[payee])
        yield Transfer(payer, payee, chips)
        for side, name in ((owing, payer), (owed, payee)):
            side[name] -= chips
            if not side[name]:
                del side[name]


class _Books:
    def __init__(self) -> None:
        self.accounts: dict[PersonId, Account] = defaultdict(Account)
        self.origins: dict[tuple[PersonId, PersonId], list[Origin]] = defaultdict(list)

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

    def _bank(self, who: PersonId, before: State, after: State) -> None:
        account, chips = self.accounts[who], after.people[who].chips
        change = chips - (before.people[who].chips if who in before.people.by_id else 0)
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

    def _trace_debts(self, before: State, after: State, hand: int | None) -> None:
        for pair in {(debt.debtor, debt.creditor) for debt in {*before.debts} ^ {*after.debts}}:
            old, new, origins = before.debt(*pair), after.debt(*pair), self.origins[pair]
            if new.wishes > old.wishes:
                origins.append(Origin(hand, new.wishes - old.wishes))
            origins += [Origin(hand, described=text) for text in new.described[len(old.described) :]]
            if new.wishes < old.wishes or len(new.described) < len(old.described):
                origins[:] = _still_owed(origins, new.wishes, list(new.described))

    def close(self, state: State, who: PersonId) -> Account:
        account, person, hand = self.accounts[who], state.people[who], state.hand
        account.name, account.chips, account.items = person.name, person.chips, person.items
        account.in_pot = hand.unpaid_by(who) if hand and not hand.for_wishes else 0
        account.net = account.chips + account.in_pot + account.cashed_out - account.bought_in
        if account.stacks[-1] != account.chips + account.in_pot:
            account.stacks.append(account.chips + account.in_pot)
        in_debt = any(who in (debt.debtor, debt.creditor) for debt in state.debts)
        account.took_part = bool(person.table is not None or account.net or account.gained or account.lost or in_debt)
        return account


def _banked_by(event: Joined | Imported | Banked, before: State) -> Iterable[PersonId]:
    if isinstance(event, Banked):
        return [event.who]
    if isinstance(event, Joined):
        return before.people.ids_for(len(event.names), event.first_id)
    return [*(update.who for update in event.updated), *before.people.ids_for(len(event.added), event.first_id)]


def _hand_behind(event: Event, before: State) -> int | None:
    if isinstance(event, Awarded):
        return before.unawarded[event.place].hand
    return before.current_hand.number if isinstance(event, PaidOut) else None


def _still_owed(origins: list[Origin], wishes: int, described: list[str]) -> list[Origin]:
    """The oldest wishes count as the first granted."""
    kept = []
    for origin in reversed(origins):
        if origin.described in described:
            described.remove(origin.described)
            kept.append(origin)
        elif share := min(origin.wishes, wishes):
            wishes -= share
            kept.append(Origin(origin.hand, share))
    return kept[::-1]
