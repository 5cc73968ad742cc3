"""Flipped bits, lost saves, and which evening `recover` takes."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.saves.rescue import recover_session
from gm_tool.storage.saves import database
from gm_tool.storage.saves.backups import KEPT, backups_of
from gm_tool.storage.saves.database import rollback_journal
from gm_tool.storage.saves.errors import DamagedSave
from gm_tool.storage.saves.journal import PAGE_BYTES
from gm_tool.storage.saves.recovery import recover
from gm_tool.storage.saves.salvage import salvage
from gm_tool.storage.saves.save_file import SaveFile
from tests.storage.format_1 import SAVE
from tests.storage.support import count_up, counted, overwrite, sql
from tests.support import Table

PATH = Path("saves/evening.gm")
LEAF_PAGE, CELL_COUNT = 13, 4


def played(steps, seed=1, back_up=True):
    PATH.unlink(missing_ok=True)
    table = Table(seed=seed)
    if steps:
        count_up(table, steps)
    if back_up:
        table.session.back_up()
    table.session.close()


def rows_of(path):
    with closing(SaveFile(path, read_only=True)) as save:
        return {entry.id: entry for entry in save.entries()}


def flip(path, place, bit):
    overwrite(path, place, bytes([path.read_bytes()[place] ^ 1 << bit]))


def test_the_bytes_of_a_save_give_the_rows_that_sqlite_gives(table):
    count_up(table, 130)
    table.run(*(f"note {'Ж' * length}" for length in (*range(985, 1005), 2040, 3900)), "undo", "redo")
    for path in (table.session.path, Path(shutil.copy(SAVE, "old.gm"))):
        found, rows = salvage(path), rows_of(path)
        assert (found.entries, found.last_id, found.secret) == (
            rows,
            len(rows),
            sql(path, "SELECT * FROM session")[0][0],
        )


def test_no_flipped_bit_in_the_header_of_a_page_loses_a_step_or_goes_unnoticed():
    played(60, back_up=False)
    sound, rows, chance = PATH.read_bytes(), rows_of(PATH), random.Random(1)
    for place in (page + byte for page in range(PAGE_BYTES, len(sound), PAGE_BYTES) for byte in range(12)):
        PATH.write_bytes(sound)
        flip(PATH, place, chance.randrange(8))
        try:
            assert rows_of(PATH) == rows
        except DamagedSave:
            recovered = recover(PATH)
            assert (rows_of(recovered.path), recovered.has_new_secret) == (rows, False)
            recovered.path.unlink()


def test_a_page_that_claims_a_row_fewer_is_damage():
    played(3, back_up=False)
    assert PATH.read_bytes()[2 * PAGE_BYTES] == LEAF_PAGE
    flip(PATH, 2 * PAGE_BYTES + CELL_COUNT, 0)
    with pytest.raises(DamagedSave):
        counted(PATH)
    assert counted(recover(PATH).path) == 3


@pytest.mark.parametrize("place", [60, 61, 62, 68, 71], ids=str)
def test_a_flipped_bit_in_the_format_or_the_mark_is_damage_and_not_another_program(place):
    played(3, back_up=False)
    flip(PATH, place, 3)
    with pytest.raises(DamagedSave):
        counted(PATH)
    assert counted(recover(PATH).path) == 3


def test_a_flipped_bit_in_the_first_step_or_the_secret_is_put_right():
    played(3, back_up=False)
    rows, secret = rows_of(PATH), sql(PATH, "SELECT * FROM session")[0][0]
    flip(PATH, PATH.read_bytes().index(b'"poker"'), 5)
    flip(PATH, PATH.read_bytes().index(secret), 2)
    path, said = recover_session(PATH)
    assert (rows_of(path), sql(path, "SELECT * FROM session")[0][0]) == (rows, secret)
    assert "Nothing seems to be missing" in said


def test_a_flipped_bit_in_a_step_of_several_pages_is_put_right(table):
    table.run(f"note {'Ж' * 3900}", "add Anna")
    sound, rows = PATH.read_bytes(), rows_of(PATH)
    pages = [page for page in range(0, len(sound), PAGE_BYTES) if "Ж".encode() * 9 in sound[page + 4 : page + 40]]
    assert len(pages) > 1
    for place in (page + byte for page in pages for byte in (0, 3, 4, 2001)):
        Path("spoilt.gm").write_bytes(sound)
        flip(Path("spoilt.gm"), place, place % 7)
        assert salvage(Path("spoilt.gm")).entries == rows


def test_a_lost_secret_is_owned_up_to():
    played(3, back_up=False)
    overwrite(PATH, PAGE_BYTES, bytes(PAGE_BYTES))
    assert "shuffled anew" in recover_session(PATH)[1]


@pytest.mark.parametrize("new_steps", [0, 2])
def test_an_evening_begun_in_the_place_of_a_lost_one_is_not_preferred(new_steps):
    played(20)
    played(new_steps, seed=2)
    path, said = recover_session(PATH)
    assert counted(path) == 20
    assert ("earlier evening" in said, "may be lost" in said, "Nothing seems" in said) == (True, True, False)
    assert ("Another evening" in said) == bool(new_steps)


def test_a_longer_evening_under_an_old_name_is_taken_and_the_old_one_is_named():
    played(3)
    old = backups_of(PATH)[0]
    played(9, seed=2)
    path, said = recover_session(PATH)
    assert (counted(path), old.name in said, "Nothing seems" in said) == (9, True, False)


def test_trials_under_the_name_of_a_lost_evening_do_not_push_it_out(monkeypatch):
    minutes = iter(range(10, 60))
    monkeypatch.setattr("time.strftime", lambda *_arguments: f"20260101-00{next(minutes)}00")
    played(20)
    for seed in range(2, KEPT + 5):
        played(1, seed)
    assert counted(backups_of(PATH)[-1]) == 20


def test_an_empty_evening_has_no_backup_and_is_called_empty():
    played(0)
    assert not Path("saves/backups").exists()
    said = recover_session(PATH)[1]
    assert ("It is empty" in said, "Nothing seems" in said) == (True, False)


def test_backups_are_found_in_any_letter_case():
    played(2)
    PATH.unlink()
    assert counted(recover(PATH.with_name("Evening.gm")).path) == 2


def test_a_save_that_may_be_newer_points_to_its_backup():
    played(2)
    sql(PATH, "PRAGMA user_version = 4")
    with pytest.raises(FileProblem, match=r"newer gm-tool.*latest backup is .*evening\."):
        recover(PATH)


@pytest.fixture
def defensive(monkeypatch):
    """As Apple builds SQLite. Python 3.11 cannot ask for that, so there the setting that it ignores is held back."""
    execute = database.Database.execute

    def defended(self, statement, *values):
        if hasattr(self, "setconfig"):
            self.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        elif "writable_schema" in statement:
            statement = ""
        return execute(self, statement, *values)

    monkeypatch.setattr(database.Database, "execute", defended)


def leave_half_a_step(path):
    """As a kill does once the header tells of pages that are not yet written."""
    shutil.copy(path, "ahead.gm")
    size = path.stat().st_size
    with closing(sqlite3.connect("ahead.gm", isolation_level=None)) as ahead:
        ahead.executescript("PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; BEGIN")
        ahead.execute("PRAGMA user_version = 3")
        ahead.execute("INSERT INTO snapshots VALUES (9999, 0, zeroblob(20000), 0)")
        rollback_journal(path).write_bytes(Path("ahead.gm-journal").read_bytes())
        ahead.execute("COMMIT")
    path.write_bytes(Path("ahead.gm").read_bytes()[:size])


@pytest.mark.usefixtures("defensive")
def test_a_defensive_sqlite_opens_a_save_that_was_killed_in_mid_step_and_recovers_a_damaged_one():
    played(60, back_up=False)
    leave_half_a_step(PATH)
    assert counted(PATH) == 60
    overwrite(PATH, 2 * PAGE_BYTES, bytes(PAGE_BYTES))
    assert counted(recover(PATH).path) == 60
