"""Slips to cut out and hand over: one for each person with anything to settle, and nothing of other people's."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import fold
from gm_tool.core.model.debt import Due
from gm_tool.core.model.position import wishes
from gm_tool.core.people.dues import due_parts, tell_total
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper

MOST_BOXES = 8
Owing = tuple[str, Due]
"""The other person, and what is due between the two."""


class SlipRow(Struct, frozen=True):
    other: str
    what: str
    boxes: int = 1
    """One to tick for each wish, unless there are too many."""


class Side(Struct, frozen=True):
    title: str
    dues: list[SlipRow]


class Slip(Struct, frozen=True):
    name: str
    sides: list[Side]


def slips_of(ledger: Ledger) -> list[Slip]:
    """Chips that are owed are on no slip, since the transfers include them."""
    debts = [(debt.debtor, debt.creditor, replace(debt.due, chips=0)) for debt in ledger.debts]
    debts += [(each.payer, each.payee, Due(chips=each.chips)) for each in ledger.transfers]
    owes, owed = defaultdict[str, list[Owing]](list), defaultdict[str, list[Owing]](list)
    for debtor, creditor, due in debts:
        owes[debtor].append((creditor, due))
        owed[creditor].append((debtor, due))
    slips = []
    for name in sorted((account.name for account in ledger.players), key=fold):
        sides = (
            Side(_("You owe: {total}", total=tell_total(due for _other, due in owes[name])), _rows(owes[name])),
            Side(_("You are owed: {total}", total=tell_total(due for _other, due in owed[name])), _rows(owed[name])),
        )
        if used := [side for side in sides if side.dues]:
            slips.append(Slip(name, used))
    return slips


def _rows(owings: list[Owing]) -> list[SlipRow]:
    rows = []
    for other, due in sorted(owings, key=lambda owing: fold(owing[0])):
        if due.wishes:
            rows.append(SlipRow(other, wishes(due.wishes), due.wishes if due.wishes <= MOST_BOXES else 1))
        rows += (SlipRow(other, part) for part in due_parts(replace(due, wishes=0)))
    return rows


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
