"""Each person's account, and the hands that it counts."""

from collections import defaultdict

from msgspec import Struct, field
from msgspec.structs import replace

from gm_tool.catalogue.presets import title_of
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.state import State
from gm_tool.core.people.debt_events import Lent, Lost, Owed
from gm_tool.core.people.events import Banked, ChipsPaid, Imported, Joined, Sold, StacksSet
from gm_tool.core.people.transfers import chips_in_play, nets
from gm_tool.core.table.hand_events import HandBegan, HandEnded
from gm_tool.session.ledger.entries import Entry, HandKey
from gm_tool.session.ledger.handovers import Handover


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
    """It includes the chips that they owe and are owed."""
    paid: int = 0
    """Of their loss, outside the game. Below zero, what they have received."""
    owes: int = 0
    """Wishes in all, the described ones too."""
    is_owed: int = 0
    hands_played: int = 0
    hands_won: int = 0
    items: tuple[str, ...] = ()
    worth: dict[str, int] = {}
    gained: list[str] = field(default_factory=list)
    """Items that came from other people."""
    lost: list[str] = field(default_factory=list)
    stacks: list[int] = field(default_factory=list)
    """Their chips as they joined, after each hand of theirs, and now."""


class PlayedHand(Struct, frozen=True):
    game: str
    table: str
    players: tuple[PersonId, ...]
    winners: tuple[PersonId, ...]
    chips: int
    """The real chips that were played for."""


class Accounts:
    def __init__(self) -> None:
        self.hands: dict[HandKey, PlayedHand] = {}
        """The finished ones, as they were last corrected."""
        self.has_moved_chips = False
        self._accounts: dict[PersonId, Account] = defaultdict(Account)

    def enter(self, entry: Entry) -> None:
        event, before = entry.event, entry.before
        if isinstance(event, Joined | Imported | Banked | StacksSet | Sold):
            self._bank(before, entry.after)
        elif isinstance(event, HandEnded):
            self.hands[event.table, before.current_hand.number] = _played(before)
            for who in () if before.table.match else before.current_hand.players:
                self._accounts[who].stacks.append(before.people[who].chips)
        elif entry.corrects and entry.replayed:
            end = next(each.before for each in entry.replayed if isinstance(each.event, HandEnded))
            self.hands[entry.corrects] = _played(end)
        self.has_moved_chips |= _moves_chips(entry)

    def _bank(self, before: State, after: State) -> None:
        for who, person in after.people.items():
            old = before.people.by_id.get(who)
            if old is None or old.banked != person.banked:
                account, change = self._accounts[who], person.banked - (old.banked if old else 0)
                account.bought_in += max(change, 0)
                account.cashed_out += max(-change, 0)
                account.stacks = account.stacks or [person.chips]

    def closed(self, state: State, handovers: list[Handover], in_debts: set[PersonId]) -> dict[PersonId, Account]:
        """Someone who was dismissed stays in the books only if they took part."""
        accounts, in_play, net = {}, chips_in_play(state), nets(state)
        for who, person in state.people.everyone.items():
            stacks, now = self._accounts[who].stacks, person.chips + in_play[who]
            accounts[who] = replace(
                self._accounts[who],
                name=person.name,
                chips=person.chips,
                in_pot=in_play[who],
                net=net[who],
                paid=person.paid,
                items=person.items,
                worth=person.worth_held,
                gained=[],
                lost=[],
                stacks=stacks if stacks[-1:] == [now] else [*stacks, now],
            )
        for debt in state.debts:
            accounts[debt.debtor].owes += debt.due.wishes_in_all
            accounts[debt.creditor].is_owed += debt.due.wishes_in_all
        for hand in self.hands.values():
            for who in hand.players:
                accounts[who].hands_played += 1
                accounts[who].hands_won += who in hand.winners
        for each in handovers:
            if each.taker is not None:
                accounts[each.giver].lost.append(each.thing)
                accounts[each.taker].gained.append(each.thing)
        for who, account in accounts.items():
            has_seat = who in state.people.by_id and state.people[who].has_seat
            has_dealings = account.hands_played or account.net or account.gained or account.lost or who in in_debts
            account.took_part = bool(has_seat or has_dealings)
        return {who: account for who, account in accounts.items() if account.took_part or who in state.people.by_id}


def _played(end: State) -> PlayedHand:
    hand = end.current_hand
    # A pot that only one player could win is their own stake coming back, unless it is the main pot.
    pots = [pot for number, pot in enumerate(hand.pots) if pot.winners and (not number or len(pot.shares) > 1)]
    winners = tuple(dict.fromkeys(who for pot in pots for who in pot.winners))
    chips = 0 if hand.for_wishes or end.table.match else sum(pot.amount for pot in pots)
    return PlayedHand(title_of(end.table_preset), end.table.name, hand.players, winners, chips)


def _moves_chips(entry: Entry) -> bool:
    match entry.event:
        case HandBegan(for_wishes=for_wishes):
            return not (for_wishes or entry.before.table.match)
        case Lost(handed=handed, owed=owed):
            return bool(handed.chips or owed.chips)
        case Owed(debt):
            return bool(debt.chips)
        case Imported(debts=debts):
            return any(debt.chips for debt in debts)
        case event:
            return isinstance(event, Banked | StacksSet | ChipsPaid | Lent | Sold)
