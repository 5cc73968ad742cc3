"""What the ledger works out from an evening."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from gm_tool.core.model.state import Transfer
from gm_tool.core.people.transfers import settling
from gm_tool.session.ledger.debt_book import Origin
from gm_tool.session.ledger.ledger import OpenTransfer, build_ledger
from gm_tool.session.ledger.tables import ledger_tables, sparkline
from tests.support import as_json


def ledger_of(table):
    return build_ledger("evening", table.session.timeline.history())


def figures(table, *fields):
    return {each.name: tuple(getattr(each, field) for field in fields) for each in ledger_of(table).players}


def rows(table, table_id):
    return next(each.text_rows() for each in ledger_tables(ledger_of(table)) if each.id == table_id)


def test_buy_ins_and_cash_outs_are_no_winnings(table):
    table.run("add Anna, Boris", "deal", "bet 20", "call", "win Anna", "chips Boris +50", "chips Anna -100")
    assert figures(table, "bought_in", "cashed_out", "chips", "net", "hands_played", "hands_won", "stacks") == {
        "Anna": (100, 100, 25, 25, 1, 1, [100, 125, 25]),
        "Boris": (150, 0, 125, -25, 1, 0, [100, 75, 125]),
    }
    assert ledger_of(table).transfers == [OpenTransfer("Boris", "Anna", 25)]


def test_a_hand_in_play_has_cost_nobody_anything_yet(table):
    table.run("add Anna, Boris", "deal", "bet 20", "chips Anna +50")
    assert figures(table, "bought_in", "in_pot", "net") == {"Anna": (100, 5, 0), "Boris": (100, 25, 0)}
    assert ledger_of(table).history[0].outcome == "still being played"
    table.run("fold")
    assert figures(table, "bought_in", "in_pot", "net") == {"Anna": (150, 0, -5), "Boris": (100, 0, 5)}


def test_it_adds_up_after_every_step_of_a_disorderly_evening(table):
    lines = """add Anna 30; add Boris, Cyril, Dasha
        deal
        bet 50
        call
        call
        call
        out Dasha refund
        win Anna
        win Cyril
        undo
        win Boris
        pay Boris Cyril 7
        rename Cyril Kirill
        deal
        bet 5
        misdeal
        chips Anna -10
        game sabacc
        deal
        win Anna"""
    for line in lines.splitlines():
        table.run(line.strip())
        accounts = ledger_of(table).players
        assert {each.name: each.chips for each in accounts} == table.chips
        assert sum(each.net for each in accounts) == 0
    assert figures(table, "hands_played", "hands_won")["Boris"] == (2, 1)
    assert [chapter.outcome.startswith("Misdeal") for chapter in ledger_of(table).history] == [False, True, False]


def test_an_undone_hand_never_happened(table):
    table.run("add Anna, Boris", "deal", "win Anna", "undo", "undo")
    assert figures(table, "net", "hands_played") == {"Anna": (0, 0), "Boris": (0, 0)}
    assert ledger_of(table).history == []


def test_an_import_is_a_buy_in_and_bystanders_stay_out_of_the_table(table, home):
    (home / "cast.csv").write_text("name,chips\nAnna,130\nOgre,40\n")
    table.run("add Anna", "import cast.csv")
    assert figures(table, "bought_in", "net", "took_part") == {"Anna": (130, 0, True), "Ogre": (40, 0, False)}
    assert [row[0] for row in rows(table, "players")] == ["Anna"]


def test_things_count_once_they_change_hands(table):
    table.run("add Anna, Boris, Cyril", 'give Anna "pistol"', "deal", 'Anna: put "pistol"', "win Boris, Cyril")
    assert rows(table, "unawarded") == [["pistol", "Anna"]]
    assert figures(table, "lost")["Anna"] == ([],)
    table.run('award "pistol" Boris', 'pay Boris Cyril "pistol"')
    assert rows(table, "things") == [
        ["Anna", "", "pistol", ""],
        ["Boris", "pistol", "pistol", ""],
        ["Cyril", "pistol", "", "pistol"],
    ]


def test_a_debt_remembers_its_hands_and_the_oldest_is_granted_first(table):
    table.run("game sabacc", "add Anna, Boris", "deal", "bet 2", "call", 'Boris: put wish "sing"', "win Anna")
    table.run("deal", "win Anna", "owe Boris Anna 2")
    assert rows(table, "debts") == [
        ["Boris", "Anna", "6 wishes", "hand 1 (3), hand 2 (1), noted by the GM (2)"],
        ["", "Anna", 'the wish "sing"', "hand 1"],
    ]
    table.run("settle Boris Anna 3", "owe Anna Boris 1", "net")
    (debt,) = ledger_of(table).debts
    assert debt.origins == (Origin(1, described="sing", table="1"), Origin(None, 2))
    assert as_json(debt).items() >= table.state()["debts"][0].items()


def test_an_awarded_wish_dates_from_the_hand_in_which_it_was_staked(table):
    table.run("add Anna, Boris, Cyril", "deal", 'Anna: put wish "sing"', "win Boris, Cyril", "deal")
    table.run('award wish "sing" Cyril')
    assert rows(table, "debts") == [["Anna", "Cyril", 'the wish "sing"', "hand 1"]]


def test_a_test_in_the_middle_of_a_hand_is_a_chapter_of_its_own(table):
    table.run("add Anna, Boris", "deal", "test Anna: +12 vs +20", "bet 10", "lay 9h", "lay 2s", "fold")
    hand, test = ([said for _at, said in chapter.lines] for chapter in ledger_of(table).history)
    assert any("Boris bets 10" in said for said in hand)
    assert not any("lays" in said for said in hand)
    assert test[0].startswith("A test: Anna")
    assert not any("Boris" in said for said in test)


def test_a_dropped_test_is_no_part_of_the_next_and_a_correction_says_so(table):
    table.run("add Anna", "test Anna: +1 vs +2", "cancel", "test K94h +12 vs Q7s +20 need 2", "beat Kh/7s")
    first, corrected = ledger_of(table).history
    assert len(first.lines) == 1
    assert first.outcome.startswith("Check")
    assert corrected.outcome.startswith("Corrected: Failure")


def test_it_holds_no_hidden_card(table):
    table.run("add Anna, Boris", "cards virtual", "rig Ah Kh Qh", "deal", "test Anna: +1 vs +2", "lay auto", "fold")
    assert len(ledger_of(table).history) == 1
    assert not set("♠♥♦♣") & set(str(as_json(ledger_of(table))))


@given(st.lists(st.integers(-50, 50), max_size=9))
def test_fewer_transfers_than_people_settle_everything(nets):
    due = dict(enumerate([*nets, -sum(nets)]))
    transfers, received = list(settling(due)), Counter()
    for each in transfers:
        assert each.chips > 0
        received.update({each.payee: each.chips, each.payer: -each.chips})
    assert all(received[who] == net for who, net in due.items())
    assert len(transfers) < len(due)


def test_equal_and_opposite_results_pair_off():
    due = dict(enumerate((-40, -30, 30, 25, 15)))
    assert list(settling(due)) == [Transfer(1, 2, 30), Transfer(0, 3, 25), Transfer(0, 4, 15)]


def test_a_chart_keeps_its_ends_however_long_the_evening():
    assert sparkline([0, 100, 200, 700]) == "▁▂▃█"
    assert sparkline([100, 100]) == "▄▄"
    assert sparkline([0, 0]) == "▁▁"
    assert sparkline([0, *[350] * 1000, 700], width=5) == "▁▅▅▅█"
