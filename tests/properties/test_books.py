"""Random evenings of debts, sales, hands and matches, after each line of which the books must still add up."""

from collections import Counter
from random import Random

import pytest

from gm_tool.core.model.debt import Due
from gm_tool.core.people.dues import typed_due
from gm_tool.core.people.transfers import chips_in_play, nets
from gm_tool.session.ledger.ledger import build_ledger
from gm_tool.session.ledger.recap import build_recap
from gm_tool.sheets.recap_sheet import recap_text
from gm_tool.sheets.slips import slips_of
from tests.properties.support import attempt, new_session, scaled

NAMES = ("Anna", "Boris", "Cyril", "Dasha", "Egor")
ITEMS = ("ring", "rope", "pistol", "map", "lamp")
BANKING = ("chips", "sell")
LEAVING_NETS_ALONE = ("lend", "settle", "claim", "paid", "chips", "match", "deal", "owe wish")


def some_line(state, rng):
    """Its kind, and the line. An item that changes hands is its giver's own, so that none is made up."""
    one, other, third = rng.sample(NAMES, 3)
    own = state.people[NAMES.index(one)].items
    item, amount = f'"{rng.choice(own)}"' if own else "1 wish", rng.choice([1, 7, 40, 150])
    debt = rng.choice(state.debts) if state.debts else None
    pair = f"{NAMES[debt.debtor]} {NAMES[debt.creditor]}" if debt else f"{one} {other}"
    held = Due(debt.wishes, debt.described, debt.chips, state.people[debt.debtor].items) if debt else Due()
    part = typed_due(debt.due & held & Due(1, debt.described[:1], amount, debt.things[:1])) if debt else ""
    return rng.choice(
        [
            ("lost", f"lost {one} to {other} {item}"),
            ("lost", f"lost {one}, {third} to {other} {amount} chips, 2 wishes"),
            ("owe", f"owe {one} {other} {amount} chips"),
            ("owe wish", f'owe {one} {other} {item}, wish "sing"'),
            ("lend", f"lend {one} {other} {amount}"),
            ("settle", f"settle {pair} {part}"),
            ("claim", f'claim {pair} "dance"'),
            ("forgive", f"forgive {pair} {rng.choice(['', part])}"),
            ("assign", f"assign {pair} {third} {rng.choice(['', part])}"),
            ("net", "net"),
            ("sell", f"sell {one} {item} {amount} to {other}"),
            ("chips", f"chips {one} ={amount}"),
            ("paid", f"paid {one} {other}"),
            ("match", "match 2 hands for 1 wish"),
            ("deal", "deal"),
            ("bet", "bet 10; call all"),
            ("win", f"win {one}"),
            ("win", f"win {other}"),
            ("fix", f"fix {rng.randint(1, state.hands_played + 1)} win {one}"),
        ]
    )


def all_chips(state):
    return sum(person.chips for person in state.people) + sum(chips_in_play(state).values())


def check_line(kind, before, after):
    assert all(person.chips >= 0 for person in after.people)
    assert Counter(item for person in after.people for item in person.items) == Counter(ITEMS)
    assert all_chips(after) == sum(person.banked for person in after.people)
    assert kind in BANKING or all_chips(after) == all_chips(before)
    assert sum(nets(after).values()) == 0
    if kind in LEAVING_NETS_ALONE or (before.table.match and kind in ("bet", "win")):
        assert nets(after) == nets(before)


def check_ledger(session):
    ledger = build_ledger("evening", session.timeline.history())
    for account in ledger.players:
        owed = sum(
            debt.chips * ((debt.creditor == account.name) - (debt.debtor == account.name)) for debt in ledger.debts
        )
        assert account.net == account.chips + account.in_pot + owed + account.cashed_out - account.bought_in
        moved = sum(
            each.chips * ((each.payee == account.name) - (each.payer == account.name)) for each in ledger.transfers
        )
        assert moved == account.net + account.paid
        first = ITEMS[NAMES.index(account.name)]
        assert Counter([first, *account.gained]) - Counter(account.lost) == Counter(account.items)
    for debt in (*ledger.debts, *ledger.closed):
        traced = sum((origin.due for origin in debt.origins), Due())
        assert traced - debt.due == debt.due - traced == Due()
    on_slips = [row.what for slip in slips_of(ledger) for side in slip.sides for row in side.dues]
    assert sum("chip" in what for what in on_slips) == 2 * len(ledger.transfers)
    assert sum(each.won for each in ledger.standings) == sum(match.winner is not None for match in ledger.matches)
    assert "{" not in recap_text(build_recap("evening", session.timeline.history()))


@pytest.mark.parametrize("seed", range(scaled(8)))
def test_nothing_appears_or_vanishes_and_the_nets_add_up_to_zero(seed):
    rng, done = Random(seed), set()
    with new_session() as session:
        session.run(f"add {', '.join(NAMES)}")
        session.run("; ".join(f'give {name} "{item}"' for name, item in zip(NAMES, ITEMS, strict=True)))
        for step in range(1, 121):
            before = session.state
            kind, line = some_line(before, rng)
            if attempt(session, line):
                done.add(kind)
                check_line(kind, before, session.state)
            if step % 40 == 0:
                check_ledger(session)
    assert len(done) >= 10, "too many of the lines were refused to prove anything"
