from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.saves.rescue import back_up_to
from gm_tool.storage.saves.backups import KEPT, backups_of
from gm_tool.storage.saves.errors import DamagedSave
from tests.storage.support import contents, count_up, counted, sql
from tests.support import Table


def back_up_each_step(table, steps):
    for _step in range(steps):
        count_up(table, 1)
        table.session.back_up()


def test_the_latest_few_are_kept_and_each_is_a_save(table):
    back_up_each_step(table, 12)
    assert list(map(counted, backups_of(table.session.path))) == [12, 11, 10, 9, 8]


def test_none_is_made_for_too_few_new_steps(table):
    count_up(table, 40)
    table.session.back_up()
    table.session.back_up()
    count_up(table, 1)
    table.session.back_up(share=0.05)
    assert list(map(counted, backups_of(table.session.path))) == [40]


def test_a_damaged_save_pushes_no_backup_out(table):
    back_up_each_step(table, KEPT)
    count_up(table, 1)
    before = contents(table.session.path.parent / "backups")
    sql(table.session.path, "UPDATE journal SET line = 'other' WHERE id = 3")
    with pytest.raises(DamagedSave):
        table.session.back_up()
    assert contents(table.session.path.parent / "backups") == before


def test_a_new_evening_under_the_name_of_a_lost_one_keeps_its_backups(table):
    back_up_each_step(table, KEPT)
    lost = backups_of(table.session.path)
    table.session.close()
    table.session.path.unlink()
    new = Table(seed=2)
    back_up_each_step(new, 2 * KEPT)
    new.session.close()
    assert set(lost) < set(backups_of(new.session.path))
    assert len(backups_of(new.session.path)) == 2 * KEPT


def test_sessions_with_like_names_keep_their_own(table):
    other = Table("evening.2[x]")
    back_up_each_step(table, 1)
    back_up_each_step(other, KEPT + 1)
    other.session.close()
    assert (len(backups_of(table.session.path)), len(backups_of(other.session.path))) == (1, KEPT)


def test_a_copy_goes_into_a_folder_and_replaces_an_earlier_copy(table):
    Path("stick").mkdir()
    for total in (1, 2):
        count_up(table, 1)
        assert back_up_to(table.session, Path("stick")) == Path("stick/evening.gm")
        assert counted(Path("stick/evening.gm")) == total


@pytest.mark.parametrize("name", ["letter.txt", "other.gm", "played-on.gm", "saves/evening.gm"])
def test_a_copy_replaces_no_other_file(table, name):
    count_up(table, 1)
    Path("letter.txt").write_text("precious")
    Table("other.gm", seed=2).session.close()
    played_on = Table(str(back_up_to(table.session, Path("played-on.gm"))))
    played_on.run("add Zoe")
    played_on.session.close()
    count_up(table, 3)
    before = contents(Path())
    with pytest.raises(FileProblem, match="exists already"):
        back_up_to(table.session, Path(name))
    assert contents(Path()) == before
