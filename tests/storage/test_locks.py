"""A save that a backup or sync program has open, which only Windows lets matter."""

import os
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from gm_tool.session.session import Session
from gm_tool.storage import locks as holding
from gm_tool.storage.saves.recovery import recover
from tests.storage.support import COUNT, count_up, counted
from tests.support import Table

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows' sharing modes")
SHARE_NOTHING, SHARE_READING = 0, 1


@pytest.fixture
def save(monkeypatch):
    monkeypatch.setattr(holding, "PATIENCE_SECONDS", 0.2)
    table = Table()
    count_up(table, 2)
    table.session.close()
    return Path("saves/evening.gm")


@contextmanager
def held(path, sharing, seconds=60):
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    is_over = threading.Event()
    holder = threading.Thread(target=lambda: (is_over.wait(seconds), _winapi.CloseHandle(handle)))
    holder.start()
    try:
        yield
    finally:
        is_over.set()
        holder.join()


@pytest.mark.parametrize("use", [Session, recover])
def test_it_is_not_called_damaged(save, use):
    with held(save, SHARE_NOTHING), pytest.raises(holding.HeldSave, match=r"Another program has .* open"):
        use(save)


def test_it_is_not_called_read_only_and_play_goes_on_once_it_is_let_go(save):
    with held(save, SHARE_READING):
        table = Table()
        assert "Another program has" in str(table.refused(COUNT))
    with closing(table.session):
        table.run(COUNT)
    assert counted(save) == 3


@pytest.mark.parametrize("sharing", [SHARE_NOTHING, SHARE_READING])
def test_a_short_hold_is_waited_out(save, sharing, monkeypatch):
    monkeypatch.setattr(holding, "PATIENCE_SECONDS", 30)
    with held(save, sharing, seconds=0.5):
        table = Table()
        with closing(table.session):
            table.run(COUNT)
    assert counted(save) == 3
