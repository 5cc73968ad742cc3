"""What one person owes another."""

from typing import Self

from msgspec import Struct

from gm_tool.core.model.cards import without
from gm_tool.core.model.hand import PersonId, Thing


class Due(Struct, frozen=True, omit_defaults=True):
    """What is owed or played for, of any of four kinds. The commands call it a STAKE. It is false if it is nothing."""

    wishes: int = 0
    described: tuple[str, ...] = ()
    """Wishes that have a text. They are not counted in `wishes`."""
    chips: int = 0
    things: tuple[str, ...] = ()
    """Items."""

    @classmethod
    def of(cls, thing: Thing) -> Self:
        return cls(described=(thing.text,)) if thing.wish else cls(things=(thing.text,))

    def __bool__(self) -> bool:
        return bool(self.wishes or self.described or self.chips or self.things)

    def __add__(self, other: "Due") -> "Due":
        return Due(
            self.wishes + other.wishes,
            self.described + other.described,
            self.chips + other.chips,
            self.things + other.things,
        )

    def __sub__(self, other: "Due") -> "Due":
        """No kind goes below nothing."""
        return Due(
            max(self.wishes - other.wishes, 0),
            without(self.described, other.described),
            max(self.chips - other.chips, 0),
            without(self.things, other.things),
        )

    def __and__(self, other: "Due") -> "Due":
        return self - (self - other)

    @property
    def promises(self) -> "Due":
        """The wishes, plain and described. The rest can be handed over."""
        return Due(self.wishes, self.described)

    @property
    def wishes_in_all(self) -> int:
        return self.wishes + len(self.described)


class Debt(Struct, frozen=True, omit_defaults=True):
    """It spells out the fields of its `Due`, because they are the save format."""

    debtor: PersonId
    creditor: PersonId
    wishes: int = 0
    described: tuple[str, ...] = ()
    serial: int = 0
    """In the state, it is higher for a debt that grew later."""
    chips: int = 0
    things: tuple[str, ...] = ()

    @classmethod
    def of(cls, debtor: PersonId, creditor: PersonId, due: Due, serial: int = 0) -> Self:
        return cls(debtor, creditor, due.wishes, due.described, serial, due.chips, due.things)

    @property
    def due(self) -> Due:
        return Due(self.wishes, self.described, self.chips, self.things)


def debt_between(debts: tuple[Debt, ...], debtor: PersonId, creditor: PersonId) -> Debt:
    found = (debt for debt in debts if debt.debtor == debtor and debt.creditor == creditor)
    return next(found, Debt(debtor, creditor))


def with_debt(debts: tuple[Debt, ...], added: Debt) -> tuple[Debt, ...]:
    old = debt_between(debts, added.debtor, added.creditor)
    serial = max((debt.serial for debt in debts), default=0) + 1
    return _swapped(debts, old, Debt.of(old.debtor, old.creditor, old.due + added.due, serial))


def without_debt(debts: tuple[Debt, ...], struck: Debt) -> tuple[Debt, ...]:
    old = debt_between(debts, struck.debtor, struck.creditor)
    return _swapped(debts, old, Debt.of(old.debtor, old.creditor, old.due - struck.due, old.serial))


def _swapped(debts: tuple[Debt, ...], old: Debt, new: Debt) -> tuple[Debt, ...]:
    place = debts.index(old) if old.serial else len(debts)
    kept = (new,) if new.due else ()
    return debts[:place] + kept + debts[place + 1 :]
