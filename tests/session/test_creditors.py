"""What a creditor may do about a debt from their own phone."""

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.draft import Actor
from tests.support import Table

ANNA, BORIS, CYRIL = (Actor(who, is_remote=True) for who in range(3))


@pytest.fixture
def evening():
    table = Table()
    table.run('add Anna, Boris, Cyril; owe Boris Anna 2 wishes, 10 chips, "ring"')
    return table


def owed(table):
    return [{key: value for key, value in debt.items() if value} for debt in table.state()["debts"]]


def test_a_creditor_settles_wishes_and_forgives_the_rest(evening):
    evening.session.submit(ANNA, "settle Boris Anna 1 wish")
    evening.session.submit(ANNA, "forgive Boris Anna 10 chips")
    assert owed(evening) == [{"from": "Boris", "to": "Anna", "wishes": 1, "things": ["ring"]}]
    evening.session.submit(ANNA, "forgive Boris Anna")
    assert owed(evening) == []
    assert evening.chips == {"Anna": 100, "Boris": 100, "Cyril": 100}


@pytest.mark.parametrize(
    ("actor", "line"),
    [
        (BORIS, "forgive Boris Anna"),
        (BORIS, "Anna: forgive Boris Anna"),
        (CYRIL, "settle Boris Anna 5"),
        (ANNA, "settle Boris Anna 10 chips"),
        (ANNA, 'settle Boris Anna 1 wish, "ring"'),
        (ANNA, "assign Boris Anna Cyril"),
        (ANNA, "owe Boris Anna 1"),
        (ANNA, "find ring"),
    ],
)
def test_nothing_else_is_allowed_or_told(evening, actor, line):
    before = owed(evening)
    with pytest.raises(Refusal) as caught:
        evening.session.submit(actor, line)
    assert owed(evening) == before
    assert "ring" not in str(caught.value)


def test_a_claim_waits_for_the_gm_through_a_hand_and_a_restart(evening):
    evening.session.submit(ANNA, 'claim Boris Anna "steal the key"')
    assert "described" not in owed(evening)[0]
    evening.run("deal; win Cyril")
    evening.restart()
    evening.run("accept")
    assert (owed(evening)[0]["wishes"], owed(evening)[0]["described"]) == (1, ["steal the key"])


def test_a_claim_lapses_with_the_last_plain_wish(evening):
    evening.session.submit(ANNA, 'claim Boris Anna "steal the key"')
    evening.run("settle Boris Anna")
    assert "Nobody is waiting" in str(evening.refused("accept"))
