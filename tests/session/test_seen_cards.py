"""After an undo, cards that someone has seen do not go to someone else."""

import shutil

import pytest

from tests.storage.format_1 import STOPPED
from tests.support import Table

ANEW = "new shuffle"


def hands(table):
    return {name: set(cards) for name, cards in table.hand["cards"].items()}


@pytest.fixture
def dealt(table):
    table.run("add Anna, Boris, Cyril; cards virtual", "deal")
    return table


def test_the_same_deal_stays_the_same(dealt):
    seen = hands(dealt)
    assert ANEW not in dealt.run("undo", "deal")["say"]
    assert hands(dealt) == seen


@pytest.mark.parametrize("change", ["dealer Boris", "out Cyril", "add Dasha", "game holdem; dealer Cyril"])
def test_another_deal_takes_a_new_shuffle_which_then_stays(dealt, change):
    seen = hands(dealt)
    assert ANEW in dealt.run("undo", change, "deal")["say"]
    anew = hands(dealt)
    assert not any(cards <= earlier for cards in anew.values() for earlier in seen.values())
    dealt.run("undo", "deal")
    assert hands(dealt) == anew


def test_it_is_remembered_after_a_restart(dealt):
    dealt.run("undo", "dealer Boris")
    dealt.restart()
    assert ANEW in dealt.run("deal")["say"]


def draw(table, name, count):
    before = table.hand["cards"][name]
    reply = table.run(f"draw {' '.join(before[:count]) or 'none'}")
    return hands(table)[name] - set(before), ANEW in reply["say"]


def test_a_draw_that_was_taken_back_goes_to_nobody_else(dealt):
    dealt.run("check all")
    seen, _is_anew = draw(dealt, "Boris", 3)
    dealt.run("undo")
    assert draw(dealt, "Boris", 3) == (seen, False)
    dealt.run("undo", "draw none")
    cyrils, is_anew = draw(dealt, "Cyril", 5)
    assert is_anew
    dealt.run("undo")
    assert draw(dealt, "Cyril", 5)[0] == cyrils
    assert not seen & (cyrils | draw(dealt, "Anna", 5)[0])


def test_a_card_seen_face_up_does_not_move_on_when_its_player_folds(table):
    table.run("game stud; add Anna, Boris, Cyril, Dasha; cards virtual; deal", "call all")
    seen = {name: cards[-1] for name, cards in table.hand["up"].items()}
    table.run("undo", "Boris: fold", "call all")
    for name, cards in table.hand["up"].items():
        assert cards[-1] not in {card for other, card in seen.items() if other != name}


def test_another_table_is_not_disturbed(dealt):
    dealt.run("undo")
    assert ANEW not in dealt.run("table bar; cards virtual; add Dasha, Emil; deal")["say"]


def test_people_who_join_anew_in_another_order_do_not_swap_hands(table):
    table.run("add Anna; cards virtual", "add Boris, Cyril", "deal")
    seen = hands(table)
    assert ANEW not in table.run("undo", "undo", "add Boris, Cyril", "deal")["say"]
    assert ANEW in table.run("undo", "undo", "add Cyril, Boris", "deal")["say"]
    assert not any(cards in seen.values() for cards in hands(table).values())


def test_nor_do_they_swap_the_cards_of_a_test(table):
    table.run("cards virtual", "add Boris, Cyril", "test Boris: +1 vs +1")
    seen = table.state()["test_cards"]["Boris"]
    assert ANEW in table.run("undo", "undo", "add Cyril, Boris", "test Cyril: +1 vs +1")["say"]
    assert set(seen).isdisjoint(table.state()["test_cards"]["Cyril"])


def test_cards_that_lay_face_up_do_not_come_back_hidden(table):
    table.run("add Anna, Boris; cards virtual; game stud", "deal", "undo", "game poker")
    assert ANEW in table.run("deal")["say"]


def test_a_deal_is_remembered_though_the_hand_before_it_has_since_had_a_new_shuffle(dealt):
    dealt.run("check all", "draw " + dealt.hand["cards"]["Boris"][0], "undo", "undo", "misdeal; deal")
    dealt.run("undo", "check all; draw none")
    assert ANEW in dealt.run("draw " + dealt.hand["cards"]["Cyril"][0])["say"]
    assert ANEW in dealt.run("win Anna; deal")["say"]


def test_it_is_remembered_however_much_comes_between(dealt):
    dealt.run("undo", "table bar", *(f"note {number}" for number in range(1100)), "table 1; dealer Boris")
    dealt.restart()
    assert ANEW in dealt.run("deal")["say"]


def test_a_deal_that_version_1_0_made_is_remembered():
    table = Table(shutil.copy(STOPPED / "poker-virtual-bet1.gm", "old.gm"))
    while table.hand:
        table.run("undo")
    assert ANEW in table.run("cards virtual; dealer Boris", "deal")["say"]
    table.session.close()


def test_a_deal_that_was_redone_no_longer_counts_as_seen(dealt):
    dealt.run("undo", "redo")
    assert dealt.session.timeline.undone_lines() == []
