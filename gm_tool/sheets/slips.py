"""Slips to cut out and hand over: one for each person with anything to settle, and nothing of other people's."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import fold
from gm_tool.core.model.hand import Thing
from gm_tool.core.model.position import chips, wishes
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper

MOST_BOXES = 8


class Due(Struct, frozen=True):
    other: str
    what: str
    boxes: int = 1
    """One to tick for each wish, unless there are too many."""


class Side(Struct, frozen=True):
    title: str
    dues: list[Due]


class Slip(Struct, frozen=True):
    name: str
    sides: list[Side]


def slips_of(ledger: Ledger) -> list[Slip]:
    owes, owed = defaultdict[str, list[Due]](list), defaultdict[str, list[Due]](list)
    to_pay, to_get = defaultdict[str, int](int), defaultdict[str, int](int)
    for debtor, creditor, what, boxes in _dues(ledger):
        owes[debtor].append(Due(creditor, what, boxes))
        owed[creditor].append(Due(debtor, what, boxes))
    for transfer in ledger.transfers:
        to_pay[transfer.payer] += transfer.chips
        to_get[transfer.payee] += transfer.chips
    slips = []
    for account in sorted(ledger.players, key=lambda account: fold(account.name)):
        name = account.name
        sides = (
            Side(_("You owe: {total}", total=_total(account.owes, to_pay[name])), _by_name(owes[name])),
            Side(_("You are owed: {total}", total=_total(account.is_owed, to_get[name])), _by_name(owed[name])),
        )
        if used := [side for side in sides if side.dues]:
            slips.append(Slip(name, used))
    return slips


def _dues(ledger: Ledger) -> Iterator[tuple[str, str, str, int]]:
    for debt in ledger.debts:
        if debt.wishes:
            yield debt.debtor, debt.creditor, wishes(debt.wishes), debt.wishes if debt.wishes <= MOST_BOXES else 1
        yield from ((debt.debtor, debt.creditor, Thing(text, wish=True).label, 1) for text in debt.described)
    yield from ((each.payer, each.payee, chips(each.chips), 1) for each in ledger.transfers)


def _total(wish_count: int, chip_count: int) -> str:
    return ", ".join(tell(count) for tell, count in ((wishes, wish_count), (chips, chip_count)) if count)


def _by_name(dues: list[Due]) -> list[Due]:
    return sorted(dues, key=lambda due: fold(due.other))


def slips_document(ledger: Ledger, paper: Paper = "a4") -> Document:
    title = _("Slips: {session}", session=ledger.session)
    return Document(
        "slips", paper, title=title, session=ledger.session, slips=slips_of(ledger), empty=_("Nobody owes anything.")
    )


def slips_text(ledger: Ledger) -> str:
    blocks = []
    for slip in slips_of(ledger):
        lines = [slip.name]
        for side in slip.sides:
            lines += [side.title, *(f"  {'[ ]' * due.boxes} {due.other}: {due.what}" for due in side.dues)]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) or _("Nobody owes anything.")


def slips_markdown(ledger: Ledger) -> str:
    blocks = [f"# {markdown.escape(_('Slips: {session}', session=ledger.session))}"]
    for slip in slips_of(ledger):
        blocks.append(f"## {markdown.escape(slip.name)}")
        for side in slip.sides:
            blocks += [
                side.title,
                "\n".join(f"- [ ] {markdown.escape(f'{due.other}: {due.what}')}" for due in side.dues),
            ]
    return markdown.document(blocks)
