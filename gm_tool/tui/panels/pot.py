"""The pots and the things in them, whatever waits to be awarded, and the debts."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from textual.content import Content

from gm_tool.core.language.catalog import _
from gm_tool.core.model.debt import Debt
from gm_tool.session.views.view import View
from gm_tool.tui.drawing.text import ACCENT, MUTED, WARNING, columns, fitted, styled, width_of, wrapped
from gm_tool.tui.widgets.panel import Panel

MOST_LINES_WITH_DEBTS = 7


class PotPanel(Panel):
    wanted_height = least_height = 0

    def show_view(self, view: View, width: int) -> None:
        stakes = list(_stake_lines(view, width))
        debts = view.debts_here
        self.least_height = max(1, len(stakes))
        room = max(0, MOST_LINES_WITH_DEBTS - self.least_height)
        self.wanted_height = self.least_height + len(list(islice(_debt_lines(view, debts, width), room)))
        table = view.table
        shown = (table.pots, table.carry, table.things, view.unawarded, debts, table.pot_in_words, view.cast)
        title = _("Pot")
        if debts:
            title = _("Pot and debts") if stakes else _("Debts")
        self.show(title, partial(_lines, view, debts), shown)


def _in_runs(seats: list[int]) -> str:
    """Such as #1-4,6."""
    runs = ([seat for _place, seat in run] for _gap, run in groupby(enumerate(seats), lambda each: each[1] - each[0]))
    return "#" + ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _pot_lines(view: View, width: int) -> Iterator[Content]:
    """Where the claimants' names do not fit they become seats, and then the pot's own name gives way."""
    amounts = columns(([styled(str(pot.amount), ACCENT)] for pot in view.table.pots), right={0})
    room = width - width_of(amounts) - 2
    longest = max((len(pot.name) for pot in view.table.pots), default=0)
    for pot, amount in zip(view.table.pots, amounts, strict=True):
        claimants = ", ".join(pot.claimants)
        if longest + len(claimants) > room:
            claimants = _in_runs([seat.number for seat in view.table.seats if seat.name in pot.claimants])
        name = fitted(pot.name, min(longest, room - len(claimants)))
        yield Content.assemble(amount, " ", name, " ", styled(claimants, MUTED))


def _stake_lines(view: View, width: int) -> Iterator[Content]:
    for each in view.unawarded:
        yield from wrapped(styled(_("To award: {thing}", thing=each.label), WARNING), width)
    if len(view.table.pots) == 1:
        yield styled(view.table.pot_in_words, ACCENT)
    else:
        yield from _pot_lines(view, width)
    if view.table.carry:
        yield styled(_("Carry: {amount}", amount=view.table.carry), "$accent")
    for each in view.table.things:
        yield from wrapped(each.label, width, "+ ")


def _debt_lines(view: View, debts: Sequence[Debt], width: int) -> Iterator[Content]:
    return (line for debt in debts for line in wrapped(styled(view.named(debt).label, MUTED), width))


def _lines(view: View, debts: Sequence[Debt], width: int, height: int) -> Iterator[Content]:
    yield from _stake_lines(view, width)
    yield from _debt_lines(view, debts, width)
    if not (view.table.pots or view.table.carry or view.unawarded or debts):
        yield styled(_("Empty"), MUTED)
