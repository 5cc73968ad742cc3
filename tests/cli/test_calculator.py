"""`judge` and `test`, and what all subcommands share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from gm_tool import __version__
from gm_tool.cli.subcommands import SUBCOMMANDS
from gm_tool.session.commands.calculator import PocketCalculator
from tests.cli.shell import run
from tests.storage.forms import UNICODE_FORMS
from tests.support import PROGRAM, gm_tool, json_lines

TEST = ["K94h", "+12", "vs", "Q7s", "+20", "need", "2"]


def results(done):
    return [reply["results"][0] for reply in json_lines(done)]


def test_test_is_short_for_judge_pressure():
    done = gm_tool("test", *TEST)
    assert (done.returncode, done.stderr, "Szach" in done.stdout) == (0, "", True)
    assert run("judge", "pressure", *TEST).stdout.splitlines() == done.stdout.splitlines()


def test_a_negative_card_is_no_option_and_options_go_anywhere():
    (result,) = results(run("judge", "sabacc", "roll", "-5", "circle", "-7s", "--json", "vs", "-3t", "-2c"))
    assert [hand["total"] for hand in result["hands"]] == [-7, -5]
    assert (result["kind"], result["winners"]) == ("judgement", ["2"])


def test_set_changes_the_rules():
    hands = ["judge", "poker", "AJ972h vs KKK22", "--json"]
    assert results(run(*hands))[0]["winners"] == ["2"]
    assert results(run(*hands, "--set", "flush_beats_full_house=yes"))[0]["winners"] == ["1"]
    (result,) = results(run("test", "Ah vs none", "--set=pressure.values.A=1", "--json"))
    assert result["active"]["total"] == 1


def test_a_seed_repeats_the_cards():
    first, again, other = (run("test", "auto vs auto", "--seed", seed).stdout for seed in "112")
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["judge", "poker", "Zz vs JJ972"], "unreadable"),
        (["judge", "pokr", "JJ753 vs JJ972"], "file"),
        (["test", "9h vs 25"], "ambiguous"),
        (["test", "9h vs 7s", "--set", "jokers=9"], "illegal"),
        (["test", "9h " * 2000], "limit"),
        (["state", "nobody"], "file"),
        (["log", "nobody"], "file"),
        (["backup", "nobody", "copy.gm"], "file"),
        (["recover", "nobody"], "file"),
        (["presets", "gone.yaml"], "file"),
        (["play", "friday", "gone.txt"], "file"),
    ],
)
def test_a_refusal_is_status_1_and_json_or_standard_error(arguments, code):
    plain, as_json = run(*arguments), run(*arguments, "--json")
    assert (plain.returncode, plain.stdout, as_json.returncode, as_json.stderr) == (1, "", 1, "")
    assert json_lines(as_json) == [{"ok": False, "error": plain.stderr.strip(), "code": code}]
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["jugde"],
        ["judge"],
        ["judge", "poker", "--jsno"],
        ["test", "--set", "ante"],
        ["test", "--seed", "x"],
        ["test", "--lang", "xx"],
        ["state", "a", "\x1b[2J"],
        ["completion", "cmd"],
        ["--lang", "xx"],
        ["state", "a", "--json=1"],
    ],
)
def test_a_wrong_call_is_status_2(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout, "Usage" in done.stderr, "\x1b" in done.stderr) == (2, "", True, False)


def test_each_line_is_answered_and_a_refused_one_is_numbered():
    lines = "JJ753 vs JJ972\n\n# a comment\nnonsense\nAAKK2 vs JJ972\n"
    done = run("judge", "poker", "--json", stdin=lines)
    assert (done.returncode, [reply["ok"] for reply in json_lines(done)]) == (1, [True, False, True])
    assert run("judge", "poker", stdin=lines).stderr.startswith("Line 4: ")


@pytest.mark.parametrize("saved", UNICODE_FORMS.values(), ids=UNICODE_FORMS)
def test_lines_saved_in_any_way(saved):
    done = run("judge", "poker", "--json", stdin=saved("Żmij: J♦J♥7♣5♠3♦ vs Ёж: J♣J♠9♣7♠2♦\nŻmij: AAKK2 vs JJ972\n"))
    assert [result["winners"] for result in results(done)] == [["Ёж"], ["Żmij"]]


def test_a_bug_in_one_line_does_not_stop_the_next(monkeypatch):
    answer = PocketCalculator.run
    monkeypatch.setattr(PocketCalculator, "run", lambda self, line: 1 / 0 if line == "bug" else answer(self, line))
    first, second = json_lines(run("test", "--json", stdin="bug\n9h vs 7s\n"))
    assert ("gm-tool-errors.log" in first["error"], second["ok"]) == (True, True)


def test_output_is_utf_8_whatever_the_system_says():
    done = gm_tool("test", "Ёж: K♥ vs none", env={**os.environ, "PYTHONIOENCODING": "cp1252", "LC_ALL": "C"})
    assert "Ёж: K♥" in done.stdout


def test_a_closed_pipe_ends_it_quietly():
    Path("hands.txt").write_text("JJ753 vs JJ972\n" * 5000)
    with (
        Path("hands.txt").open("rb") as hands,
        subprocess.Popen(
            [PROGRAM, "judge", "poker"], stdin=hands, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as it,
    ):
        it.stdout.readline()
        it.stdout.close()
        assert (it.stderr.read(), it.wait()) == (b"", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_output_to_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([PROGRAM, "test", *TEST], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "disk is full" in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_a_pressure_test_loads_nothing_that_it_does_not_need():
    program = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import gm_tool.__main__"
    done = subprocess.run([sys.executable, "-c", program, "test", *TEST], capture_output=True, encoding="utf-8")
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "gm_tool.games.pressure" in loaded
    assert not loaded & {
        "textual",
        "rich",
        "typst",
        "sqlite3",
        "yaml",
        "gm_tool.games.poker",
        "gm_tool.session.session",
    }


def test_help_and_version():
    listed = run("--help").stdout
    for name in SUBCOMMANDS:
        assert f"  {name} " in listed
        assert f"Usage: gm-tool {name}" in run(name, "--help").stdout
    assert __version__ in run("--version").stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_a_completion_script(shell):
    assert f"_GM_TOOL_COMPLETE={shell}_complete" in run("completion", shell).stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ju", ["judge"]), ("judge sab", ["sabacc", "sabacc-chips", "sabacc-classic"]), ("log f", ["friday"])],
)
def test_completion_offers_subcommands_presets_and_sessions(monkeypatch, typed, offered):
    run("play", "friday")
    monkeypatch.setenv("_GM_TOOL_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"gm-tool {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert [line.partition(",")[2] for line in run().stdout.split()] == offered
