"""Where each debt came from, and how it ended."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.hand import PersonId
from gm_tool.core.people.debt_events import Assigned, Claimed, Forgiven, Lent, Lost, Netted, Settled
from gm_tool.core.people.events import Imported
from gm_tool.session.ledger.entries import Entry

Pair = tuple[PersonId, PersonId]
Ending = Literal["settled", "forgiven", "assigned"]
Reason = Literal["reported", "match", "correction", "loan", "assigned", "imported"]


class Origin(Struct, frozen=True):
    """A part of a debt, of one kind, that fell due at one time."""

    hand: int | None
    wishes: int = 0
    described: str | None = None
    table: str | None = None
    chips: int = 0
    thing: str | None = None
    reason: Reason | None = None
    """With neither a hand nor a reason, it was recorded with `owe`."""

    @property
    def due(self) -> Due:
        return Due(
            self.wishes, (self.described,) if self.described else (), self.chips, (self.thing,) if self.thing else ()
        )

    def split(self, due: Due) -> Iterator["Origin"]:
        """Origins like this one, for each part of `due`."""
        blank = Origin(self.hand, table=self.table, reason=self.reason)
        if due.wishes:
            yield replace(blank, wishes=due.wishes)
        yield from (replace(blank, described=text) for text in due.described)
        if due.chips:
            yield replace(blank, chips=due.chips)
        yield from (replace(blank, thing=item) for item in due.things)


class Ended(Struct, frozen=True):
    at: datetime
    debt: Debt
    origins: tuple[Origin, ...]
    how: Ending
    heir: PersonId | None = None
    is_netted: bool = False
    """Whether it was settled by as many wishes that were owed the other way."""


class DebtBook:
    def __init__(self) -> None:
        self.ended: list[Ended] = []
        self.claims: list[Claimed] = []
        self._origins: dict[Pair, list[Origin]] = defaultdict(list)

    def origins_of(self, debt: Debt) -> tuple[Origin, ...]:
        return tuple(self._origins[debt.debtor, debt.creditor])

    def enter(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, Claimed):
            self.claims.append(event)
            pair = event.debtor, event.creditor
            (called_in,) = self._strike(pair, Due(wishes=1))
            self._origins[pair] += called_in.split(Due(described=(event.text,)))
        elif entry.after.debts is not entry.before.debts:
            for pair, (old, new) in _changes(entry.before.debts, entry.after.debts).items():
                source = _source(entry)
                self._origins[pair] += source.split(new - old)
                if struck := old - new:
                    if entry.corrects:
                        self._put_first(pair, source)
                    self._close(entry, Debt.of(*pair, struck), self._strike(pair, struck))

    def _strike(self, pair: Pair, due: Due) -> tuple[Origin, ...]:
        """Gives the origins of what is struck off. The oldest go first."""
        struck, left = list[Origin](), list[Origin]()
        for origin in self._origins[pair]:
            share = origin.due & due
            due -= share
            struck += origin.split(share)
            left += origin.split(origin.due - share) if share else [origin]
        self._origins[pair] = left
        return tuple(struck)

    def _put_first(self, pair: Pair, source: Origin) -> None:
        """So that a correction takes back what its own hand brought about, and not an older debt."""
        self._origins[pair].sort(key=lambda origin: (origin.hand, origin.table) != (source.hand, source.table))

    def _close(self, entry: Entry, debt: Debt, origins: tuple[Origin, ...]) -> None:
        """A debt that a correction voids was never owed, so it leaves no trace."""
        match entry.event:
            case Settled() | Netted():
                self.ended.append(Ended(entry.at, debt, origins, "settled", is_netted=isinstance(entry.event, Netted)))
            case Forgiven():
                self.ended.append(Ended(entry.at, debt, origins, "forgiven"))
            case Assigned(heir=heir):
                self.ended.append(Ended(entry.at, debt, origins, "assigned", heir))


def _changes(before: tuple[Debt, ...], after: tuple[Debt, ...]) -> dict[Pair, tuple[Due, Due]]:
    # By identity: a debt that did not change is the same object, and there may be thousands.
    old_ids, new_ids = set(map(id, before)), set(map(id, after))
    old = {(debt.debtor, debt.creditor): debt.due for debt in before if id(debt) not in new_ids}
    new = {(debt.debtor, debt.creditor): debt.due for debt in after if id(debt) not in old_ids}
    return {pair: (old.get(pair, Due()), new.get(pair, Due())) for pair in {**old, **new}}


def _source(entry: Entry) -> Origin:
    match entry.event:
        case Lost(cause=cause):
            return Origin(None, reason=cause)
        case Lent():
            return Origin(None, reason="loan")
        case Assigned():
            return Origin(None, reason="assigned")
        case Imported():
            return Origin(None, reason="imported")
    hand, table = entry.hand
    return Origin(hand, table=table)
