"""The ledger's tables: the one description that the screen, the terminal and every file format draw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import PAID
from gm_tool.core.language.text import fold, signed, typable
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import Thing
from gm_tool.core.model.position import chips, wishes
from gm_tool.core.people.dues import tell_due, tell_items, tell_total
from gm_tool.core.people.events import tell_stats
from gm_tool.core.people.transfers import tell_chips_owed
from gm_tool.session.ledger.accounts import Account
from gm_tool.session.ledger.chapters import Chapter
from gm_tool.session.ledger.debt_book import Origin
from gm_tool.session.ledger.ledger import ClosedDebt, HandedOver, Ledger, OpenDebt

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


def days_of(history: Iterable[Chapter]) -> str:
    days = sorted({f"{chapter.at:%Y-%m-%d}" for chapter in history})
    return " – ".join(dict.fromkeys(days[:1] + days[-1:]))


def ledger_tables(ledger: Ledger) -> list[Listing]:
    """Those that have rows, or if none has, the empty table of players. The history has a row for each chapter."""
    accounts = [account for account in ledger.players if account.took_part or ledger.person]
    players = _players(accounts) if ledger.for_chips else _players_for_wishes(accounts)
    totals = [_wish_totals(accounts)] if ledger.for_chips and not ledger.person else []
    debts = _own_debts(ledger) if ledger.person else [_debts(ledger)]
    tables = [players, _transfers(ledger), _chips_owed(ledger), *standings_tables(ledger), *totals, *debts]
    tables += [_closed_debts(ledger), _things(ledger), _handovers(ledger), _unawarded(ledger)]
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


def _chips_owed(ledger: Ledger) -> Listing:
    columns = (
        Column(_p("ledger", "Who owes")),
        Column(_p("ledger", "To whom")),
        Column(_p("ledger", "Chips"), "number"),
    )
    rows = tuple((debt.debtor, debt.creditor, debt.chips) for debt in _by_name(ledger.debts) if debt.chips)
    note = tell_chips_owed()
    return Listing("chips_owed", _("Chips owed within the game"), columns, rows, note)


def standings_tables(ledger: Ledger) -> list[Listing]:
    # Translators: these head the numbers of matches that a player has played and has won.
    counts = (Column(_p("matches", "Played"), "number"), Column(_p("matches", "Won"), "number"))
    standings = tuple((each.name, each.played, each.won) for each in ledger.standings)
    columns = [Column(_p("ledger", "Time")), Column(_p("ledger", "Table")), Column(_p("ledger", "Winner"))]
    columns += [Column(_p("ledger", "Scores")), Column(_p("ledger", "Played for"))]
    clock = _clock([each.at for each in ledger.matches])
    matches = [
        (
            f"{each.at:{clock}}",
            each.table if ledger.several_tables else "",
            each.winner or _("nobody"),
            ", ".join(f"{name} {score}" for name, score in each.scores.items()),
            tell_due(each.stake) if each.stake else "",
        )
        for each in ledger.matches
    ]
    return [
        Listing("standings", _("Standings"), (Column(_p("ledger", "Player")), *counts), standings),
        _without_empty_columns(Listing("matches", _("Matches"), tuple(columns), tuple(matches))),
    ]


def _without_empty_columns(table: Listing) -> Listing:
    used = [place for place in range(len(table.columns)) if any(row[place] != "" for row in table.rows)]
    rows = tuple(tuple(row[place] for place in used) for row in table.rows)
    return replace(table, columns=tuple(table.columns[place] for place in used), rows=rows)


def _clock(times: Sequence[datetime]) -> str:
    """The format for these times, which has the date unless they are of one evening."""
    return "%H:%M" if all(at - times[0] < LONGEST_EVENING for at in times) else "%Y-%m-%d %H:%M"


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


def _own_debts(ledger: Ledger) -> list[Listing]:
    owes = [debt for debt in _by_name(ledger.debts) if debt.debtor == ledger.person]
    owed = [debt for debt in _by_name(ledger.debts) if debt.creditor == ledger.person]
    return [
        Listing(
            "owes",
            _("Owes {total}", total=_total_without_chips(owes)),
            _debt_columns(_p("ledger", "To whom")),
            tuple((debt.creditor, *row) for debt in owes for row in _debt_rows(debt, ledger)),
        ),
        Listing(
            "owed",
            _("Is owed {total}", total=_total_without_chips(owed)),
            _debt_columns(_p("ledger", "Who owes")),
            tuple((debt.debtor, *row) for debt in owed for row in _debt_rows(debt, ledger)),
        ),
    ]


def _total_without_chips(debts: Iterable[OpenDebt]) -> str:
    return tell_total(replace(debt.due, chips=0) for debt in debts)


def _debt_rows(debt: OpenDebt, ledger: Ledger) -> Iterable[tuple[Cell, Cell]]:
    """What is owed, and since when. Chips have a table of their own."""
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
        elif origin.thing is not None:
            yield Thing(origin.thing).label, _since(origin, ledger)


def _since(origin: Origin, ledger: Ledger) -> str:
    if origin.hand is not None:
        return _hand(origin.hand, origin.table, ledger)
    reasons = {
        None: _("noted by the GM"),
        "reported": _("reported result"),
        "match": _p("origin", "match"),
        "correction": _p("origin", "correction"),
        "loan": _p("origin", "loan"),
        "assigned": _p("origin", "passed on"),
        "imported": _("an earlier session"),
    }
    return reasons[origin.reason]


def _hand(number: int, table: str | None, ledger: Ledger) -> str:
    hand = _("hand {number}", number=number)
    return f"[{table}] {hand}" if ledger.several_tables and table else hand


def _closed_debts(ledger: Ledger) -> Listing:
    # Translators: "Debtor" and "Creditor" head who owed and who was owed; "How" heads how it ended or changed hands.
    titles = (_p("ledger", "Debtor"), _p("ledger", "Creditor"), _p("ledger", "What"), _p("ledger", "How"))
    rows = tuple((each.debtor, each.creditor, tell_due(each.due), _ending(each)) for each in ledger.closed)
    return Listing("closed", _("Debts that have ended"), tuple(map(Column, titles)), rows)


def _ending(debt: ClosedDebt) -> str:
    if debt.how == "assigned":
        return _("passed on to {name}", name=debt.heir)
    if debt.how == "forgiven":
        return _p("debt", "forgiven")
    if debt.netted:
        return _("cancelled each way")
    return _p("debt", "granted") if debt.due == debt.due.promises else _p("debt", "paid")


def _handovers(ledger: Ledger) -> Listing:
    titles = (_p("ledger", "What"), _p("ledger", "From whom"), _p("ledger", "To whom"), _p("ledger", "How"))
    rows = tuple(
        (each.thing, each.giver, each.taker or _("the house"), _way(each, ledger)) for each in ledger.handovers
    )
    return Listing("handovers", _("Things that changed hands"), tuple(map(Column, titles)), rows)


def _way(handover: HandedOver, ledger: Ledger) -> str:
    if handover.hand is not None:
        return _hand(handover.hand, handover.table, ledger)
    ways = {
        "won": _p("thing", "won"),
        "given": _p("thing", "handed over"),
        "sold": _("sold for {chips}", chips=chips(handover.price)),
        "settled": _("for a debt"),
        "corrected": _p("origin", "correction"),
    }
    return ways[handover.how]


def _things(ledger: Ledger) -> Listing:
    # Translators: these head lists of items that a player has gained, has lost, and holds now.
    titles = (_p("ledger", "Player"), _p("ledger", "Gained"), _p("ledger", "Lost"), _p("ledger", "Holds"))
    rows = tuple(
        (each.name, _listed(each.gained), _listed(each.lost), _listed(each.items, each.worth))
        for each in ledger.players
        if each.gained or each.lost or each.items
    )
    return Listing("things", _p("ledger", "Things"), tuple(map(Column, titles)), rows)


def _listed(items: Iterable[str], worth: dict[str, int] | None = None) -> str:
    return ", ".join(tell_items(items, worth or {}))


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
    clock = _clock([chapter.at for chapter in ledger.history])
    rows = tuple((f"{chapter.at:{clock}}", chapter.title, chapter.outcome) for chapter in ledger.history)
    return Listing("history", _p("ledger", "History"), tuple(map(Column, titles)), rows)
