"""Damaged, foreign and newer files, and what `recover` makes of them."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import FileProblem
from gm_tool.session.saves.rescue import recover_session
from gm_tool.session.saves.summary import summaries
from gm_tool.session.session import Session
from gm_tool.storage.saves import journal
from gm_tool.storage.saves.errors import DamagedSave
from gm_tool.storage.saves.journal import PAGE_BYTES
from gm_tool.storage.saves.recovery import recover
from tests.storage.support import COUNT, contents, count_up, counted, opened, overwrite, sql
from tests.support import Table

STEPS, BACKED_UP = 150, 100
SECRET_PAGE, JOURNAL_ROOT, SNAPSHOTS_ROOT = 2, 3, 4


@pytest.fixture(scope="module")
def made():
    return {}


@pytest.fixture
def save(made):
    """An evening with one backup. It is played once, and copied for each test."""
    if not made:
        table = Table()
        count_up(table, BACKED_UP)
        table.session.back_up()
        count_up(table, STEPS - BACKED_UP)
        table.session.close()
        made.update(contents(Path("saves")))
    for path, data in made.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return Path("saves/evening.gm")


def wipe_page(path, page):
    overwrite(path, (page - 1) * PAGE_BYTES, bytes(PAGE_BYTES))


def place_of_step(path, step):
    """Of its row's last copy in the file."""
    (checksum,) = sql(path, "SELECT checksum FROM journal WHERE id = ?", step + 2)[0]
    return path.read_bytes().rindex(checksum.to_bytes(4)) - 10


def cut_at(path, size):
    path.write_bytes(path.read_bytes()[:size])


