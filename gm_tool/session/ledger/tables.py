"""The ledger's tables: the one description that the screen, the terminal and every file format draw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import PAID
from gm_tool.core.language.text import fold, signed, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import Thing
from gm_tool.core.model.position import wishes
from gm_tool.core.people.events import tell_stats
from gm_tool.session.ledger.accounts import Account, Origin
from gm_tool.session.ledger.ledger import Ledger, OpenDebt

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 12
Cell = str | int | tuple[int, ...]
"""Text, a number, or the points of a chart."""


class Column(Struct, frozen=True):
    title: str
    kind: Literal["text", "number", "change", "chart"] = "text"
    """A change is a number that is shown with its sign."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "change")

    def show(self, cell: Cell) -> str:
        if isinstance(cell, tuple):
            return sparkline(cell)
        return signed(cell) if isinstance(cell, int) and self.kind == "change" else str(cell)


class Listing(Struct, frozen=True):
    id: str
    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""
    is_grouped: bool = False
    """Whether the first column is shown only where it changes."""

    def text_rows(self) -> list[list[str]]:
        rows = [[column.show(cell) for column, cell in zip(self.columns, row, strict=True)] for row in self.rows]
        for place in range(1, len(rows) if self.is_grouped else 0):
            if self.rows[place][0] == self.rows[place - 1][0]:
                rows[place][0] = ""
        return rows


