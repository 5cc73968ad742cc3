"""What the GM sees of a save that is lost."""

import os
from contextlib import closing
from pathlib import Path

from gm_tool.session.preferences import Preferences
from gm_tool.tui.app import GmApp
from tests.cli.shell import run
from tests.storage.support import counted
from tests.tui.driver import driving, on_screen, screen

SAVE = Path("saves/friday.gm")


def play_and_delete():
    assert run("play", "friday", stdin="add Anna, Boris 7").returncode == 0
    SAVE.unlink()


@on_screen
async def test_an_emptied_save_is_shown_at_risk_and_quitting_writes_the_evening_out():
    async with screen("add Anna 7") as driver:
        await driver.sees("saved ✓")
        os.truncate(SAVE, 0)
        await driver.sees("SAVE AT RISK")
        await driver.press("ctrl+q")
    assert "friday-rescued.gm" in driver.app.last_words[0]
    assert counted(Path("saves/friday-rescued.gm")) == 7


@on_screen
async def test_opening_a_deleted_save_offers_its_backup_before_anything_is_made():
    play_and_delete()
    with closing(GmApp(Preferences())) as app:
        app.begin_with("friday", ())
        async with driving(app) as driver:
            await driver.sees("Restore it from its backup", "Start a new session")
            assert not SAVE.exists()
            await driver.press("enter")
            await driver.sees("Later steps may be lost", "saved ✓")
    assert counted(SAVE) == 7


def test_a_script_starts_anew_and_is_told_how_to_get_the_old_evening_back():
    play_and_delete()
    done = run("play", "friday")
    assert (done.returncode, "gm-tool recover friday" in done.stderr) == (0, True)
    assert "Nothing seems" not in run("recover", "friday").stdout
    assert counted(Path("saves/friday-recovered.gm")) == 7
