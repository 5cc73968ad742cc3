"""`run.py`, with pip's answers played back so that no network is needed."""

import ast
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import textual

import run
from tests.storage.support import posix_only
from tests.support import ROOT

NO_NETWORK = "WARNING: Retrying after connection broken by 'NewConnectionError(...)'\n"
NO_WHEEL = "ERROR: No matching distribution found for {}<1,>=0.1\n"


@pytest.fixture
def pip(home, monkeypatch):
    """What pip is asked to install, and its complaint about each library that it cannot."""
    asked, complaints = [], {}

    def install(*arguments):
        asked.append(arguments)
        return "".join(said for name, said in complaints.items() if any(each.startswith(name) for each in arguments))

    programs = home / ".venv" / run.PROGRAMS.name
    for name, value in {"HOME": programs.parent, "PYTHON": str(programs / "python"), "install": install}.items():
        monkeypatch.setattr(run, name, value)
    return asked, complaints


@pytest.fixture
def sound_environment(pip, monkeypatch):
    run.HOME.mkdir()
    monkeypatch.setattr(run, "is_fit", lambda *_arguments: True)


def test_it_is_written_for_python_3_8():
    tree = ast.parse((ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 8))
    assert ast.unparse(tree.body[1]) == "from __future__ import annotations"


@posix_only
def test_an_old_python_finds_a_newer_one_or_says_where_to_get_it(pip, home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    monkeypatch.setattr(run, "MAC_FOLDERS", ())
    (home / "python3.99").symlink_to("removed")
    with pytest.raises(SystemExit, match=r"(?s)3\.11 or later.*python\.org"):
        run.newer_python()
    (home / "python3.12").symlink_to(sys.executable)
    assert run.newer_python() == [str(home / "python3.12")]


def test_an_environment_whose_python_is_gone_is_made_anew(pip, monkeypatch):
    venv.create(run.HOME)
    made = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_options: made.append(command[1:4]))
    with monkeypatch.context() as patch:
        patch.setattr(run, "is_fit", lambda *_arguments: True)
        run.set_up()
        run.set_up()
    assert (made, len(pip[0])) == ([], 3)
    shutil.rmtree(run.HOME / run.PROGRAMS.name)
    run.set_up()
    assert (made, len(pip[0])) == ([["-m", "venv", "--clear"]], 6)


@pytest.mark.usefixtures("sound_environment")
def test_it_does_without_typst_and_does_not_ask_again(pip, capsys):
    asked, complaints = pip
    complaints["typst"] = NO_WHEEL.format("typst")
    run.set_up()
    assert "Everything will work but writing PDFs" in capsys.readouterr().err
    asked.clear()
    run.set_up()
    assert asked == []


@pytest.mark.usefixtures("sound_environment")
@pytest.mark.parametrize(
    ("library", "complaint", "said"),
    [
        ("typst", NO_NETWORK + NO_WHEEL, "Check the network"),
        ("msgspec", NO_NETWORK + NO_WHEEL, "Check the network"),
        ("msgspec", NO_WHEEL, "no ready-made msgspec"),
        ("msgspec", "ERROR: Failed building wheel for {}", "no ready-made msgspec"),
        ("msgspec", "No space left on device", "pip says why"),
    ],
)
def test_a_failure_is_put_down_to_its_own_cause(pip, library, complaint, said):
    pip[1][library] = complaint.format(library)
    with pytest.raises(SystemExit, match=said) as failure:
        run.set_up()
    assert ("network" in str(failure.value)) == ("network" in said)
    assert not list(run.HOME.iterdir())


def test_the_app_starts_with_no_launcher_and_no_pth_file(pip, home, monkeypatch):
    """The environment has the libraries and nothing of gm-tool, as when its .pth file is hidden."""
    venv.create(run.HOME)
    (libraries,) = run.HOME.rglob("site-packages")
    (libraries / "libraries.pth").write_text(str(Path(textual.__file__).parents[1]))
    monkeypatch.setattr(run, "make_environment", lambda: None)
    monkeypatch.setenv("PYTHONPATH", "")
    run.set_up()
    pip[0].clear()
    (home / "click.py").write_text("raise SystemExit('This folder was searched.')")
    monkeypatch.setattr(run, "hand_over", lambda command: subprocess.run(command, capture_output=True))
    done = run.main(["judge", "poker", "AAKK2 vs JJ972"])
    assert (done.returncode, done.stderr, pip[0]) == (0, b"", [])
    assert done.args[0] == run.PYTHON
