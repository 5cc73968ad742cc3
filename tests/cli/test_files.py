"""`sessions`, `presets`, `backup` and `recover`, and where sessions are sought."""

import os
from pathlib import Path

import pytest

from gm_tool.storage import folders
from tests.cli.shell import run
from tests.storage.support import counted, overwrite
from tests.support import json_lines


@pytest.fixture
def data_saves(monkeypatch, tmp_path):
    """The user's own folder of saves, with no `GM_TOOL_SAVES` set."""
    monkeypatch.delenv("GM_TOOL_SAVES")
    monkeypatch.setattr(folders, "data_folder", lambda: tmp_path / "data")
    return tmp_path / "data" / "saves"


def test_a_session_is_made_in_saves_if_that_exists_and_sought_in_both(data_saves):
    run("play", "old", stdin="add Anna 1")
    Path("saves").mkdir()
    run("play", "new", stdin="add Anna 2")
    run("play", "OLD", stdin="chips Anna +4")
    assert (counted(data_saves / "old.gm"), counted(Path("saves/new.gm"))) == (5, 2)
    assert {entry["name"] for entry in json_lines(run("sessions", "--json"))} == {"old", "new"}


def test_a_name_found_twice_is_refused(data_saves):
    run("play", "friday")
    Path("saves").mkdir()
    run("play", "saves/friday.gm")
    (reply,) = json_lines(run("play", "friday", "--json", stdin="add Anna"))
    assert (reply["code"], str(data_saves) in reply["error"]) == ("ambiguous", True)


def test_the_variable_hides_the_other_folders(data_saves, monkeypatch):
    run("play", "friday")
    monkeypatch.setenv("GM_TOOL_SAVES", "deep/down")
    assert run("state", "friday").returncode == 1
    run("play", "friday")
    assert Path("deep/down/friday.gm").is_file()


@pytest.mark.skipif(os.name != "posix", reason="Windows does not let it be deleted")
def test_a_current_folder_that_is_gone_is_a_plain_refusal(monkeypatch, tmp_path):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    (reply,) = json_lines(run("play", "here.gm", "--json"))
    assert (reply["code"], "no such file or folder" in reply["error"]) == ("file", True)


def test_sessions_are_listed_latest_first_with_the_broken_ones():
    assert (run("sessions", "--json").stdout, "no sessions" in run("sessions").stdout) == ("", True)
    run("play", "friday", stdin="add Anna, Boris; game sabacc")
    Path("saves/broken.gm").write_text("oops")
    os.utime("saves/broken.gm", (0, 0))
    friday, broken = json_lines(run("sessions", "--json"))
    assert [friday[key] for key in ("name", "ok", "game", "players", "hands")] == [
        *("friday", True, "sabacc"),
        ["Anna", "Boris"],
        0,
    ]
    assert (broken["name"], broken["ok"], broken["code"]) == ("broken", False, "file")
    assert "Anna, Boris" in run("sessions").stdout
    assert "Did you mean friday?" in run("state", "fridya").stderr


def test_a_broken_preset_hides_neither_itself_nor_the_others():
    Path("presets/folder.yaml").mkdir(parents=True)
    Path("presets/bad.yaml").write_text("extends: poker\nante: x\ndeck: 1")
    Path("presets/bar.yml").write_text("extends: poker\ntitle: The Bar")
    listed = {entry["name"]: entry for entry in json_lines(run("presets", "--json"))}
    assert [name for name, entry in listed.items() if not entry["ok"]] == ["bad", "folder"]
    assert listed.keys() >= {"poker", "poker-32", "poker-36", "poker-54", "sabacc", "sabacc-chips", "pressure"}
    assert (listed["bar"]["title"], "line 3" in listed["bad"]["error"]) == ("The Bar", True)
    assert [line.split()[0] for line in run("presets").stdout.splitlines()] == list(listed)


def test_each_file_is_checked_and_its_printed_rules_are_a_preset():
    Path("bar.yaml").write_text("extends: pressure\ntitle: no\nnotes: 'a: b'\nsleeves: {Żmij: {power: 1}}", "utf-8")
    Path("flat.yaml").write_text(run("presets", "bar.yaml").stdout, "utf-8")
    done = run("presets", "bar.yaml", "gone.yaml", "flat.yaml", "--json", "--set", "jokers=1")
    bar, gone, flat = json_lines(done)
    assert (done.returncode, gone["ok"], bar["rules"]["title"], bar["rules"]["jokers"]) == (1, False, "no", 1)
    assert flat["rules"] == bar["rules"]


def test_backup_and_recover():
    run("play", "friday", stdin="add Anna 7")
    (reply,) = json_lines(run("backup", "friday", "copy.gm", "--json"))
    assert counted(Path(reply["path"])) == 7
    assert "no such file or folder" in run("backup", "friday", "nowhere/copy.gm").stderr
    overwrite(Path("saves/friday.gm"), 0, bytes(100))
    for command in (["play", "friday"], ["state", "friday"], ["backup", "friday", "copy.gm"]):
        assert "gm-tool recover" in run(*command).stderr
    assert "friday-recovered.gm" in run("recover", "friday").stdout
    assert json_lines(run("recover", "friday", "-o", "mended.gm", "--json"))[0]["path"] == "mended.gm"
    assert counted(Path("saves/friday-recovered.gm")) == counted(Path("mended.gm")) == counted(Path("copy.gm")) == 7


@pytest.mark.skipif(os.name != "posix", reason="other systems allow no such names")
def test_control_characters_in_a_files_name_never_reach_the_terminal():
    Path("presets").mkdir()
    Path("presets/a\x1b[2J\x9b.yaml").write_text("extends: poker")
    run("play", "friday")
    outputs = [run("backup", "friday", "saves/b\x1b[2J\x9b.gm"), run("presets", "a\x1b[2J\x9b")]
    outputs += [run(command, *option) for command in ("sessions", "presets") for option in ([], ["--json"])]
    for done in outputs:
        assert (done.returncode, "[2J" in done.stdout or "[2j" in done.stdout) == (0, True)
        assert not {"\x1b", "\x9b"} & set(done.stdout)
