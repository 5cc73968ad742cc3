"""Booking the difference between a past hand as it was played and as it should have been."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.debt import Debt, Due, debt_between
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId, Thing
from gm_tool.core.model.state import State
from gm_tool.core.people.debt_events import Owed, Voided
from gm_tool.core.people.debts import book_loss, take_back_debt
from gm_tool.core.people.events import Awarded, ItemMoved
from gm_tool.core.table.carry import carry_of
from gm_tool.core.table.hand_events import DebtHeld
from gm_tool.core.table.match_events import MatchEnded
from gm_tool.core.table.payout_events import PaidOut
from gm_tool.core.table.stacks import stack_of
from gm_tool.session.history.codec import stored_events
from gm_tool.session.history.correction_events import HandFixed, LeftToAward, MatchCorrected, StacksCorrected
from gm_tool.session.history.past_hands import EndedMatch, PastHand

Amounts = Mapping[PersonId, int]
Pair = tuple[PersonId, PersonId]
K = TypeVar("K")


class Fate(Struct, frozen=True):
    """Where a staked thing ended up."""

    thing: Thing
    owner: PersonId
    holder: PersonId | None
    """None while it waits for the GM's award."""


def book_difference(draft: Draft, old: PastHand, new: PastHand) -> None:
    was, should_be = old.end, new.end
    stacks = _difference(_stacks(was), _stacks(should_be))
    carry = _difference(carry_of(was), carry_of(should_be))
    wishes = _difference(_wishes(was), _wishes(should_be))
    gains = Counter(stacks)
    for (debtor, creditor), count in wishes.items():
        gains.update({debtor: -count, creditor: count})
    in_seat_order = {who: gains[who] for who in old.start.seats if gains[who]}
    draft.emit(HandFixed(old.number, stored_events(new.events), in_seat_order, old.for_wishes))
    if stacks and old.ended_match:
        _correct_match(draft, old, old.ended_match, stacks, carry)
    elif stacks or carry:
        _check_carry(draft, old, carry)
        if old.start.table.match:
            _correct_scores(draft, stacks, carry)
        else:
            _correct_chips(draft, stacks, carry, old.for_wishes)
    for (debtor, creditor), count in sorted(wishes.items(), key=lambda each: each[1]):
        if count > 0:
            draft.emit(Owed(Debt(debtor, creditor, count)))
        else:
            _take_back(draft, old, Debt(debtor, creditor, -count))
    for before, after in _changed_fates(old, new):
        _move_thing(draft, old, before, after.holder)


def _difference(old: Mapping[K, int], new: Mapping[K, int]) -> dict[K, int]:
    changes = {key: new.get(key, 0) - old.get(key, 0) for key in {**old, **new}}
    return {key: change for key, change in changes.items() if change}


def _stacks(state: State) -> dict[PersonId, int]:
    return {who: stack_of(state, who) for who in state.people.by_id}


def _wishes(state: State) -> dict[Pair, int]:
    return {(debt.debtor, debt.creditor): debt.wishes for debt in state.debts}


def _check_carry(draft: Draft, hand: PastHand, change: Amounts) -> None:
    held = carry_of(draft.state)
    is_other_carry = hand.ended_match or bool(draft.state.table.match) != bool(hand.start.table.match)
    if change and (is_other_carry or any(held.get(who, 0) + amount < 0 for who, amount in change.items())):
        raise _carry_is_gone()


def _carry_is_gone() -> Illegal:
    return Illegal(_("That would change a carry which has moved on since."), _("Book the difference with `lost`."))


def _correct_scores(draft: Draft, scores: Amounts, carry: Amounts) -> None:
    """A score cannot be owed, so here what cannot be taken back is refused."""
    if draft.state.hand:
        raise Illegal(_("Scores cannot change in the middle of a hand. Correct it when this one is over."))
    if short := [who for who, change in scores.items() if stack_of(draft.state, who) + change < 0]:
        raise _score_is_gone(draft, short)
    draft.emit(StacksCorrected(dict(scores), dict(carry), of_match=True))


def _score_is_gone(draft: Draft, short: Sequence[PersonId]) -> Illegal:
    return Illegal(_("Too little is left of the score of: {names}.", names=draft.names(short)))


def _correct_match(draft: Draft, hand: PastHand, ended: EndedMatch, changes: Amounts, carry: Amounts) -> None:
    """The match stays over. If it has another winner now, the stakes go back and are lost anew."""
    _check_carry(draft, hand, carry)
    old = ended.match
    new = replace(old, scores={who: score + changes.get(who, 0) for who, score in old.scores.items()})
    if short := [who for who, score in new.scores.items() if score < 0]:
        raise _score_is_gone(draft, short)
    if old.is_over and not new.is_over:
        raise Illegal(
            _("The match would then have gone on."),
            _("Take the match's end back with `undo here`, or book the difference with `lost`."),
        )
    draft.emit(MatchCorrected(ended.last_hand, MatchEnded(new.winner, new.scores, new.played, new.left)))
    if new.winner == old.winner:
        return
    for loser in old.scores:
        if old.winner not in (None, loser):
            _take_back(draft, hand, Debt.of(loser, old.winner, old.stake))
    for loser in new.scores:
        if new.winner not in (None, loser):
            book_loss(draft, loser, new.winner, new.stake, "match")