def thinned(points: Sequence[int], most: int) -> Sequence[int]:
    """At most so many points, evenly spread, with the first and the last."""
    if len(points) <= most:
        return points
    return [points[place * (len(points) - 1) // (most - 1)] for place in range(most)]


def sparkline(points: Sequence[int], width: int = CHART_WIDTH) -> str:
    """From the stack's own lowest point to its highest. One that never moved is a level line."""
    low, high, top = min(points, default=0), max(points, default=0), len(BARS) - 1
    if low == high:
        return BARS[top // 2 if high else 0] * min(len(points), width)
    return "".join(BARS[round((point - low) * top / (high - low))] for point in thinned(points, width))


LONGEST_EVENING = timedelta(hours=20)


def ledger_title(ledger: Ledger) -> str:
    title = _("Ledger: {session}", session=ledger.session)
    return title if ledger.person is None else f"{title} · {ledger.person}"


def ledger_tables(ledger: Ledger) -> list[Listing]:
    """Those that have rows, or if none has, the empty table of players. The history has a row for each chapter."""
    accounts = [account for account in ledger.players if account.took_part or ledger.person]
    players = _players(accounts) if ledger.for_chips else _players_for_wishes(accounts)
    totals = [_wish_totals(accounts)] if ledger.for_chips and not ledger.person else []
    debts = _own_debts(ledger, accounts[0]) if ledger.person else [_debts(ledger)]
    tables = [players, _transfers(ledger), *totals, *debts, _things(ledger), _unawarded(ledger)]
    tables += [_characters(ledger), _tasks(ledger)]
    if not ledger.person:
        tables.append(_history(ledger))
    return [table for table in tables if table.rows] or [replace(players, note=_("Nobody has played yet."))]


def _players(accounts: list[Account]) -> Listing:
    columns = (
        Column(_p("ledger", "Player")),
        Column(_p("ledger", "Bought in"), "number"),
        Column(_p("ledger", "Cashed out"), "number"),
        Column(_p("ledger", "Chips"), "number"),
        # Translators: chips won or lost over the evening.
        Column(_p("ledger", "Net"), "change"),
        # Translators: the number of hands played.
        Column(_p("ledger", "Hands"), "number"),
        # Translators: the number of hands won.
        Column(_p("ledger", "Won"), "number"),
        # Translators: heads a small chart of a player's chips over the evening.
        Column(_p("ledger", "Stack"), "chart"),
    )
    rows = tuple(
        (
            each.name,
            each.bought_in,
            each.cashed_out,
            each.chips + each.in_pot,
            each.net,
            each.hands_played,
            each.hands_won,
            tuple(each.stacks),
        )
        for each in accounts
    )
    note = _("Chips that are still in a pot count as their owners'.") if any(each.in_pot for each in accounts) else ""
    return Listing("players", _p("ledger", "Players"), columns, rows, note)


def _wish_columns() -> tuple[Column, Column]:
    # Translators: these head the numbers of wishes that a player owes, and is owed.
    return Column(_p("ledger", "Owes"), "number"), Column(_p("ledger", "Is owed"), "number")


def _players_for_wishes(accounts: list[Account]) -> Listing:
    hands = (Column(_p("ledger", "Hands"), "number"), Column(_p("ledger", "Won"), "number"))
    rows = tuple(
        (each.name, each.hands_played, each.hands_won, each.owes, each.is_owed)
        for each in accounts
        if each.hands_played or each.owes or each.is_owed
    )
    return Listing("players", _p("ledger", "Players"), (Column(_p("ledger", "Player")), *hands, *_wish_columns()), rows)


def _wish_totals(accounts: list[Account]) -> Listing:
    rows = tuple((each.name, each.owes, each.is_owed) for each in accounts if each.owes or each.is_owed)
    return Listing("wishes", _("Wishes in all"), (Column(_p("ledger", "Player")), *_wish_columns()), rows)


def _transfers(ledger: Ledger) -> Listing:
    columns = (
        Column(_p("ledger", "Who pays")),
        Column(_p("ledger", "To whom")),
        Column(_p("ledger", "Chips"), "number"),
    )
    rows = tuple((each.payer, each.payee, each.chips) for each in ledger.transfers)
    note = ""
    for first in ledger.transfers[:1]:
        line = f"{local(PAID)} {typable(first.payer)} {typable(first.payee)}"
        note = _("Once a transfer is made, strike it off as in: {line}", line=line)
    return Listing("transfers", _("To settle the chips"), columns, rows, note)


def _debt_columns(*first: str) -> tuple[Column, ...]:
    # Translators: "Since" heads the hands in which a debt arose.
    return tuple(map(Column, (*first, _p("ledger", "What"), _p("ledger", "Since"))))


def _by_name(debts: Iterable[OpenDebt]) -> list[OpenDebt]:
    return sorted(debts, key=lambda debt: (fold(debt.debtor), debt.debtor, fold(debt.creditor)))


def _debts(ledger: Ledger) -> Listing:
    rows = tuple(
        (debt.debtor, debt.creditor, *row) for debt in _by_name(ledger.debts) for row in _debt_rows(debt, ledger)
    )
    columns = _debt_columns(_p("ledger", "Who owes"), _p("ledger", "To whom"))
    return Listing("debts", _("Open debts"), columns, rows, is_grouped=True)


def _own_debts(ledger: Ledger, account: Account) -> list[Listing]:
    debts = [(debt, row) for debt in _by_name(ledger.debts) for row in _debt_rows(debt, ledger)]
    owes = tuple((debt.creditor, *row) for debt, row in debts if debt.debtor == account.name)
    owed = tuple((debt.debtor, *row) for debt, row in debts if debt.creditor == account.name)
    return [
        Listing("owes", _("Owes {total}", total=wishes(account.owes)), _debt_columns(_p("ledger", "To whom")), owes),
        Listing(
            "owed", _("Is owed {total}", total=wishes(account.is_owed)), _debt_columns(_p("ledger", "Who owes")), owed
        ),
    ]


def _debt_rows(debt: OpenDebt, ledger: Ledger) -> Iterable[tuple[Cell, Cell]]:
    """What is owed, and since when."""
    by_hand: Counter[str] = Counter()
    for origin in debt.origins:
        if origin.wishes:
            by_hand[_since(origin, ledger)] += origin.wishes
    if debt.wishes:
        since = (f"{hand} ({count})" if len(by_hand) > 1 else hand for hand, count in by_hand.items())
        yield wishes(debt.wishes), ", ".join(since)
    for origin in debt.origins:
        if origin.described is not None:
            yield Thing(origin.described, wish=True).label, _since(origin, ledger)


def _since(origin: Origin, ledger: Ledger) -> str:
    if origin.hand is None:
        return _("noted by the GM")
    hand = _("hand {number}", number=origin.hand)
    return f"[{origin.table}] {hand}" if ledger.several_tables and origin.table else hand


def _things(ledger: Ledger) -> Listing:
    # Translators: these head lists of items that a player has gained, has lost, and holds now.
    titles = (_p("ledger", "Player"), _p("ledger", "Gained"), _p("ledger", "Lost"), _p("ledger", "Holds"))
    rows = tuple(
        (each.name, _listed(each.gained), _listed(each.lost), _listed(each.items))
        for each in ledger.players
        if each.gained or each.lost or each.items
    )
    return Listing("things", _p("ledger", "Things"), tuple(map(Column, titles)), rows)


def _listed(items: Iterable[str]) -> str:
    return ", ".join(item if count == 1 else f"{item} ×{count}" for item, count in Counter(items).items())


def _unawarded(ledger: Ledger) -> Listing:
    rows = tuple(
        (Thing(each.thing, wish=True).label if each.wish else each.thing, each.owner) for each in ledger.waiting
    )
    columns = (Column(_p("ledger", "What")), Column(_p("ledger", "Staked by")))
    return Listing("unawarded", _("Waiting for the GM's award"), columns, rows)


def _characters(ledger: Ledger) -> Listing:
    titles = (_p("ledger", "Character"), _p("ledger", "Stats"), _("Conditions"))
    rows = tuple((each.name, tell_stats({**each.counters, **each.stats}), each.troubles) for each in ledger.characters)
    return Listing("characters", _("Characters"), tuple(map(Column, titles)), rows)


def _tasks(ledger: Ledger) -> Listing:
    columns = (Column(_("Task")), Column(_p("ledger", "Successes"), "number"), Column(_("Need"), "number"))
    rows = tuple((each.name, each.gained, each.need) for each in ledger.tasks)
    return Listing("tasks", _("Open tasks"), columns, rows)


def _history(ledger: Ledger) -> Listing:
    titles = (_p("ledger", "Time"), _p("ledger", "Hand or test"), _p("ledger", "Result"))
    is_one_evening = all(chapter.at - ledger.history[0].at < LONGEST_EVENING for chapter in ledger.history)
    clock = "%H:%M" if is_one_evening else "%Y-%m-%d %H:%M"
    rows = tuple((f"{chapter.at:{clock}}", chapter.title, chapter.outcome) for chapter in ledger.history)
    return Listing("history", _p("ledger", "History"), tuple(map(Column, titles)), rows)
