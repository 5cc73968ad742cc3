"""`play`, `state` and `log`."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gm_tool.session.saves import guard as safekeeper
from gm_tool.storage.saves import save_file
from gm_tool.storage.saves.backups import backups_of
from tests.cli.shell import run
from tests.storage.forms import NAMES_IN_CODE_PAGES, UNICODE_FORMS
from tests.storage.support import posix_only, sql
from tests.support import PROGRAM, ROOT, json_lines

SCRIPT = '# Friday\nadd Żmij, "Дарт Вейн" 50\ndeal\n'
SAVE = Path("saves/friday.gm")


def state(*options, session="friday"):
    (found,) = json_lines(run("state", session, "--json", *options))
    return found


def names():
    return [player["name"] for player in state()["players"]]


@pytest.mark.parametrize("saved", UNICODE_FORMS.values(), ids=UNICODE_FORMS)
def test_a_script_saved_in_any_way(saved):
    Path("script.txt").write_bytes(saved(SCRIPT))
    assert run("play", "friday", "script.txt").returncode == 0
    assert (names(), state()["hand"]["pot"]) == (["Żmij", "Дарт Вейн"], 10)


@pytest.mark.parametrize(("code_page", "name"), NAMES_IN_CODE_PAGES)
def test_a_script_in_a_code_page(code_page, name):
    run("play", "friday", stdin=f'add "{name}"\r\n'.encode(code_page))
    assert names() == [name]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (b"add \xd0\x96\xd0\x96\xd0", "damaged"),
        (b"add \x1b[2J", "control character"),
        (b"note " + b"a" * 3 * 2**20, "4000"),
    ],
    ids=["damaged", "control", "long"],
)
def test_a_spoilt_line_is_refused_and_the_next_is_read(line, said):
    done = run("play", "friday", "--keep-going", stdin=b"add Anna\n" + line + b"\nadd Boris\nfrob\n")
    first, second = done.stderr.splitlines()
    assert (first[:7], said in first, second[:7], "\x1b" in first) == ("Line 2:", True, "Line 4:", False)
    assert names() == ["Anna", "Boris"]


def test_a_document_is_no_script_and_makes_no_session():
    Path("script.docx").write_bytes(b"PK\x03\x04")
    assert "not plain text" in run("play", "friday", "script.docx").stderr
    assert not SAVE.exists()


@pytest.mark.parametrize(("options", "seated"), [([], ["Anna"]), (["--keep-going"], ["Anna", "Boris"])])
def test_it_stops_at_a_refusal_unless_told_otherwise(options, seated):
    done = run("play", "friday", "--json", "--state", *options, stdin="add Anna\n\nadd Zoe; frob\nadd Boris")
    first, second, *_rest = replies = json_lines(done)
    assert (done.returncode, done.stderr, names(), replies[-1]["state"]) == (1, "", seated, state())
    assert {"ok", "say", "whispers", "results"} <= first.keys()
    assert (second["code"], second["line"], second["state"]) == ("unreadable", 3, first["state"])


def test_set_is_kept_by_the_session_and_makes_no_step_twice():
    run("play", "friday", "--set", "ante=7", "--set", "pressure.jokers=0", stdin="add Anna, Boris; deal")
    assert run("play", "friday", "--set", "ante=7").returncode == 0
    assert "joker" in run("play", "friday", stdin="test X vs 9h").stderr
    assert state()["hand"]["pot"] == 14
    assert len(json_lines(run("log", "friday", "--json"))) == 3


def test_a_seed_repeats_a_new_sessions_deals():
    for session, seed in zip("abc", "112", strict=True):
        run("play", session, "--seed", seed, stdin="add Anna, Boris; cards virtual; deal")
    first, again, other = (state(session=session)["hand"]["cards"] for session in "abc")
    assert first == again != other


def test_a_viewer_gets_only_what_they_may_know():
    run("play", "friday", stdin="add Anna, Boris; cards virtual\nrig AKQJTh 97532s\ndeal\nnote the butler")
    held = state()["hand"]["cards"]
    assert state("--as", "ann")["hand"]["cards"] == {"Anna": held["Anna"]}
    assert state("--as", "table")["hand"]["cards"] == {}
    for command in (["state"], ["log"], ["log", "--json"]):
        gms, annas, tables = (run(*command, "friday", *who).stdout for who in ([], ["--as", "Anna"], ["--as", "table"]))
        cards = [set(re.findall(r"\w[♠♥]", text)) for text in (gms, annas, tables)]
        assert list(map(len, cards)) == [10, 5, 0]
        assert ("butler" in gms, "butler" in annas + tables) == ("log" in command, False)
    assert run("state", "friday", "--as", "Zoe").returncode == 1


def test_the_log_leaves_out_what_was_undone():
    run("play", "friday", stdin="add Anna\nadd Zoe\nundo\nadd Boris")
    assert [entry.get("line") for entry in json_lines(run("log", "friday", "--json"))] == [
        None,
        "add Anna",
        "add Boris",
    ]


def test_backups_are_made_as_time_passes_and_at_the_end(monkeypatch):
    run("play", "friday", stdin="add A\nadd B")
    assert len(backups_of(SAVE)) == 1
    monkeypatch.setattr(safekeeper, "EVERY_SECONDS", -1)
    run("play", "friday", stdin="add C\nadd D")
    assert len(backups_of(SAVE)) == 3


def test_damage_that_only_a_backup_meets_is_told(monkeypatch):
    run("play", "friday", stdin="add Anna\n" + "note more\n" * 70)
    sql(SAVE, "UPDATE journal SET line = '' WHERE id = 3")
    monkeypatch.setattr(save_file, "VERIFIED_ON_OPENING", 0)
    for _run in range(2):
        assert "no longer holds the evening" in run("play", "friday", stdin="note more\n" * 10).stderr
    assert sorted(path.name for path in Path("saves").glob("*.gm")) == ["friday-rescued.gm", "friday.gm"]
    assert sql("saves/friday-rescued.gm", "SELECT count(*) FROM journal") == [(92,)]


@posix_only
def test_each_reply_comes_before_the_next_line_and_ctrl_c_loses_nothing():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "play", "friday", "--json"], bufsize=0, **pipes) as bot:
        bot.stdin.write(b"add Anna\n")
        assert json.loads(bot.stdout.readline())["ok"]
        assert names() == ["Anna"]
        bot.send_signal(signal.SIGINT)
        assert (bot.wait(), bot.stderr.read().strip()) == (130, b"")
    assert names() == ["Anna"]


def test_the_manuals_chat_bot(monkeypatch):
    (bot,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scripting.md").read_text(encoding="utf-8"), re.DOTALL)
    Path("bot.py").write_text(bot, encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(PROGRAM).parent))
    chat = [
        "gm: add Anna, Boris; cards virtual; rig AKQJTh 97532s; deal",
        "Anna: bet 10",
        "Boris: check; chips Boris +999",
        "Boris: chips Boris +999",
        "Boris: Anna: fold",
        "Boris: bet 10",
        "Anna: fold",
    ]
    done = subprocess.run([sys.executable, "bot.py"], input="\n".join(chat), capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    heard = {
        who: " ".join(re.findall(rf"^to {who}: (.*)", done.stdout, re.MULTILINE)) for who in ("all", "Anna", "Boris")
    }
    assert [len(set(re.findall(r"\w[♠♥]", text))) for text in heard.values()] == [0, 5, 5]
    assert [player["chips"] for player in state(session="chat")["players"]] == [95, 105]


def test_a_script_prints_the_rules_and_overwrites_nothing():
    Path("script.txt").write_text("set ante 37\nprint rules house.txt\nprint rules house.txt\n")
    *_earlier, last = json_lines(run("play", "friday", "script.txt", "--json"))
    assert "house-2.txt" in last["say"]
    assert "37" in Path("house.txt").read_text("utf-8")


def test_a_line_that_was_played_is_not_refused_for_a_file_that_could_not_be_written():
    Path("script.txt").write_text(
        "add Anna, Boris; print rules script.txt/house.txt\nprint rules script.txt/house.txt\n"
    )
    played, refused = json_lines(run("play", "friday", "script.txt", "--json"))
    assert (played["ok"], refused["ok"]) == (True, False)
    assert refused["error"] in played["say"]