def _correct_chips(draft: Draft, changes: Amounts, carry: Amounts, for_wishes: bool) -> None:
    """The losers pay what they can. The carry is served first and then the gainers, and the rest is owed to them."""
    due = {who: -change for who, change in changes.items() if change < 0}
    paid = {who: min(amount, _at_hand(draft.state, who)) for who, amount in due.items()}
    pool = sum(paid.values()) - (0 if for_wishes else sum(carry.values()))
    if pool < 0:
        raise _carry_is_gone()
    moved, unpaid = {who: -amount for who, amount in paid.items() if amount}, {}
    for who, gain in changes.items():
        if gain > 0:
            moved[who] = min(gain, pool)
            unpaid[who], pool = gain - moved[who], pool - moved[who]
    draft.emit(StacksCorrected(moved, dict(carry), for_wishes))
    for debtor in due:
        short = due[debtor] - paid[debtor]
        for creditor in unpaid:
            if amount := min(short, unpaid[creditor]):
                _owe_chips(draft, Debt(debtor, creditor, chips=amount))
                short, unpaid[creditor] = short - amount, unpaid[creditor] - amount


def _at_hand(state: State, who: PersonId) -> int:
    return state.people[who].chips if state.playing_at(who) is None else 0


def _owe_chips(draft: Draft, debt: Debt) -> None:
    """What is owed the other way, as after an earlier correction, is cancelled first."""
    cancelled = min(debt.chips, draft.state.debt(debt.creditor, debt.debtor).chips)
    if cancelled:
        draft.emit(Voided(Debt(debt.creditor, debt.debtor, chips=cancelled)))
    if cancelled < debt.chips:
        rest = replace(debt, chips=debt.chips - cancelled)
        draft.emit(Owed(rest))
        if (table := draft.state.playing_at(debt.debtor)) is not None:
            with draft.at(table):
                draft.emit(DebtHeld(rest))


def _take_back(draft: Draft, hand: PastHand, debt: Debt) -> None:
    """What has been forgiven since cost nobody anything. A wish that was only called in is still there to strike."""
    pair = debt.debtor, debt.creditor
    standing = draft.state.debt(*pair).due
    due = debt.due - ((debt.due - standing) & debt_between(hand.forgiven, *pair).due)
    called_in = (standing & debt_between(hand.claimed, *pair).due).described[: (due - standing).wishes]
    take_back_debt(draft, Debt.of(*pair, due - Due(wishes=len(called_in)) + Due(described=called_in)))


def _fates(hand: PastHand, awards: Mapping[tuple[Thing, PersonId], PersonId]) -> Counter[Fate]:
    decided = (each for event in hand.events if isinstance(event, PaidOut) for each in event.things)
    return Counter(
        Fate(each.thing, each.owner, awards.get((each.thing, each.owner)) if each.winner is None else each.winner)
        for each in decided
    )


def _changed_fates(old: PastHand, new: PastHand) -> Iterator[tuple[Fate, Fate]]:
    """Each thing's fate as it was and as it should be. One that was not staked stayed with its owner."""
    before, after = _fates(old, old.awards), _fates(new, old.awards)
    lost, gained = list((before - after).elements()), list((after - before).elements())
    for was in lost:
        same = next((each for each in gained if (each.thing, each.owner) == (was.thing, was.owner)), None)
        if same:
            gained.remove(same)
        yield was, same or replace(was, holder=was.owner)
    yield from ((replace(each, holder=each.owner), each) for each in gained)


def _move_thing(draft: Draft, hand: PastHand, was: Fate, holder: PersonId | None) -> None:
    if was.holder == holder:
        return
    if was.holder is None:
        assert holder is not None
        place = next(
            place
            for place, each in enumerate(draft.state.unawarded)
            if (each.thing, each.owner, each.table, each.hand) == (was.thing, was.owner, draft.state.focus, hand.number)
        )
        draft.emit(Awarded(place, was.thing, was.owner, holder))
        return
    if was.thing.wish:
        _move_wish(draft, hand, was.thing.text, was.owner, was.holder, holder)
    else:
        _move_item(draft, hand, was, was.holder, holder)
    if holder is None:
        draft.emit(LeftToAward(was.thing, was.owner, hand.number))


def _move_wish(draft: Draft, hand: PastHand, text: str, owner: PersonId, old: PersonId, new: PersonId | None) -> None:
    if old != owner:
        _take_back(draft, hand, Debt(owner, old, described=(text,)))
    if new is not None and new != owner:
        draft.emit(Owed(Debt(owner, new, described=(text,))))


def _move_item(draft: Draft, hand: PastHand, was: Fate, old: PersonId, new: PersonId | None) -> None:
    item = was.thing.text
    if item in draft.state.people[old].items:
        draft.emit(ItemMoved(item, old, new))
    elif old == was.owner and item not in hand.end.people[old].items:
        # A stake need not have been on its owner's list.
        draft.emit(ItemMoved(item, None, new))
    elif new is None:
        gone = _("{name} no longer has {thing}.", name=draft.name(old), thing=was.thing.label)
        raise Illegal(gone, _("Book the difference with `lost`."))
    elif item in draft.state.debt(new, old).things:
        draft.emit(Voided(Debt(new, old, things=(item,))))
    else:
        draft.emit(Owed(Debt(old, new, things=(item,))))
