import os
import subprocess
import sys
from pathlib import Path

from gm_tool.storage.safe_write import draft_of
from tests.storage.support import count_up, posix_only

DIE_IN_MID_BACKUP = """
import os, sys, pathlib
from gm_tool.storage.saves import backups, journal
journal.append = lambda *_: os.kill(os.getpid(), 9)
backups.back_up(pathlib.Path(sys.argv[1]), 99)
"""


@posix_only
def test_the_draft_of_a_killed_backup_goes_even_if_no_backup_is_due(table):
    count_up(table, 2)
    table.session.back_up()
    subprocess.run([sys.executable, "-c", DIE_IN_MID_BACKUP, table.session.path])
    assert len(list(Path().rglob(".*.part"))) == 1
    table.session.back_up()
    assert not list(Path().rglob(".*.part"))


def test_only_our_own_abandoned_drafts_go():
    old, foreign = Path(".0123456789ab.part"), Path(".film.part")
    for path in (old, foreign):
        path.touch()
        os.utime(path, (1e9, 1e9))
    with draft_of(Path("one")) as in_use:
        in_use.touch()
        with draft_of(Path("two")):
            assert set(Path().iterdir()) == {in_use, foreign}
