"""Where saves are kept on Windows, which is imitated by its folders."""

from pathlib import Path

import pytest

from gm_tool.storage import folders
from tests.cli.shell import run
from tests.storage.support import counted, posix_only

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local"


@pytest.fixture
def local(home, monkeypatch):
    """%LOCALAPPDATA%."""
    monkeypatch.delenv("GM_TOOL_SAVES")
    monkeypatch.setattr(folders, "IS_WINDOWS", True)
    monkeypatch.setattr(folders, "user_data_path", lambda app, appauthor: home / "Local" / app)
    return home / "Local"


def old_save(folder):
    save = folder / "gm-tool" / "saves" / "friday.gm"
    save.parent.mkdir(parents=True)
    run("play", str(save), stdin="add Anna 1")
    return save


def test_a_new_save_and_its_backups_stay_out_of_appdata(local):
    run("play", "friday", stdin="add Anna 1")
    saves = Path.home() / "Saved Games" / "gm-tool" / "saves"
    assert (counted(saves / "friday.gm"), len(list(saves.glob("backups/*.gm"))), local.exists()) == (1, 1, False)


@pytest.mark.parametrize("place", ["", STORE])
def test_a_save_in_an_earlier_place_is_found_and_so_are_its_backups(local, place):
    save = old_save(local / place)
    run("play", "friday", stdin="chips Anna +4")
    assert (counted(save), folders.list_saves()) == (5, [save])
    save.unlink()
    assert "gm-tool recover" in run("state", "friday").stderr
    assert run("recover", "friday").returncode == 0
    assert counted(folders.session_path("friday-recovered")) == 5


@posix_only
def test_a_save_that_the_store_shows_in_two_places_is_one(local):
    save = old_save(local / STORE)
    (local / "gm-tool" / "saves").mkdir(parents=True)
    (local / "gm-tool" / "saves" / save.name).symlink_to(save)
    assert (folders.session_path("friday"), folders.list_saves()) == (save, [save])
