"""A save that is deleted, emptied, damaged or swapped while its evening goes on."""

import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.host import Host
from gm_tool.session.saves.guard import ROWS_COPIED_IN_A_STEP
from gm_tool.session.saves.lost import question_before_opening
from gm_tool.session.saves.paths import remark_on_starting
from gm_tool.session.session import NotSaved, Session
from gm_tool.storage.folders import list_saves, session_path
from gm_tool.storage.saves import save_file
from gm_tool.storage.saves.backups import backups_of
from gm_tool.storage.saves.recovery import recover
from tests.storage.support import COUNT, count_up, counted, overwrite, posix_only, sql
from tests.support import Table

PATH = Path("saves/evening.gm")


def hosted(steps=5, is_script=False):
    host = Host(Session.open("evening", create=True), is_script)
    for line in ("add Anna, Boris 0", *[COUNT] * steps):
        host.run(line)
    # So that what follows is later by even the coarsest clock of a file system.
    os.utime(PATH, (1e9, 1e9))
    host.session.timeline.save.was_touched()
    return host


def tend_until(host, is_done):
    deadline = time.monotonic() + 30
    while not is_done():
        assert time.monotonic() < deadline
        host.tend()
        time.sleep(0.005)


def spoil_a_step():
    overwrite(PATH, PATH.read_bytes().rindex(b"add Anna"), b"XXXX")


def swap():
    other = Table("other.gm", seed=2)
    other.run("add Zoe", *["note more"] * 9)
    other.session.close()
    overwrite(PATH, 0, Path("other.gm").read_bytes())


LOSSES = {
    "deleted": pytest.param(PATH.unlink, marks=posix_only),
    "pulled out": pytest.param(lambda: shutil.rmtree("saves"), marks=posix_only),
    "emptied": lambda: os.truncate(PATH, 0),
    "overwritten": lambda: overwrite(PATH, 0, b"Dear diary" * 900),
    "one step spoilt": spoil_a_step,
    "swapped": swap,
}
each_loss = pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)


@each_loss
def test_the_loss_is_noticed_and_a_backup_is_made_at_once(lose):
    with closing(hosted()) as host:
        lose()
        tend_until(host, lambda: host.guard.is_in_danger and backups_of(PATH))
        assert counted(backups_of(PATH)[0]) == 5


@each_loss
@pytest.mark.parametrize("is_script", [False, True])
def test_closing_writes_the_evening_out_where_its_name_finds_it(lose, is_script):
    host = hosted(is_script=is_script)
    lose()
    left = PATH.read_bytes() if PATH.exists() else None
    host.close()
    name = "evening" if left is None and PATH.parent.exists() else "evening-rescued"
    assert counted(session_path(name)) == 5
    assert str(session_path(name)) in host.guard.last_words
    assert session_path(name) in list_saves()
    assert left is None or PATH.read_bytes() == left


def test_damage_is_noticed_though_a_step_follows_it_at_once():
    with closing(hosted(60)) as host:
        spoil_a_step()
        host.run(COUNT)
    assert counted(session_path("evening-rescued")) == 61


def test_another_writer_is_no_danger():
    with closing(hosted()) as host:
        other = Table()
        count_up(other, 3)
        other.session.close()
        assert host.tend()
    assert (host.guard.is_in_danger, host.guard.last_words, len(list_saves())) == (False, "", 1)


@posix_only
def test_the_danger_passes_when_the_file_is_put_back():
    with closing(hosted()) as host:
        PATH.rename("away")
        tend_until(host, lambda: host.guard.damage)
        Path("away").rename(PATH)
        tend_until(host, lambda: not host.guard.is_in_danger)
    assert host.guard.last_words == ""


def test_old_damage_in_a_large_save_is_made_good_from_its_backups(table, monkeypatch):
    monkeypatch.setattr(save_file, "VERIFIED_ON_OPENING", 0)
    count_up(table, 80)
    table.session.back_up()
    sql(PATH, "UPDATE journal SET line = 'spoilt' WHERE id = 3")
    with closing(Host(Session(PATH))) as host:
        for _step in range(30):
            host.run(COUNT)
    assert counted(session_path("evening-rescued")) == 110


def test_an_evening_that_was_rescued_is_not_written_out_again_and_its_old_name_leads_to_it():
    with closing(hosted()) as host:
        PATH.chmod(0o444)
        with pytest.raises(NotSaved):
            host.run(COUNT)
        rescued = Table(host.guard.save_as(None).stem)
    assert question_before_opening("evening") is None
    rescued.run(COUNT)
    rescued.session.close()
    resume, anyway = question_before_opening("evening").offers
    assert (counted(Path(resume.take()[0])), anyway.take()[0], len(list_saves())) == (6, "evening", 2)
    assert counted(recover(PATH).path) == 6


def test_a_deleted_save_is_offered_back():
    assert question_before_opening("evening") is None
    hosted().close()
    assert (question_before_opening("evening"), remark_on_starting("evening")) == (None, "")
    PATH.unlink()
    assert "gm-tool recover evening" in remark_on_starting("evening")
    restore, anew = question_before_opening("Evening").offers
    assert ("Anna, Boris" in restore.description, anew.take(), PATH.exists()) == (True, ("Evening", ""), False)
    assert "may be lost" in restore.take()[1]
    assert counted(session_path("evening")) == 5


@posix_only
def test_an_evening_whose_stick_is_out_is_offered_from_where_it_was_rescued_to():
    host = hosted()
    shutil.rmtree("saves")
    host.close()
    assert counted(Path(question_before_opening("evening").offers[0].take()[0])) == 5
    with pytest.raises(FileProblem, match="rescued as evening-rescued"):
        Session.open("evening")


def test_a_step_leaves_the_copying_of_a_long_evening_to_idle_moments():
    hosted(steps=600).close()
    with closing(Host(Session.open("evening"))) as host:
        spare = host.guard._spare
        before = spare.rows
        host.run(COUNT)
        assert spare.rows == before + ROWS_COPIED_IN_A_STEP
        host.tend()
        assert spare.rows == host.session.timeline.last.id
