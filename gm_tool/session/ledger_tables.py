"""The ledger as tables: the one description that the screen, the terminal and every file format draw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Literal

from msgspec import Struct

from gm_tool.core.hand import Thing
from gm_tool.core.language import _, _p
from gm_tool.core.position import wishes
from gm_tool.core.text import signed
from gm_tool.session.ledger import Account, Ledger, OpenDebt

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 12
LONGEST_EVENING = timedelta(hours=20)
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
    id: Literal["players", "transfers", "debts", "things", "unawarded", "history"]
    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""

    def text_rows(self) -> list[list[str]]:
        return [[column.show(cell) for column, cell in zip(self.columns, row, strict=True)] for row in self.rows]


def ledger_title(ledger: Ledger) -> str:
    return _("Ledger: {session}", session=ledger.session)


def ledger_tables(ledger: Ledger) -> list[Listing]:
    """The players' table, and those of the others that have rows. The history has a row for each of its chapters."""
    accounts = [account for account in ledger.players if account.took_part]
    others = (_transfers(ledger), _debts(ledger), _things(ledger), _unawarded(ledger), _history(ledger))
    return [_players(accounts), *(table for table in others if table.rows)]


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
    note = "" if accounts else _("Nobody has played yet.")
    if any(each.in_pot for each in accounts):
        note = _("A hand is still being played. Chips in its pot count as their owners'.")
    return Listing("players", _p("ledger", "Players"), columns, rows, note)


def _transfers(ledger: Ledger) -> Listing:
    columns = (
        Column(_p("ledger", "Who pays")),
        Column(_p("ledger", "To whom")),
        Column(_p("ledger", "Chips"), "number"),
    )
    rows = tuple((each.payer, each.payee, each.chips) for each in ledger.transfers)
    return Listing("transfers", _("To settle the chips"), columns, rows)


def _debts(ledger: Ledger) -> Listing:
    # Translators: "Since" heads the hands in which a debt arose.
    titles = (_p("ledger", "Who owes"), _p("ledger", "To whom"), _p("ledger", "What"), _p("ledger", "Since"))
    rows = tuple(row for debt in ledger.debts for row in _debt_rows(debt))
    return Listing("debts", _("Open debts"), tuple(map(Column, titles)), rows)


def _debt_rows(debt: OpenDebt) -> Iterable[tuple[Cell, ...]]:
    by_hand: Counter[int | None] = Counter()
    for origin in debt.origins:
        if origin.wishes:
            by_hand[origin.hand] += origin.wishes
    if debt.wishes:
        since = (f"{_since(hand)} ({count})" if len(by_hand) > 1 else _since(hand) for hand, count in by_hand.items())
        yield debt.debtor, debt.creditor, wishes(debt.wishes), ", ".join(since)
    for origin in debt.origins:
        if origin.described is not None:
            yield debt.debtor, debt.creditor, Thing(origin.described, wish=True).label, _since(origin.hand)


def _since(hand: int | None) -> str:
    return _("noted by the GM") if hand is None else _("hand {number}", number=hand)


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
    rows = tuple((thing,) for thing in ledger.unawarded)
    return Listing("unawarded", _("Waiting for the GM's award"), (Column(_p("ledger", "What")),), rows)


def _history(ledger: Ledger) -> Listing:
    titles = (_p("ledger", "Time"), _p("ledger", "Hand or test"), _p("ledger", "Result"))
    is_one_evening = all(chapter.at - ledger.history[0].at < LONGEST_EVENING for chapter in ledger.history)
    clock = "%H:%M" if is_one_evening else "%Y-%m-%d %H:%M"
    rows = tuple((f"{chapter.at:{clock}}", chapter.title, chapter.outcome) for chapter in ledger.history)
    return Listing("history", _p("ledger", "History"), tuple(map(Column, titles)), rows)
