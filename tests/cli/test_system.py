"""What differs from one computer to the next."""

import sys
from pathlib import Path

import pytest

from tests.cli.shell import run
from tests.support import gm_tool

USAGE = {"en": "Usage:", "ru": "Вызов:", "pl": "Użycie:"}


@pytest.mark.parametrize(
    ("listed", "locale", "language"),
    [
        ("ru", "en_US.UTF-8", "ru"),
        ("de_DE:pl_PL:ru", "C.UTF-8", "pl"),
        ("en_GB:ru", "ru_RU.UTF-8", "en"),
        ("de", "pl_PL.UTF-8", "pl"),
        ("", "ru_RU@euro", "ru"),
        ("ru", "C", "en"),
    ],
)
def test_the_language_is_the_first_known_one_that_the_system_lists(listed, locale, language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", listed)
    monkeypatch.setenv("LC_ALL", locale)
    assert run("--help").stdout.startswith(USAGE[language])
    assert run("state", "--lang", "pl", "--help").stdout.startswith(USAGE["pl"])


def test_without_typst_only_a_pdf_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert run("play", "friday", stdin="add Anna, Boris").returncode == 0
    for command in ("sheet poker", "deck sabacc", "ledger friday"):
        refused = run(*command.split(), "-o", "out.pdf")
        assert (refused.returncode, "needs the library Typst" in refused.stderr) == (1, True)
    assert not Path("out.pdf").exists()
    assert run("sheet", "poker", "-o", "out.md").returncode == run("ledger", "friday", "-o", "out.csv").returncode == 0


def test_a_shell_gets_its_script_and_its_words_with_its_own_line_ends(monkeypatch):
    script = gm_tool("completion", "zsh").stdout
    for name, value in {"_GM_TOOL_COMPLETE": "bash_complete", "COMP_WORDS": "gm-tool s", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    words = gm_tool().stdout
    assert ("compdef" in script, "plain,state\n" in words, "\r" in script + words) == (True, True, False)
