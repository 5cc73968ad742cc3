"""The manual's examples are run, and its links are followed."""

import re
import shlex
from contextlib import closing

import pytest

from gm_tool.cli.output import reply_lines
from gm_tool.session.session import Session
from tests.support import ROOT, gm_tool
from tools import commands_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(gm|console|yaml|csv)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def exchanges(block, prompt):
    """Each line to type, with the lines expected in its answer."""
    assert block.startswith(f"{prompt} "), block
    return [exchange.splitlines() for exchange in re.split(rf"^{re.escape(prompt)} ", block, flags=re.MULTILINE)[1:]]


def check(said, expected):
    said = " ".join(said.split())
    assert [line for line in expected if " ".join(line.split()) not in said] == [], said


def type_at_the_table(block):
    with closing(Session.open("friday", create=True, seed=1)) as session:
        for line, *expected in exchanges(block, ">"):
            check(" ".join(reply_lines(session.run(line))), expected)


def type_in_the_shell(block):
    for line, *expected in exchanges(block, "$"):
        program, *arguments = shlex.split(line, comments=True)
        assert program == "gm-tool"
        done = gm_tool(*arguments)
        assert done.returncode == 0 or expected, done.stderr
        check(done.stdout + done.stderr, expected)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_work(page, home):
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(rf"# (\S+\.{kind})\n", block):
            (home / named[1]).write_text(block, "utf-8")
        if kind == "gm":
            type_at_the_table(block)
        elif kind == "console":
            type_in_the_shell(block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]


def test_the_page_of_commands_is_current():
    assert commands_page.PAGE.read_text("utf-8") == commands_page.current_page(), "run: python -m tools.commands_page"
