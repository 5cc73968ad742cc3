"""A hand's events can be typed again."""

import pytest

from gm_tool.core.model.table import FIRST_TABLE
from gm_tool.session.history.past_hands import find_hand
from tests.support import Table

HANDS = [
    (
        "add Anna 20; add Boris, Cyril",
        'Anna: ante "ring"; bet 10; raise by 5; allin; call all; Boris: put 3; win Anna; win Boris',
    ),
    (
        "add Anna, Boris, Cyril",
        'dealer Boris; bet "hat" worth 9; call wish "sing"; out Boris refund; draw 2; draw 0; check; fold',
    ),
    ("add Anna, Boris", "check all; Anna: show JJ; Boris: show JJ; Boris: show 9; Anna: show K"),
    ("game holdem; add Anna, Boris, Cyril, Dora", "Dora: post; call all; board 2c 7d 9h; check all; win Anna, Dora"),
    ("game stud; add Anna, Boris, Cyril", "Cyril: fold; bet; call; win Anna"),
    ("cards virtual; add Anna, Boris", "check all; draw auto; draw none; check all"),
    ("game twenty-one; add Anna, Boris", "bet 5; gain; stand; stand; win Boris"),
    ("game blackjack; add House 900; add Anna, Boris", "bet 5; bet 9; double; gain; stand; win Anna"),
    ("game blackjack; cards virtual; add House; add Anna; rig 5h Th 6d 2c 9s 2d 3d", "bet 5; double"),
    ("game blackjack; add House 15; add Anna, Boris", "bet 10; win Anna"),
    ("game sabacc; add Anna, Boris", "keep 2; keep 3; check all; keep none; Anna: fold"),
]


@pytest.mark.parametrize(("setup", "moves"), HANDS)
def test_the_moves_of_a_hand_play_it_again(setup, moves):
    first, second = Table("first"), Table("second")
    first.run(setup, "deal", *moves.split("; "))
    past = find_hand(first.session.timeline, FIRST_TABLE, 1)
    second.run(setup, "deal", *(move.line for move in past.moves()))
    assert second.hand is None
    assert second.state()["players"] == first.state()["players"]
    first.session.close()
    second.session.close()


def test_a_call_names_no_amount(table):
    table.run("add Anna, Boris; deal; bet 15; call; win Anna")
    moves = find_hand(table.session.timeline, FIRST_TABLE, 1).moves()
    assert [move.line for move in moves] == ["Boris: bet 15", "Anna: call", "win Anna"]
