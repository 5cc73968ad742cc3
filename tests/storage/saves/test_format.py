"""Saves of every released format must open for ever."""

import json
import re
import shutil

import pytest

from gm_tool.session.ledger.ledger import build_ledger
from tests.storage import format_2, format_3
from tests.storage.format_1 import EXPECTED, SAVE, STOPPED, record_of
from tests.storage.support import sql
from tests.support import ROOT, Table, as_json

STOPS = {
    f"{folder.parent.name}/{name}": (folder / f"{name}.gm", expected)
    for folder in (STOPPED, format_2.STOPPED)
    for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}


@pytest.fixture
def save():
    return shutil.copy(SAVE, "evening.gm")


def as_far_as(actual, expected):
    """Without the keys that were added since."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: as_far_as(value, expected[key]) for key, value in actual.items() if key in expected}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(as_far_as, actual, expected))
    return actual


def test_it_holds_every_kind_of_row(save):
    assert sql(save, "SELECT DISTINCT kind FROM journal ORDER BY kind") == [("redo",), ("step",), ("undo",)]
    assert sql(save, "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize("name", STOPS)
def test_a_save_stopped_in_any_phase_plays_on_as_it_would_have_and_is_undone(name):
    save, expected = STOPS[name]
    table = Table(shutil.copy(save, "evening.gm"))
    assert as_far_as(table.state(), expected["state"]) == expected["state"]
    ledger = as_json(build_ledger("evening", table.session.timeline.history()))
    assert as_far_as(ledger, expected["ledger"]) == expected["ledger"]
    results = [result for line in expected["lines"] for result in table.run(line)["results"]]
    assert as_far_as(results, expected["results"]) == expected["results"]
    table.restart()
    assert as_far_as(table.state(), expected["ending"]) == expected["ending"]
    while table.session.timeline.last.depth:
        table.run("undo")
    assert table.chips == {}
    table.session.close()


@pytest.mark.parametrize("with_snapshots", [True, False])
def test_it_opens_to_the_same_state_and_log_and_plays_on(save, with_snapshots):
    if not with_snapshots:
        sql(save, "DELETE FROM snapshots")
    table, expected = Table(save), json.loads(EXPECTED.read_text(encoding="utf-8"))
    assert as_far_as(record_of(table.session), expected) == expected
    # Five people at 100 and one at 60, and buy-ins of 50 and 10.
    assert sum(table.chips.values()) + table.hand["pot"] == 620
    table.run("redo", "win Anna")
    while table.session.timeline.last.depth:
        table.run("undo")
    assert table.chips == {}
    table.session.close()


@pytest.mark.parametrize("with_snapshots", [True, False])
def test_format_2_opens_to_the_same_state_and_log_and_plays_on(with_snapshots):
    save = shutil.copy(format_2.SAVE, "evening.gm")
    assert sql(save, "PRAGMA user_version") == [(2,)]
    if not with_snapshots:
        sql(save, "DELETE FROM snapshots")
    table, expected = Table(save), json.loads(format_2.EXPECTED.read_text(encoding="utf-8"))
    assert as_far_as(record_of(table.session), expected) == expected
    chips, pot = table.chips["Anna"], table.hand["pot"]
    table.run("win Anna")
    assert table.chips["Anna"] == chips + pot
    while table.session.timeline.last.depth:
        table.run("undo")
    assert table.chips == {}
    table.session.close()


@pytest.mark.parametrize("with_snapshots", [True, False])
def test_format_3_opens_to_the_same_state_log_and_books_and_plays_on(with_snapshots):
    save = shutil.copy(format_3.SAVE, "evening.gm")
    assert sql(save, "PRAGMA user_version") == [(3,)]
    if not with_snapshots:
        sql(save, "DELETE FROM snapshots")
    table, expected = Table(save), json.loads(format_3.EXPECTED.read_text(encoding="utf-8"))
    ledger = as_json(build_ledger("evening", table.session.timeline.history()))
    assert as_far_as({**record_of(table.session), "ledger": ledger}, expected) == expected
    chips = table.chips
    assert table.run("win Anna; match end")["result"]["winner"] == "Anna"
    assert table.chips == chips
    table.run("undo", "undo")
    assert table.state()["match"] is None
    table.session.close()


def test_the_manual_names_every_column(save):
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/save-format.md").read_text(encoding="utf-8")))
    for table in ("session", "journal", "snapshots"):
        assert {column[1] for column in sql(save, f"PRAGMA table_info({table})")} <= named
