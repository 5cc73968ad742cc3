"""Saves of format 1 must open for ever."""

import json
import re
import shutil

import pytest

from gm_tool.core.event import Event
from gm_tool.session.catalogue import find_game, shipped_games
from gm_tool.session.codec import kinds_of
from tests.storage.format_1 import EXPECTED, SAVE, record_of
from tests.storage.saves import sql
from tests.support import ROOT, Table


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


def test_it_holds_every_kind_of_event_and_of_row(save):
    for game in shipped_games():
        find_game(game)
    shipped = ("gm_tool.core.", "gm_tool.session.", *(f"gm_tool.games.{game}." for game in shipped_games()))
    kinds = {kind.__struct_config__.tag for kind in kinds_of(Event) if kind.__module__.startswith(shipped)}
    stored = {event["type"] for (events,) in sql(save, "SELECT events FROM journal") for event in json.loads(events)}
    assert stored == kinds
    assert sql(save, "SELECT DISTINCT kind FROM journal ORDER BY kind") == [("redo",), ("step",), ("undo",)]
    assert sql(save, "PRAGMA user_version") == [(1,)]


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


def test_the_manual_names_every_column(save):
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/saves.md").read_text(encoding="utf-8")))
    for table in ("session", "journal", "snapshots"):
        assert {column[1] for column in sql(save, f"PRAGMA table_info({table})")} <= named