DAMAGE = {
    "emptied": (lambda path: cut_at(path, 0), BACKED_UP),
    "cut in the header": (lambda path: cut_at(path, 50), BACKED_UP),
    "cut before the backup": (lambda path: cut_at(path, 5 * PAGE_BYTES + 100), BACKED_UP),
    "all noise": (lambda path: path.write_bytes(random.Random(1).randbytes(50_000)), BACKED_UP),
    "start overwritten": (lambda path: overwrite(path, 0, b"x" * 16), STEPS),
    "first page": (lambda path: wipe_page(path, 1), STEPS),
    "secret": (lambda path: wipe_page(path, SECRET_PAGE), STEPS),
    "journal's root": (lambda path: wipe_page(path, JOURNAL_ROOT), STEPS),
    "an early page": (lambda path: wipe_page(path, place_of_step(path, 20) // PAGE_BYTES + 1), STEPS),
    "a byte in an early step": (lambda path: overwrite(path, place_of_step(path, 20), b"\xff"), STEPS),
    "a byte in a late step": (lambda path: overwrite(path, place_of_step(path, 140), b"7"), 139),
    "a byte in the last step": (lambda path: overwrite(path, place_of_step(path, STEPS), b"7"), STEPS - 1),
    "an edited amount": (
        lambda path: sql(path, "UPDATE journal SET events = replace(events, 1, 9) WHERE id = 9"),
        STEPS,
    ),
    "a deleted row": (lambda path: sql(path, "DELETE FROM journal WHERE id = 130"), 127),
    "a dropped table": (lambda path: sql(path, "DROP TABLE session"), STEPS),
}


@pytest.mark.parametrize(("spoil", "steps_left"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_named_left_untouched_and_recovered_from(save, spoil, steps_left):
    with opened(save) as sound:
        secret = sound.timeline.save.secret
    spoil(save)
    before = contents(save.parent)
    with pytest.raises(DamagedSave, match=r"damaged.*gm-tool recover"):
        Session.open("evening", create=True)
    path, said = recover_session(save)
    assert contents(save.parent).items() > before.items()
    assert (path.name, counted(path)) == ("evening-recovered.gm", steps_left)
    assert steps_left == STEPS or "may be lost" in said
    recovered = Table("evening-recovered")
    assert recovered.session.timeline.save.secret == secret
    recovered.run("undo", "redo", COUNT)
    recovered.session.close()


def test_random_damage_never_gives_a_wrong_evening(save):
    sound, chance = save.read_bytes(), random.Random(2)
    for _trial in range(60):
        save.write_bytes(sound)
        overwrite(save, chance.randrange(len(sound)), chance.randbytes(chance.choice((1, 8, 512))))
        try:
            assert counted(save) == STEPS
        except FileProblem:
            recovered = recover(save)
            assert counted(recovered.path) >= (STEPS if recovered.is_whole else BACKED_UP)
            recovered.path.unlink()


def test_with_no_backup_the_steps_before_the_damage_are_recovered(save):
    next((save.parent / "backups").iterdir()).unlink()
    overwrite(save, place_of_step(save, 60), b"7")
    recovered = recover(save)
    assert (counted(recovered.path), recovered.is_whole) == (59, False)
    cut_at(save, 0)
    with pytest.raises(FileProblem, match="Nothing can be recovered"):
        recover(save)


def test_a_whole_recovery_says_so_and_never_replaces_a_file(save):
    wipe_page(save, 1)
    assert "Nothing seems to be missing" in recover_session(save)[1]
    assert recover(save).path.name == "evening-recovered2.gm"
    with pytest.raises(FileProblem, match="exists already"):
        recover(save, save)


def test_a_deleted_save_comes_back_from_its_backup(save):
    save.unlink()
    with pytest.raises(FileProblem, match="It has backups"):
        Session.open("evening")
    assert counted(recover(save).path) == BACKED_UP


def test_the_backup_of_another_evening_is_not_mixed_in(save):
    save.unlink()
    other = Table(seed=2)
    count_up(other, 5)
    other.session.close()
    overwrite(save, place_of_step(save, 4), b"7")
    assert counted(recover(save).path) == 3


def foreign_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


def newer_save(path):
    Session.open(str(path), create=True).close()
    sql(path, f"PRAGMA user_version = {journal.FORMAT_VERSION + 1}")


def save_with_an_unknown_event(path):
    with closing(Session.open(str(path), create=True)) as session, session.timeline.save.transaction():
        session.timeline.save.append(journal.Entry(2, "step", 2, None, 1, 1, 0, "warp", '[{"type":"warped"}]'))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: path.write_text("Dear diary\n" * 900), "not a gm-tool save"),
        (foreign_database, "not a gm-tool save"),
        (newer_save, "newer gm-tool"),
        (save_with_an_unknown_event, "newer gm-tool"),
    ],
)
def test_a_file_that_is_not_ours_to_read_is_refused_untouched(make, said):
    make(path := Path("other.gm"))
    before = contents(Path()), path.stat().st_mtime_ns
    with pytest.raises(FileProblem, match=said):
        Session.open("other.gm", create=True)
    assert (contents(Path()), path.stat().st_mtime_ns) == before


def test_a_newer_save_is_not_recovered_into_an_older_format():
    newer_save(Path("new.gm"))
    with pytest.raises(FileProblem, match="newer gm-tool"):
        recover(Path("new.gm"))


def test_a_damaged_session_hides_no_other(save):
    Table("other").session.close()
    wipe_page(save, JOURNAL_ROOT)
    Path("saves/._other.gm").write_bytes(b"what macOS leaves")
    assert {summary.name: summary.ok for summary in summaries()} == {"evening": False, "other": True}


SNAPSHOT_DAMAGE = {
    "noise": lambda path: sql(path, "UPDATE snapshots SET state = randomblob(300)"),
    "edited": lambda path: sql(path, "UPDATE snapshots SET state = CAST(replace(state, 'Anna', 'Zena') AS BLOB)"),
    "moved": lambda path: sql(path, "UPDATE snapshots SET step = step - 32"),
    "deleted": lambda path: sql(path, "DELETE FROM snapshots"),
    "dropped": lambda path: sql(path, "DROP TABLE snapshots"),
    "page": lambda path: wipe_page(path, SNAPSHOTS_ROOT),
}


@pytest.mark.parametrize("spoil", SNAPSHOT_DAMAGE.values(), ids=SNAPSHOT_DAMAGE)
def test_a_damaged_snapshot_is_rebuilt(save, spoil, monkeypatch):
    with opened(save) as sound:
        state = sound.state
    spoil(save)
    with closing(Session(save)) as session:
        assert session.state == state
    rows_read = []
    read_entry = journal.read_entry
    monkeypatch.setattr(journal, "read_entry", lambda *both: rows_read.append(both) or read_entry(*both))
    with opened(save) as session:
        assert session.state == state
    assert len(rows_read) < STEPS / 2


def test_undo_and_redo_cross_snapshots_and_restarts(save):
    table = Table()
    for left in reversed(range(STEPS)):
        table.run("undo")
        if left % 37 == 0:
            table.restart()
        assert table.chips["Anna"] == left
    table.run(*["redo"] * 70, "chips Anna +1000", *[COUNT] * 70)
    table.session.close()
    assert counted(save) == 1140
