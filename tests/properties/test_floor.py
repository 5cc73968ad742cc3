"""Evenings at several tables: nothing appears or vanishes, nobody sits twice, and `undo here` stays at its table."""

import random
from collections import Counter

from gm_tool.core.language.refusal import Illegal, OverLimit
from gm_tool.core.model.draft import Actor
from gm_tool.core.people.transfers import chips_in_play, nets
from gm_tool.session.history.dependencies import tables_of
from gm_tool.session.ledger.ledger import build_ledger
from gm_tool.session.session import Session
from tests.properties.support import attempt, new_session, ordinary_move, scaled
from tests.support import Table

PEOPLE = [f"P{number}" for number in range(10)]
GAMES = {"1": "poker", "bar": "sabacc", "den": "sabacc-chips"}
STEPS = 250


def open_the_floor(session, rng):
    for place, (name, game) in enumerate(GAMES.items()):
        session.run(f"table {name}; game {game}; cards {rng.choice(['physical', 'virtual'])}")
        session.run(f"add {', '.join(PEOPLE[place :: len(GAMES)])}")
    session.run('give P0 "ring"; give P1 "map"')
    return session.timeline.last.depth


def next_line(session, rng):
    one, other = rng.sample(PEOPLE, 2)
    if rng.random() < 0.6:
        return ordinary_move(session, rng) if session.state.hand else "deal"
    owned = [(person.name, item) for person in session.state.people for item in person.items]
    stakes = [f'{name}: put "{item}"' for name, item in owned]
    walks = [f"in {one}", f"in {one}", f"{one}: fold", f"leave {one}", f"out {one}", f"out {one} refund"]
    awards = [f'award "{each.thing.text}" {one}' for each in session.state.unawarded]
    others = ["misdeal", f"win {one}", f"win {one}, {other}", f"pay {one} {other} 3", f"paid {one} {other} 1"]
    return rng.choice([*stakes, *walks, *awards, *others, f"owe {one} {other} 1", "table close"])


def check_books(state):
    assert sum(person.chips for person in state.people) + chips_in_play(state).total() == 100 * len(PEOPLE)
    assert all(person.chips >= 0 for person in state.people)
    assert sum(nets(state).values()) == 0
    hands = [table.hand for table in state.tables.values() if table.hand]
    items = [item for person in state.people for item in person.items]
    items += [thing.text for hand in hands for _owner, thing in hand.things]
    assert sorted(items + [each.thing.text for each in state.unawarded]) == ["map", "ring"]
    assert max(Counter(who for hand in hands for who in hand.live).values(), default=1) == 1


def check_seats(session):
    state = session.state_json()
    seats = [(name, table["name"]) for table in state["tables"] for name in table["seats"]]
    assert sorted(seats) == sorted((each["name"], each["table"]) for each in state["players"] if each["table"])


def undo_here(session, reached):
    before, here = session.state, session.state.focus
    meant = next((moment for moment in session.timeline.latest_first() if here in tables_of(moment)), None)
    is_latest = meant is session.timeline.recent[-1]
    if not attempt(session, "undo here"):
        reached["refused"] += 1
        return
    reached["latest" if is_latest else "earlier"] += 1
    for number, table in before.tables.items():
        if number not in tables_of(meant):
            now = session.state.tables[number]
            assert (now.hand, now.parts, now.counters) == (table.hand, table.parts, table.counters)
    check_books(session.state)
    if reached.total() % 3 == 0:
        session.run("redo")
        assert session.state.at(here) == before


def test_disorderly_floors():
    reached = Counter()
    for seed in range(scaled(4)):
        play_an_evening(seed, reached)
    assert set(reached) == {"refused", "latest", "earlier"}


def play_an_evening(seed, reached):
    rng = random.Random(seed)
    with new_session(seed) as session:
        set_up = open_the_floor(session, rng)
        for _step in range(STEPS):
            if rng.random() < 0.4:
                session.run(f"table {rng.choice(list(GAMES))}")
            has_own_line = any(
                session.state.focus in tables_of(each) for each in session.timeline.recent if each.entry.depth > set_up
            )
            if rng.random() < 0.15 and has_own_line:
                undo_here(session, reached)
            else:
                attempt(session, next_line(session, rng))
            check_books(session.state)
            check_seats(session)
        resumed = Session(session.path)
        assert resumed.timeline.state == session.timeline.state
        assert sum(each.net for each in build_ledger("floor", resumed.timeline.history()).players) == 0
        resumed.close()


def test_undo_passes_over_what_players_sent_in_at_other_tables(table):
    table.run("add Anna, Boris; deal", "table bar; add Cyril, Dasha; deal", "table 1", "bet 10")
    table.session.submit(Actor(who=3, is_remote=True), "bet 7")
    assert "Boris bets 10" in table.run("undo")["say"]
    assert [each["hand"]["pot"] for each in table.state()["tables"]] == [10, 17]
    assert "Dasha bets 7" in table.run("table bar", "undo")["say"]


def test_undo_passes_over_a_request_from_another_table(table):
    table.run("add Anna", "table bar; add Cyril, Dasha; deal", "table 1", "chips Anna +5")
    table.session.submit(Actor(who=2, is_remote=True), 'bet "gun" worth 5')
    assert "Anna buys in" in table.run("undo")["say"]


def test_a_player_is_told_whose_turn_it_is_while_a_test_is_open_elsewhere(table):
    table.run("add Anna, Boris; deal", "test +3 vs +4")
    assert table.session.submit(Actor(who=1, is_remote=True), "check").cue == "Anna to act."


def test_each_table_has_its_own_cards_and_the_first_deals_as_if_alone(table):
    alone = Table("alone")
    alone.run("cards virtual; add Anna, Boris; deal")
    table.run("cards virtual; add Anna, Boris", "table bar; add Cyril, Dasha; deal", "table 1; deal")
    first, second = (list(each["hand"]["cards"].values()) for each in table.state()["tables"])
    assert first == list(alone.hand["cards"].values()) != second
    alone.session.close()


def test_a_closed_tables_shuffles_never_come_again(table):
    table.run("cards virtual", "table bar; add Anna, Boris; deal")
    seen = table.hand["cards"]
    table.run("win Anna; table bar close", "table bar; in Anna, Boris; deal")
    assert table.hand["cards"] != seen


def test_fifty_tables_are_the_most(table):
    table.run("; ".join(f"table {number}" for number in range(2, 51)))
    assert isinstance(table.refused("table 51"), OverLimit)


def test_a_refusal_of_undo_here_quotes_no_hidden_card(table):
    table.run("cards virtual; add Anna, Boris; deal", "table bar; add Cyril, Dasha; deal; check all", "win Anna")
    card = table.hand["cards"]["Dasha"][0]
    table.run(f"draw {card}; pay Anna Boris 1", "table 1")
    refusal = table.refused("undo here")
    assert isinstance(refusal, Illegal)
    assert "Dasha swaps 1 card" in str(refusal)
    assert card not in str(refusal)
