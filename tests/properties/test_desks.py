"""Two GMs, phones and a script at once, over card tables and fights: each table goes as if it were played alone."""

import random
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import GM
from gm_tool.session.history.log import log_of
from gm_tool.session.session import Session
from tests.properties.support import answer, new_session, ordinary_move, scaled

LINES = 220
DESKS = {0: "", 1: "bar", 2: "yard", 3: "cellar"}
"""By table. The first is a script's."""
FIGHTS = (2, 3)
PEOPLE = {table: [f"P{table}{seat}" for seat in "abc"] for table in DESKS}


def set_up(session, seed):
    rng = random.Random(seed)
    for table, names in PEOPLE.items():
        cards = rng.choice(["physical", "virtual"])
        game = "pressure-fight" if table in FIGHTS else rng.choice(["poker", "sabacc", "holdem", "blackjack"])
        session.run(f"table {table + 1}; game {game}; cards {cards}; add {', '.join(names)}")
        session.run(f"task Task{table} 99")
        if table in FIGHTS:
            session.run(f"scene Fight{table} with {', '.join(names)}; " + "; ".join(f"stat {n} life 40" for n in names))
    session.run("table 1; note the evening begins")


def next_line(session, table, rng):
    """With whoever sends it."""
    gm, names = Actor(table=table, desk=DESKS[table]), PEOPLE[table]
    session.turn_to(table)
    state, (one, other) = session.state, rng.sample(names, 2)
    if rng.random() < (0.6 if session.timeline.last.redo else 0.2):
        return gm, rng.choice(["undo", "redo"])
    if rng.random() < 0.15:
        books = [f"chips {one} +5", f"owe {one} {other} 1", f"lost {one} to {other} 3 chips", f'give {one} "ring"']
        return gm, rng.choice([*books, f"progress Task{table} +1"])
    if table not in FIGHTS:
        if state.hand and rng.random() < 0.3:
            return Actor(state.hand.turn, is_remote=True), rng.choice(["check", "call", "fold"])
        return gm, ordinary_move(session, rng) if state.hand else "deal"
    if session.view().table.test:
        phone = Actor(state.people.by_name[one.casefold()], is_remote=True)
        return rng.choice([(gm, "lay auto"), (gm, "lay none"), (phone, "lay auto"), (gm, "cancel")])
    declared = [f"test {one}: +{rng.randrange(9)} vs +5", f"act {one} attack {other}"]
    return gm, rng.choice([*declared, "next", f"condition {one} dazed -2 for 2"])


def affairs_of(session, table):
    state = session.timeline.state
    return state.tables[table], [state.people[who] for who in state.tables[table].seats]


def told(reply):
    """What the sender hears, and where their screen turns."""
    return reply.spoken, reply.acted_at


@pytest.mark.parametrize("seed", range(scaled(3)))
def test_no_line_disturbs_another_table(seed):
    rng, reached = random.Random(seed), Counter()
    with ExitStack() as stack:
        shared, *alone = (stack.enter_context(new_session(seed)) for _each in range(len(DESKS) + 1))
        for session in (shared, *alone):
            set_up(session, seed)
        begun = shared.timeline.last.depth
        for _line in range(LINES):
            table = rng.choice(list(DESKS))
            actor, line = next_line(alone[table], table, rng)
            if line == "undo" and alone[table].timeline.last.depth == begun:
                continue
            others = {each: affairs_of(shared, each) for each in DESKS if each != table}
            replies = [answer(partial(session.submit, actor), line) for session in (shared, alone[table])]
            assert isinstance(replies[0], Refusal) == isinstance(replies[1], Refusal), (line, *map(str, replies))
            if not isinstance(replies[0], Refusal):
                assert told(replies[0]) == told(replies[1]), line
            assert affairs_of(shared, table) == affairs_of(alone[table], table), line
            assert {each: affairs_of(shared, each) for each in others} == others, line
            reached[line] += not isinstance(replies[0], Refusal)
        resumed = stack.enter_context(closing(Session(shared.path)))
        assert resumed.timeline.state == shared.timeline.state
        assert {entry.desk for entry in log_of(resumed.timeline.history(), GM)} == set(DESKS.values())
    assert min(reached["undo"], reached["redo"], reached["lay auto"]) > 0
