"""Random evenings of role-playing, at two tables and beside a card game."""

import random

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.core.people.transfers import nets
from gm_tool.session.faults import Fault
from tests.support import Table

STEPS = 250
LINES = (
    *("next", "next", "next", "scene end", "scene Chase", "scene Duel with {a}, {b}", "scene add {a}"),
    *("scene add {a} after {b}", "scene drop {a}", "initiative {a} {n}, {b} 2", "condition {a} dazed -1 for {n} turns"),
    *("condition {a} slow for {n}", "extra Orc x2 strength 3 agility 3 life 2", "dismiss {a}", "dismiss Orc1, Orc2"),
    *("restore all", "adjust {a} life -{n}", "act {a} attack {b} auto", "act {a} attack {b}", "lay auto", "again"),
    *("cancel", "task chase 3", "progress chase -{n}", "task chase end", "test {a}: auto +9 vs auto +2 for chase"),
    *("add Dora", "in {a}", "deal", "win {a}", "owe {a} {b} 1", "forgive {a} {b}", "roll 2d6", "table bar", "table 1"),
    *("cards virtual", "undo", "undo here"),
)


def check_holds_together(table):
    state = table.session.state
    for viewer in (GM, ONLOOKER, next(iter(state.people.by_id), GM)):
        seen = table.state(viewer)
        assert all(task["gained"] >= 0 for task in seen["tasks"])
    for each in state.tables.values():
        assert state.people.by_id.keys() >= set(each.seats)
        if scene := each.scene:
            assert len(set(scene.order)) == len(scene.order)
            assert scene.turn in (None, *scene.order)
    assert all(0 not in (each.rounds, each.turns) for person in state.people for each in person.conditions)
    assert sum(nets(state).values()) == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_campaign_holds_together_and_reads_back(seed):
    chance, table = random.Random(seed), Table(seed=seed)
    table.run("game pressure-fight; add Anna, Boris, Cyril", "adjust all strength 5 agility 5 life 5")
    for _step in range(STEPS):
        names = [person.name for person in table.session.state.people] or ["Nobody"]
        line = chance.choice(LINES).format(a=chance.choice(names), b=chance.choice(names), n=chance.randint(1, 3))
        try:
            table.run(line)
        except Fault:
            raise
        except Refusal:
            continue
        check_holds_together(table)
    table.run("ledger")
    before = table.session.state
    table.restart()
    assert table.session.state.at(before.focus) == before
