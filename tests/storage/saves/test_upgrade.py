"""A save's format is raised by its first new row, and by nothing else."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.saves.backups import back_up, backups_of
from gm_tool.storage.saves.recovery import recover
from gm_tool.storage.saves.save_file import SaveFile, copy_save
from tests.storage.format_1 import SAVE
from tests.storage.support import COUNT, count_up, counted, sql
from tests.support import Table


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


@pytest.fixture
def old():
    return Path(shutil.copy(SAVE, "old.gm"))


def test_a_new_save_is_of_format_3(table):
    assert format_of(table.session.path) == 3


def test_an_old_save_is_untouched_while_it_is_only_read(old):
    sql(old, "DELETE FROM snapshots")
    before = old.read_bytes()
    table = Table(str(old))
    table.run("help")
    table.refused("chips Nobody +1")
    table.session.close()
    copy_save(old, Path("copy.gm"))
    assert old.read_bytes() == before
    assert format_of("copy.gm") == 1


@pytest.mark.parametrize("line", ["add Zoe", "undo", "redo"])
def test_its_first_new_row_raises_the_format_and_leaves_a_copy_in_the_old_one(old, line):
    rows = sql(old, "SELECT * FROM journal")
    table = Table(str(old))
    table.run(line)
    table.session.close()
    assert (format_of("backups/old.format-1.gm"), sql("backups/old.format-1.gm", "SELECT * FROM journal")) == (1, rows)
    copy_save(old, Path("copy.gm"))
    back_up(old, len(rows) + 1)
    assert {format_of(each) for each in (old, "copy.gm", backups_of(old)[0], recover(old).path)} == {3}


def test_a_step_that_fails_leaves_the_format_alone(old):
    with closing(SaveFile(old)) as save, pytest.raises(FileProblem), save.transaction():
        save.append(save.last())
    assert format_of(old) == 1


def test_nothing_is_added_to_a_save_that_a_newer_program_took_over(table):
    sql(table.session.path, "PRAGMA user_version = 4")
    assert "newer gm-tool" in str(table.refused("add Anna"))


def test_recovery_never_ends_inside_a_batch_of_copied_steps(table):
    count_up(table, 3)
    save = table.session.timeline.save
    copies = [save.entry(4 + n)._replace(id=6 + n, head=6 + n, redo=6, parent=(2, 6)[n], depth=2 + n) for n in (0, 1)]
    with save.transaction():
        save.append(*copies, copies[1]._replace(id=8, kind="undo", parent=None, line="", events="[]"))
    assert counted(recover(save.path).path) == 2
    sql(save.path, "UPDATE journal SET line = ? WHERE id = 8", COUNT)
    assert counted(recover(save.path).path) == 3
