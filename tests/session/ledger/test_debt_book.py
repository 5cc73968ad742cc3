"""The debt book: by person, one person's page, slips, and a ledger that fits the evening and the terminal."""

import tracemalloc
from pathlib import Path

import pytest
from pypdf import PdfReader

from gm_tool.core.language.catalog import languages, use_language
from gm_tool.session.ledger.ledger import build_ledger
from gm_tool.session.ledger.tables import ledger_tables
from gm_tool.sheets.export import write_slips
from gm_tool.sheets.ledger_sheet import ledger_text
from gm_tool.sheets.slips import SlipRow, slips_of

ANNA = 0


def ledger_of(table, only=None):
    return build_ledger("friday", table.session.timeline.history(), only)


def tables_of(table, only=None):
    return {each.id: each for each in ledger_tables(ledger_of(table, only))}


@pytest.fixture
def larp(table):
    table.run("game sabacc; add Anna, Boris, Cyril", "deal; bet 2; call all; win Anna")
    table.run("table bar; add Dasha, Egor; in Boris", 'deal; Egor: put wish "sing"; win Boris', "owe Anna Egor 2")
    return table


def test_debts_are_grouped_by_who_owes_and_say_where_they_arose(larp):
    assert tables_of(larp)["debts"].text_rows() == [
        ["Anna", "Egor", "2 wishes", "noted by the GM"],
        ["Boris", "Anna", "3 wishes", "[1] hand 1"],
        ["Cyril", "Anna", "3 wishes", "[1] hand 1"],
        ["Dasha", "Boris", "1 wish", "[bar] hand 1"],
        ["Egor", "Boris", "1 wish", "[bar] hand 1"],
        ["", "Boris", 'the wish "sing"', "[bar] hand 1"],
    ]
    assert [row[1][:12] for row in tables_of(larp)["history"].rows] == ["[1] Hand 1, ", "[bar] Hand 1"]


def test_an_evening_for_wishes_has_totals_and_no_chips(larp):
    players = tables_of(larp)["players"]
    assert [column.title for column in players.columns] == ["Player", "Hands", "Won", "Owes", "Is owed"]
    assert {("Anna", 1, 1, 2, 6), ("Boris", 2, 1, 3, 3)} < set(players.rows)
    assert "chip" not in ledger_text(ledger_of(larp)).lower()


def test_an_evening_of_tests_has_no_chips(table):
    table.run("add Anna", "test Anna: 9h +3 vs 2s +1")
    assert "players" not in tables_of(table)


def test_one_table_leaves_no_trace_of_tables(table):
    table.run("game sabacc; add Anna, Boris; deal; win Anna")
    assert "[1]" not in ledger_text(ledger_of(table))


def test_a_persons_page_has_nothing_that_does_not_concern_them(larp):
    text = ledger_text(ledger_of(larp, ANNA))
    assert "OWES 2 WISHES" in text
    assert "IS OWED 6 WISHES" in text
    assert "Dasha" not in text
    assert "sing" not in text


def test_a_waiting_thing_shows_its_owner(table):
    table.run("add Anna, Boris, Cyril", 'deal; Cyril: put "ring"; win Anna, Boris')
    assert tables_of(table)["unawarded"].rows == (("ring", "Cyril"),)


def test_slips_hold_each_persons_own_affairs(larp):
    larp.run("add Idle")
    slips = {slip.name: slip for slip in slips_of(ledger_of(larp))}
    assert list(slips) == ["Anna", "Boris", "Cyril", "Dasha", "Egor"]
    assert [(side.title, side.dues) for side in slips["Cyril"].sides] == [
        ("You owe: 3 wishes", [SlipRow("Anna", "3 wishes", 3)])
    ]


def test_slips_print_users_text_as_text(table):
    table.run('add Anna, "#panic() *B*"', 'owe 1 2 wish "$x$ <b>"', "pay 1 2 7")
    assert write_slips(ledger_of(table), Path("slips.pdf")) == []
    text = PdfReader("slips.pdf").pages[0].extract_text()
    assert all(part in text for part in ("#panic() *B*", "$x$ <b>", "7 chips"))


def test_the_ledger_says_how_to_record_a_transfer_and_pay_remarks_on_it(table):
    table.run("add Ada, Bo; deal; bet 20; call; win Ada")
    assert "paid Bo Ada" in ledger_text(ledger_of(table))
    assert "`paid Bo Ada 25`" in table.run("pay Bo Ada 25")["say"]
    assert "paid" not in table.run("pay Ada Bo 5")["say"]


def test_paying_one_transfer_moves_no_other_until_a_net_changes(table):
    table.run("add A, B, C, D", "pay A C 30; pay B D 20; pay A D 5")

    def listed():
        return [(each.payer, each.payee, each.chips) for each in ledger_of(table).transfers]

    assert listed() == [("A", "C", 30), ("B", "D", 20), ("A", "D", 5)]
    table.run("paid A C 15", "deal", "misdeal")
    table.restart()
    assert listed() == [("A", "C", 15), ("B", "D", 20), ("A", "D", 5)]
    assert "more than" in str(table.refused("paid B D 21"))
    table.run("pay D B 5")
    assert sorted(listed()) == [("A", "D", 20), ("B", "C", 15)]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("width", [50, 80])
def test_the_terminal_ledger_fits_and_cuts_nothing(table, language, width):
    table.run('add "Anna of the Long Northern Marches", Boris')
    table.run(*(f'give 1 "relic {number}"; pay 1 2 "relic {number}"' for number in range(12)), "deal; win 1")
    use_language(language)
    text = ledger_text(ledger_of(table), width)
    assert max(map(len, text.splitlines())) <= width
    assert text.count("relic") == 4 * 12


def test_the_terminal_ledger_grows_in_step_with_its_content(table):
    table.run("add " + ", ".join(f"P{number}" for number in range(100)))
    table.run("; ".join(f'give P{number} "x"' for number in range(100)))
    ledger = ledger_of(table)
    ledger.players[0].gained = [f"relic {number}" for number in range(5000)]
    tracemalloc.start()
    text = ledger_text(ledger)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(text) < 3 * sum(map(len, ledger.players[0].gained))
    assert peak < 20 * len(text)
