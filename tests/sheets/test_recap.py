"""The recap, the standings and character cards, as the command line writes them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gm_tool.cli.group import gm_tool
from gm_tool.session.preferences import remember
from tests.sheets.pages import pages_of, says

MARKUP = "#panic() *B* <b> $x$"


def run(*arguments):
    return CliRunner().invoke(gm_tool, arguments, catch_exceptions=False)


@pytest.fixture
def larp(table):
    table.run("add Anna, Boris; cards virtual; rig Ah Kh; detail Anna faction smugglers; note Boris is the spy")
    table.run(f'give Boris "{MARKUP}" worth 20', "deal; fold", "match 1 hand for 2 wishes; deal; win Anna")
    table.run('claim Boris Anna "sing"; settle Boris Anna wish "sing"', f'lost Boris to Anna "{MARKUP}"')
    table.run("scene Chase: Anna, Boris; next; next; scene end")
    return table


def test_the_recap_tells_results_and_no_secret(larp):
    told = json.loads(run("recap", "evening", "--json").output)["say"]
    for sentence in (
        "Anna and Boris sat down to play, and got through 2 hands of Five-card draw.",
        "Anna won a match of 1 hand with a score of 105, ahead of Boris. It cost the loser 2 wishes.",
        "The evening went well for Anna (5 chips).",
        'Anna and Boris met in the scene "Chase", which ran for 2 rounds.',
        'Boris came to owe Anna 2 wishes. Anna called in a wish: "sing". Boris made good the wish "sing".',
        "Boris owes Anna 1 wish.",
    ):
        assert sentence in told
    assert not any(secret in told for secret in ("spy", "smugglers", "♥"))
    assert "Boris is the spy" in run("recap", "evening", "--notes").output


def test_users_text_stays_text_in_every_format(larp):
    for file in ("story.pdf", "story.md", "story.txt"):
        assert run("recap", "evening", "-o", file).exit_code == 0
    assert says(pages_of("story.pdf"), MARKUP)
    assert r"\#panic() \*B\* \<b\> \$x\$" in Path("story.md").read_text("utf-8")
    assert MARKUP in Path("story.txt").read_text("utf-8")


def test_an_evening_with_nothing_to_tell(table):
    assert "Nobody has played yet." in run("recap", "evening").output
    assert run("ledger", "evening", "--standings").exit_code == 1
    assert run("recap", "evening", "-o", "story.csv").exit_code == 1


def test_the_standings_are_printed_alone(larp):
    run("ledger", "evening", "--standings", "-o", "standings.pdf")
    assert says(pages_of("standings.pdf"), "Anna 105, Boris 95")
    assert not says(pages_of("standings.pdf"), "sing")


def test_cards_carry_things_and_details_only_if_asked(larp):
    run("sheet", "--cast", "--session", "evening", "-o", "plain.pdf")
    run("sheet", "--cast", "--details", "--session", "evening", "-o", "full.pdf")
    assert says(pages_of("plain.pdf"), f"{MARKUP} (worth 20)")
    assert not says(pages_of("plain.pdf"), "smugglers")
    assert says(pages_of("full.pdf"), "faction: smugglers")


@pytest.mark.parametrize(
    ("arguments", "file", "word"),
    [
        (("recap", "evening"), "a.md", "История вечера"),
        (("recap", "evening", "--lang", "en"), "a.md", "The story"),
        (("ledger", "evening", "--slips"), "a.txt", "Вы должны"),
        (("ledger", "evening"), "a.md", "Раздача 1"),
        (("sheet", "poker"), "a.md", "покер"),
        (("ledger", "evening"), "a.csv", "Bought in"),
    ],
)
def test_a_file_for_people_is_in_the_screens_language(larp, arguments, file, word):
    remember(language="ru")
    assert run(*arguments, "-o", file).output.startswith("Written")
    assert word in Path(file).read_text("utf-8")
