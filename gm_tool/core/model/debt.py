"""What one person owes another."""

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.model.cards import without
from gm_tool.core.model.hand import PersonId


class Debt(Struct, frozen=True, omit_defaults=True):
    debtor: PersonId
    creditor: PersonId
    wishes: int = 0
    described: tuple[str, ...] = ()
    serial: int = 0
    """In the state, it is higher for a debt that grew later."""


def debt_between(debts: tuple[Debt, ...], debtor: PersonId, creditor: PersonId) -> Debt:
    found = (debt for debt in debts if debt.debtor == debtor and debt.creditor == creditor)
    return next(found, Debt(debtor, creditor))


def with_debt(debts: tuple[Debt, ...], added: Debt) -> tuple[Debt, ...]:
    old = debt_between(debts, added.debtor, added.creditor)
    serial = max((debt.serial for debt in debts), default=0) + 1
    new = Debt(old.debtor, old.creditor, old.wishes + added.wishes, old.described + added.described, serial)
    return _swapped(debts, old, new)


def without_debt(debts: tuple[Debt, ...], struck: Debt) -> tuple[Debt, ...]:
    old = debt_between(debts, struck.debtor, struck.creditor)
    described = without(old.described, struck.described)
    return _swapped(debts, old, replace(old, wishes=old.wishes - struck.wishes, described=described))


def _swapped(debts: tuple[Debt, ...], old: Debt, new: Debt) -> tuple[Debt, ...]:
    place = debts.index(old) if old.serial else len(debts)
    kept = (new,) if new.wishes or new.described else ()
    return debts[:place] + kept + debts[place + 1 :]
