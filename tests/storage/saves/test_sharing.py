"""Several programs and threads on one save."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem, Illegal
from gm_tool.session.saves.rescue import back_up_to
from gm_tool.session.session import Session
from gm_tool.storage.saves.database import Database
from gm_tool.storage.saves.save_file import copy_save
from tests.storage.support import COUNT, count_up, counted, opened
from tests.support import PROGRAM, Table

TRY_TO_WRITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"


@pytest.fixture
def second(table):
    second = Table()
    yield second
    second.session.close()


def test_a_step_is_decided_on_what_the_other_program_has_done(table, second):
    table.run("add Anna, Boris 10")
    second.run("pay Anna Boris 10")
    with pytest.raises(Illegal, match="Anna"):
        table.run("pay Anna Boris 10")
    table.run("undo")
    second.run("redo")
    assert table.session.poll()
    assert not table.session.poll()
    assert table.chips == second.chips == {"Anna": 0, "Boris": 20}


def test_a_step_that_is_overtaken_before_it_gets_the_lock_is_decided_again(table, second, monkeypatch):
    table.run("add Anna, Boris 10")
    save = table.session.timeline.save
    transaction = save.transaction

    def overtaken():
        second.run("pay Anna Boris 10")
        return transaction()

    monkeypatch.setattr(save, "transaction", overtaken)
    with pytest.raises(Illegal, match="Anna"):
        table.run("pay Anna Boris 10")
    assert table.chips == {"Anna": 0, "Boris": 20}


def test_writers_a_reader_and_backups_at_once(table):
    """The writers compete for Anna's chips, so a step on a stale state would overdraw her."""
    table.run("add Anna 200; add W0, W1, W2 0")
    writers = []
    for number in range(3):
        Path(f"{number}.txt").write_text(f"pay Anna W{number} 1\n" * 120)
        with Path(f"{number}.json").open("wb") as replies:
            command = [PROGRAM, "play", "evening", f"{number}.txt", "--json", "--keep-going"]
            writers.append(subprocess.Popen(command, stdout=replies))
    own_steps, left = 0, []
    while any(writer.poll() is None for writer in writers):
        table.run("note still here")
        own_steps += 1
        with opened(back_up_to(table.session, Path("copy.gm"))) as copy:
            assert sum(person.chips for person in copy.state.people) == 200
            left.append(copy.state.people[0].chips)
    assert left == sorted(left, reverse=True)
    table.restart()
    for number in range(3):
        replies = list(map(json.loads, Path(f"{number}.json").read_bytes().splitlines()))
        assert {reply.get("code") for reply in replies} <= {None, "illegal"}
        assert table.chips[f"W{number}"] == sum(reply["ok"] for reply in replies)
    assert table.chips["Anna"] == 0
    assert table.session.timeline.last.id == 2 + 200 + own_steps


def test_programs_that_start_a_session_together_share_one():
    def join(name):
        with closing(Session.open("race", create=True)) as session:
            session.run(f"add {name}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(join, "ABCD"))
    with closing(Session.open("race")) as session:
        assert sorted(person.name for person in session.state.people) == list("ABCD")


def test_a_backup_from_another_thread_does_not_drop_the_writers_lock(table):
    count_up(table, 2)
    with table.session.timeline.save.transaction(), ThreadPoolExecutor() as pool:
        pool.submit(table.session.back_up).result()
        pool.submit(copy_save, table.session.path, Path("copy.gm")).result()
        intruder = subprocess.run([sys.executable, "-c", TRY_TO_WRITE, table.session.path], capture_output=True)
    assert b"database is locked" in intruder.stderr
    assert counted(Path("copy.gm")) == 2


def test_a_program_that_keeps_the_lock_gets_the_step_refused_and_freezes_no_reader(table, second, monkeypatch):
    count_up(table, 1)
    second.session.timeline.save._database.execute("BEGIN EXCLUSIVE")
    assert not table.session.poll()
    monkeypatch.setattr(Database, "patience", 0.05)
    table.session.timeline.save._database.patience = 0.05
    assert "Another program is holding" in str(table.refused(COUNT))
    second.session.timeline.save._database.rollback()
    table.run(COUNT)
    assert table.chips["Anna"] == 2


def test_a_reader_writes_nothing(table):
    count_up(table, 70)
    before = table.session.path.read_bytes()
    with opened(table.session.path) as reader, pytest.raises(FileProblem):
        reader.run(COUNT)
    assert table.session.path.read_bytes() == before
