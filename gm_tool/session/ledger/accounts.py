"""Each person's account and where each debt came from, kept up event by event."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tool.core.model.debt import Debt
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.state import State
from gm_tool.core.people.debt_events import Owed
from gm_tool.core.people.events import Awarded, Banked, ChipsPaid, Imported, ItemMoved, Joined
from gm_tool.core.people.transfers import chips_in_play, nets
from gm_tool.core.table.hand_events import HandBegan, HandEnded
from gm_tool.core.table.payout_events import PaidOut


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


class Books:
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
