"""A disk that is full, read-only or gone, and playing on from another."""

import errno
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.saves.rescue import save_elsewhere
from gm_tool.session.session import NotSaved, Session
from gm_tool.storage.files import write_whole
from gm_tool.storage.saves.backups import Spare
from gm_tool.storage.saves.database import rollback_journal, with_no_host
from tests.storage.support import COUNT, count_up, counted, opened, posix_only, sql
from tests.support import Table, gm_tool, json_lines

LONG_NOTE = "note " + "Ж" * 3900


def fill_disk(session):
    session.timeline.save._database.execute("PRAGMA max_page_count = 1")


def protect(session):
    session.path.chmod(0o444)


def pull_out(session):
    shutil.rmtree(session.path.parent)
    # A deleted file can still be read, and one on a stick that was pulled out cannot.
    session.timeline.save.close()


MISHAPS = [(fill_disk, "is full"), (protect, "read-only"), pytest.param(pull_out, "is gone", marks=posix_only)]


@pytest.mark.parametrize(("mishap", "said"), MISHAPS)
def test_the_step_is_refused_and_play_goes_on_from_another_place(table, mishap, said):
    count_up(table, 3)
    table.run("cards virtual", "chips Boris +50; deal", COUNT, "undo")
    state = table.session.state
    with closing(Spare(table.session.timeline.save)) as spare:
        spare.follow(table.session.timeline.last)
        mishap(table.session)
        refusal = table.refused(LONG_NOTE)
        assert isinstance(refusal, NotSaved)
        assert (refusal.code, said in str(refusal), "not saved" in str(refusal)) == ("file", True, True)
        assert table.run("judge poker JJ753 vs JJ972")["result"]["winners"] == ["2"]
        save_elsewhere(table.session, spare, Path("stick/new/friday.gm"))
    moved = Table("stick/new/friday.gm")
    assert moved.session.state == state
    assert moved.session.timeline.save.secret == table.session.timeline.save.secret
    moved.run("redo", LONG_NOTE)
    moved.session.close()


def test_a_spare_that_has_fallen_behind_is_made_up_from_the_save(table):
    count_up(table, 12)
    with closing(Spare(table.session.timeline.save)) as spare:
        spare.follow(table.session.timeline.last, most=5)
        assert spare.rows == 5
        save_elsewhere(table.session, spare, Path("other.gm"))
    assert counted(Path("other.gm")) == 12


def test_a_spare_on_the_same_full_disk_is_done_without(table):
    with closing(Spare(table.session.timeline.save)) as spare:
        spare._database.execute("PRAGMA max_page_count = 1")
        count_up(table, 2)
        table.run(LONG_NOTE)
        save_elsewhere(table.session, spare, Path("other.gm"))
        assert spare.rows == 0
    assert counted(Path("other.gm")) == 2


def test_saving_elsewhere_replaces_nothing(table):
    Path("taken.gm").write_text("precious")
    with closing(Spare(table.session.timeline.save)) as spare, pytest.raises(FileProblem, match="exists already"):
        save_elsewhere(table.session, spare, Path("taken.gm"))
    assert Path("taken.gm").read_text() == "precious"


def test_play_goes_on_once_the_file_is_writable_again(table):
    count_up(table, 2)
    protect(table.session)
    table.refused(COUNT)
    table.refused("undo")
    assert not table.session.poll()
    assert counted(table.session.path) == 2
    table.session.path.chmod(0o644)
    table.run(COUNT)
    assert counted(table.session.path) == 3


@posix_only
def test_play_goes_on_in_a_file_that_is_put_back(table):
    count_up(table, 2)
    path = table.session.path
    with opened(path) as watcher:
        path.rename("away")
        assert "is gone" in str(table.refused(COUNT))
        assert not path.exists()
        shutil.copy("away", path)
        table.run(COUNT)
        assert watcher.poll()
        assert watcher.state == table.session.state
    assert (counted(path), counted(Path("away"))) == (3, 2)


@posix_only
@pytest.mark.parametrize("swap", [shutil.copyfile, os.replace])
@pytest.mark.parametrize("other_seed", [1, 2])
def test_a_save_that_was_swapped_for_another_is_left_alone(table, swap, other_seed):
    count_up(table, 3)
    other = Table("other", other_seed)
    other.run("add Zoe", *["note more"] * 9)
    other.session.close()
    swap(other.session.path, table.session.path)
    before = table.session.path.read_bytes()
    assert "replaced by another save" in str(table.refused(COUNT))
    assert table.session.path.read_bytes() == before


@posix_only
def test_a_process_that_may_write_no_more_acknowledges_only_what_it_saved():
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    script = "add Anna 0\n" + f"{COUNT}; {LONG_NOTE}\n" * 10
    done = gm_tool("play", "full.gm", "--json", "--keep-going", stdin=script, preexec_fn=limit_files)
    replies = json_lines(done)
    assert (done.returncode, len(replies), replies[-1]["code"]) == (1, 11, "file")
    assert "full" in replies[-1]["error"]
    assert counted(Path("full.gm")) == sum(reply["ok"] for reply in replies) - 1 > 0
    assert sql("full.gm", "PRAGMA integrity_check") == [("ok",)]


def test_a_commit_is_synced_and_leaves_one_file(table):
    count_up(table, 1)
    database = table.session.timeline.save._database
    settings = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "journal_mode")]
    assert settings == [3, "delete"]
    assert list(table.session.path.parent.iterdir()) == [table.session.path]


def test_the_half_step_of_a_deleted_save_is_not_rolled_into_a_new_one(table):
    count_up(table, 3)
    table.run(*[LONG_NOTE] * 3)
    path = table.session.path
    with table.session.timeline.save.transaction():
        database = table.session.timeline.save._database
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE journal SET line = zeroblob(400000)")
        half_step = rollback_journal(path).read_bytes()
    table.session.close()
    path.unlink()
    rollback_journal(path).write_bytes(half_step)
    with closing(Session.open("evening", create=True)) as session:
        assert not session.state.people


def test_a_stick_with_no_hard_links_takes_a_save(monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.EPERM, "no links on FAT")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(os, "fsync", refuse)
    Session.open("stick.gm", create=True).close()
    assert [path.name for path in Path().iterdir()] == ["stick.gm"]


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.ENOSPC, "full")

    Path("out.md").write_text("old")
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(FileProblem, match="disk is full"):
        write_whole(Path("out.md"), b"new")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_a_path_with_odd_characters_holds_a_save():
    Path("Żółć #1 100%").mkdir()
    table = Table("Żółć #1 100%/пятница.gm")
    count_up(table, 1)
    table.session.close()
    assert counted(Path("Żółć #1 100%/пятница.gm")) == 1


def test_a_network_share_is_given_to_sqlite_as_a_path():
    assert with_no_host("file://server/share/a.gm") == "file:////server/share/a.gm"
    assert with_no_host("file:///C:/a.gm") == "file:///C:/a.gm"
