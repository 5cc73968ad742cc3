"""`ledger` where there is no screen: the debts in words, to read aloud or to send to a chat."""

from collections.abc import Iterable, Iterator

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import LEDGER
from gm_tool.core.language.text import fold, quoted, signed
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.debt import Debt
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips
from gm_tool.core.people.dues import tell_total
from gm_tool.core.people.events import tell_owed
from gm_tool.core.people.names import read_person
from gm_tool.core.people.transfers import nets, tell_chips_owed, tell_transfer, transfers_of


def ledger(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words) if words else None
    words.finish()
    lines = list(_everyone(draft) if who is None else _page(draft, who))
    draft.answer("\n".join(lines) or _("Nobody owes anything."))


def _total(debts: Iterable[Debt]) -> str:
    return tell_total(debt.due for debt in debts)


def _on_chips(debts: Iterable[Debt]) -> Iterator[str]:
    if any(debt.chips for debt in debts):
        yield tell_chips_owed()


def _owes(position: Position, who: PersonId, debts: list[Debt]) -> str:
    listed = "; ".join(f"{position.name(debt.creditor)}: {tell_owed(debt)}" for debt in debts)
    return _("{name} owes {total}: {debts}.", name=position.name(who), total=_total(debts), debts=listed)


def _everyone(position: Position) -> Iterator[str]:
    by_debtor: dict[PersonId, list[Debt]] = {}
    for debt in position.state.debts:
        by_debtor.setdefault(debt.debtor, []).append(debt)
    for who in sorted(by_debtor, key=lambda who: fold(position.name(who))):
        yield _owes(position, who, by_debtor[who])
    yield from (tell_transfer(position, transfer) for transfer in transfers_of(position.state))
    yield from _on_chips(position.state.debts)


def _page(position: Position, who: PersonId) -> Iterator[str]:
    state, person = position.state, position.state.people[who]
    net = nets(state)[who]
    if net or position.table_rules.stakes == "chips":
        yield _("{name}: {chips}, net {net}.", name=person.name, chips=chips(person.chips), net=signed(net))
    if owes := [debt for debt in state.debts if debt.debtor == who]:
        yield _owes(position, who, owes)
    if owed := [debt for debt in state.debts if debt.creditor == who]:
        listed = "; ".join(f"{position.name(debt.debtor)}: {tell_owed(debt)}" for debt in owed)
        yield _("{name} is owed {total}: {debts}.", name=person.name, total=_total(owed), debts=listed)
    yield from (tell_transfer(position, each) for each in transfers_of(state) if who in (each.payer, each.payee))
    yield from _on_chips([*owes, *owed])
    if person.items:
        yield _("Things: {things}.", things=", ".join(map(quoted, person.items)))


COMMAND = Command(
    LEDGER,
    ledger,
    Topic.DEBTS,
    mark("ledger [NAME]"),
    mark("Who owes what, or one person's page."),
    mark("ledger Anna"),
    takes=("name",),
)
COMMANDS = (COMMAND,)
