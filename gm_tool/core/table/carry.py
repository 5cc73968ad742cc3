"""The carry: a second pot, which waits from hand to hand until the right cards take it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, wishes
from gm_tool.core.model.state import State
from gm_tool.core.people.events import tell_debt
from gm_tool.core.table.pots import share_out, wishes_owed
from gm_tool.core.table.stacks import stack_of, with_stack
from gm_tool.core.table.stake_events import with_all_in

Amounts = Mapping[PersonId, int]


def carry_of(state: State) -> dict[PersonId, int]:
    """It holds chips or wishes, never both: it goes back when the stakes change."""
    table = state.table
    return table.match.carry if table.match else table.carry or table.wish_carry


def _with_carry(state: State, carry: dict[PersonId, int], for_wishes: bool) -> State:
    if match := state.table.match:
        return state.with_table(match=replace(match, carry=carry))
    return state.with_table(wish_carry=carry) if for_wishes else state.with_table(carry=carry)


def with_carried(state: State, amounts: Amounts, for_wishes: bool, sign: int = 1) -> State:
    carry = Counter(carry_of(state))
    carry.update({who: sign * amount for who, amount in amounts.items()})
    return _with_carry(state, dict(+carry), for_wishes)


def _with_chips(state: State, amounts: Amounts, sign: int = 1) -> State:
    for who, amount in amounts.items():
        state = with_stack(state, who, sign * amount)
    return state


def _paid_in(state: State, paid: Amounts) -> State:
    for_wishes = state.current_hand.for_wishes
    state = with_carried(state, paid, for_wishes)
    return state if for_wishes else _with_chips(state, paid, -1)


def _tell_size(position: Position) -> str:
    return _("The carry holds {amount}.", amount=position.amount(sum(carry_of(position.state).values())))


class CarryAntesPaid(Event, frozen=True, tag="carry-antes-paid"):
    ante: int
    paid: dict[PersonId, int]
    all_in: tuple[PersonId, ...] = ()

    def apply(self, state: State) -> State:
        all_in = state.current_hand.all_in + self.all_in
        return _paid_in(state, self.paid).with_hand(carried=self.paid, all_in=all_in)

    def tell(self, position: Position) -> str:
        said = _("Each pays {amount} into the carry.", amount=position.amount(self.ante))
        return with_all_in(f"{said} {_tell_size(position)}", position, self.all_in)


class Fined(Event, frozen=True, tag="fined"):
    paid: dict[PersonId, int]

    def apply(self, state: State) -> State:
        return _paid_in(state, self.paid)

    def tell(self, position: Position) -> str:
        return " ".join(
            _(
                "{name} is bust, and pays {amount} into the carry.",
                name=position.name(who),
                amount=position.amount(paid),
            )
            for who, paid in self.paid.items()
        )


class CarryWon(Event, frozen=True, tag="carry-won"):
    paid: dict[PersonId, int]
    """Chips, or the wishes that each winner is owed."""
    debts: tuple[Debt, ...] = ()

    def apply(self, state: State) -> State:
        for debt in self.debts:
            state = state.with_debt(debt)
        if not state.current_hand.for_wishes:
            state = _with_chips(state, self.paid)
        return _with_carry(state, {}, state.current_hand.for_wishes).with_hand(carried={})

    def tell(self, position: Position) -> str:
        shares = ", ".join(f"{position.name(who)} {position.amount(share)}" for who, share in self.paid.items())
        return " ".join(
            [_("The carry is won: {shares}.", shares=shares), *(tell_debt(position, d) for d in self.debts)]
        )


class CarryReturned(Event, frozen=True, tag="carry-returned"):
    amounts: dict[PersonId, int]
    for_wishes: bool = False

    def apply(self, state: State) -> State:
        state = with_carried(state, self.amounts, self.for_wishes, -1)
        if hand := state.hand:
            carried = {who: paid for who, paid in hand.carried.items() if who not in self.amounts}
            state = state.with_table(hand=replace(hand, carried=carried))
        return state if self.for_wishes else _with_chips(state, self.amounts)

    def tell(self, position: Position) -> str:
        tell = wishes if self.for_wishes else str
        shares = ", ".join(f"{position.name(who)} {tell(amount)}" for who, amount in self.amounts.items())
        return _("Back from the carry: {shares}.", shares=shares)


def return_carry(draft: Draft, amounts: Amounts | None = None) -> None:
    """Give these amounts back, or else all of it."""
    table, due = draft.state.table, carry_of(draft.state) if amounts is None else amounts
    if back := {who: amount for who, amount in due.items() if amount}:
        draft.emit(CarryReturned(back, for_wishes=bool(table.wish_carry) and not table.match))


def fine_the_bust(draft: Draft, bust: Sequence[PersonId]) -> None:
    hand, percent = draft.hand, draft.table_game.carry_rules.bust_pays
    fine = -(-hand.pot * percent // 100)
    paid = {who: fine if hand.for_wishes else min(fine, stack_of(draft.state, who)) for who in bust}
    if paid := {who: amount for who, amount in paid.items() if amount}:
        draft.emit(Fined(paid))


def award_carry(draft: Draft, winners: Sequence[PersonId]) -> None:
    hand, carry = draft.hand, carry_of(draft.state)
    from_left = [who for who in hand.left_of(hand.dealer) if who in winners]
    if not (carry and from_left):
        return
    if hand.for_wishes:
        debts = wishes_owed(carry, list(carry), from_left)
        owed = {who: sum(debt.wishes for debt in debts if debt.creditor == who) for who in from_left}
        draft.emit(CarryWon(owed, tuple(debts)))
    else:
        draft.emit(CarryWon(share_out(sum(carry.values()), from_left)))
