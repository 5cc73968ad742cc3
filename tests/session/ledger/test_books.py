"""Debts that have ended, things that changed hands, matches, corrections, and the history at several tables."""

from gm_tool.session.ledger.ledger import build_ledger
from gm_tool.session.ledger.tables import ledger_tables
from gm_tool.sheets.slips import slips_of, slips_text
from tests.support import as_json


def ledger_of(table, only=None):
    return build_ledger("friday", table.session.timeline.history(), only)


def rows(table, table_id):
    return next(each.text_rows() for each in ledger_tables(ledger_of(table)) if each.id == table_id)


def test_a_loan_is_no_payment_and_chips_that_are_owed_are_paid_once(table):
    table.run("add Ringo, Ike; lend Ringo Ike 10")
    assert (ledger_of(table).transfers, slips_of(ledger_of(table))) == ([], [])
    assert rows(table, "chips_owed") == [["Ike", "Ringo", "10"]]
    table.run('owe Ike Ringo 5 chips, "pistol"')
    assert 'You owe: 5 chips, 1 thing\n  [ ] Ringo: "pistol"\n  [ ] Ringo: 5 chips' in slips_text(ledger_of(table))
    table.run("paid Ike Ringo")
    assert ledger_of(table).debts[0].chips == 15


def test_debts_that_have_ended_say_how_and_keep_their_origins(table):
    table.run("game sabacc; add Anna, Boris, Cyril; deal; win Anna", 'claim Boris Anna "sing"')
    table.run("settle Boris Anna", "assign Cyril Anna Boris", "owe Boris Cyril 2; net; forgive Boris Cyril")
    assert rows(table, "closed") == [
        ["Boris", "Anna", 'the wish "sing"', "granted"],
        ["Cyril", "Anna", "1 wish", "passed on to Boris"],
        ["Cyril", "Boris", "1 wish", "cancelled each way"],
        ["Boris", "Cyril", "1 wish", "cancelled each way"],
        ["Boris", "Cyril", "1 wish", "forgiven"],
    ]
    first = as_json(ledger_of(table).closed[0])
    assert (first["from"], first["to"], first["how"], first["origins"][0]["hand"]) == ("Boris", "Anna", "settled", 1)


def test_one_report_is_one_row_even_in_the_middle_of_a_hand(table):
    table.run("add Anna, Boris, Cyril, Dasha; deal", "lost Anna, Boris to Cyril 2 wishes", "win Anna")
    hand, report = ledger_of(table).history
    assert (hand.kind, report.kind, len(report.lines)) == ("hand", "reported", 2)
    assert rows(table, "debts")[0] == ["Anna", "Cyril", "2 wishes", "reported result"]
    assert [each.kind for each in ledger_of(table, only=3).history] == ["hand"]


def test_a_sale_to_the_house_is_a_buy_in(table):
    table.run('add Anna, Boris; give Anna "ring"; sell Anna "ring" 20 to Boris; sell Boris "ring" 30; chips Anna =0')
    assert [(each.bought_in, each.cashed_out, each.net) for each in ledger_of(table).players] == [
        (100, 120, 20),
        (130, 0, -20),
    ]
    assert [row[2:] for row in rows(table, "handovers")] == [
        ["Boris", "sold for 20 chips"],
        ["the house", "sold for 30 chips"],
    ]


def test_a_tournament_moves_no_chips_and_a_final_counts_for_more_than_a_heat(table):
    table.run("add Anna, Boris; match 1 hand for 1 wish; deal; bet 20")
    assert [(each.in_pot, each.net) for each in ledger_of(table).players] == [(0, 0), (0, 0)]
    table.run("call; win Anna", "table bar; add Cyril, Dasha; match 1 hand; deal; win Cyril")
    table.run("out Cyril; in Boris; match 1 hand; deal; win Dasha")
    ledger = ledger_of(table)
    assert [(each.name, each.played, each.won) for each in ledger.standings] == [
        ("Dasha", 2, 1),
        ("Cyril", 1, 1),
        ("Anna", 1, 1),
        ("Boris", 2, 0),
    ]
    assert rows(table, "matches")[0][1:] == ["1", "Anna", "Anna 125, Boris 75", "1 wish"]
    assert not ledger.for_chips
    assert "chip" not in slips_text(ledger)


def test_a_corrected_hand_reads_as_it_should_have_gone(table):
    table.run('add Anna, Boris, Cyril; give Boris "ring"', 'deal; bet "ring" worth 15; call all; win Cyril')
    table.run("deal; win Boris", "fix 1 win Anna")
    ledger = ledger_of(table)
    first = ledger.history[0]
    assert (first.title, first.corrected) == ("Hand 1, Five-card draw (corrected)", True)
    assert first.outcome.startswith("Anna takes")
    assert not any("Cyril takes" in said for _at, said in first.lines)
    assert [(each.hands_won, each.gained) for each in ledger.players] == [(1, ["ring"]), (1, []), (0, [])]


def test_a_correction_takes_back_the_debts_of_its_own_hand(table):
    table.run("game sabacc; add Anna, Boris", "deal; win Anna", "deal; win Anna", "fix 2 win Boris")
    assert rows(table, "debts") == [["Anna", "Boris", "1 wish", "hand 2"], ["Boris", "Anna", "1 wish", "hand 1"]]
    assert ledger_of(table).closed == []


def test_tests_and_scenes_at_two_tables_keep_their_own_lines(table):
    table.run("add Anna; table bar; add Boris; scene Brawl: Boris; test Boris: +1 vs +2")
    table.run("table 1; scene Chase: Anna; test Anna: +3 vs +4; lay 9h")
    table.run("table bar; lay 8h; lay 2s; next; scene end", "table 1; lay 3s")
    brawl, chase, of_boris, of_anna = ledger_of(table).history
    assert [each.title for each in (brawl, chase)] == ["[bar] Scene: Brawl", "[1] Scene: Chase"]
    assert (brawl.outcome, chase.outcome) == ("2 rounds: Boris.", "1 round: Anna.")
    for test, own, other in ((of_boris, "Boris", "Anna"), (of_anna, "Anna", "Boris")):
        said = " ".join(said for _at, said in test.lines)
        assert said.startswith(f"A test: {own}")
        assert other not in said


def test_someone_who_was_dismissed_still_counts(table):
    table.run("add Anna, Boris, Idle; pay Boris Anna 10; leave Boris; leave Idle; dismiss Boris, Idle")
    assert [(each.name, each.net) for each in ledger_of(table).players] == [("Anna", 10), ("Boris", -10)]


def test_only_a_corrected_test_is_marked_so(table):
    table.run("add Anna", "test Anna: K94h +12 vs Q7s +20 need 2", "beat Kh/7s")
    assert [each.corrected for each in ledger_of(table).history] == [False, True]
