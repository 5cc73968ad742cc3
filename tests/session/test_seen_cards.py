"""After an undo, cards that someone has seen do not go to someone else."""

import pytest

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
