"""What an evening of scenes leaves on paper."""

import pytest

from gm_tool.core.language.catalog import use_language
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.state import GM
from gm_tool.session.ledger.ledger import build_ledger
from gm_tool.session.views.builder import view_of
from gm_tool.sheets.cast_cards import cast_document, cast_markdown, cast_of, cast_text
from gm_tool.sheets.export import sheet_contents
from gm_tool.sheets.rule_sheet import sheet_document
from tests.sheets.pages import pages_of, preset, says

FIGHT = (
    "game pressure-fight",
    "add Anna; stat Anna strength 6 agility 4 life 8",
    "extra Orc strength 5 agility 5 life 5",
    "scene Ambush with Anna, Orc",
    "act Anna attack Orc; lay K9h; lay 82s",
    "next; next; condition Anna dazed -3 for 2",
    "test Anna: 9h +12 vs +hard about the wall",
    "scene end",
    "test 9h vs 2s",
)


def history(table):
    return build_ledger("evening", table.session.timeline.history()).history


def said(chapter):
    return " ".join(line for _at, line in chapter.lines)


def test_a_scene_has_its_tests_with_what_they_were_about_and_changed(table):
    table.run(*FIGHT)
    scene, blow, climb, later = history(table)
    assert (scene.title, scene.outcome) == ("Scene: Ambush", "2 rounds: Anna, Orc.")
    assert "dazed -3" in said(scene)
    assert "ends after 2 rounds" in said(scene)
    assert (blow.title, blow.scene) == ("Round 1: Anna – Orc, attack", "Ambush")
    assert blow.outcome == "Anna — Checkmate (Szach Mat): 3 successes gained; effect +22, need 3. Orc: life 5 → 2."
    assert (climb.title, climb.about) == ("Round 2: Anna – GM, the wall", "the wall")
    assert (later.title, later.scene) == ("Pressure test: Hero – GM", None)


@pytest.mark.parametrize(
    "lines",
    [
        ["test 9h +3 vs 2s"],
        ["lay Kh", "test 9h +3 vs 2s"],
        ["test +3 vs +0", "lay 9h", "lay 2s"],
        ["lay Kh", "test +3 vs +0", "lay 9h", "lay 2s"],
    ],
)
def test_a_replaced_test_is_no_part_of_the_next(table, lines):
    table.run("add Anna", "test Anna: +77 vs +1", *lines)
    (chapter,) = history(table)
    assert "Anna" not in said(chapter)
    assert ("A test: Hero" in said(chapter)) == (lines[-1] == "lay 2s")


def test_the_round_after_a_stalemate_has_an_opening_of_its_own(table):
    table.run("test +5 vs +5", "lay 9h", "lay 9s")
    assert "played again" in table.session.view().side_rows[0].text
    table.run("lay 9h", "lay 2s")
    level, replayed = history(table)
    assert "played again" not in said(level)
    assert said(replayed).startswith("The test is played again: Hero (bonus 5)")


def cast(table):
    return cast_of(view_of(table.session.position, GM))


def test_each_character_has_a_card_and_their_text_stays_text(table):
    table.run(*FIGHT, 'extra "#strong[*Boss*]" x9 life 500', "adjust Anna wounds +2")
    pages = pages_of(cast_document(cast(table)).pdf())
    assert len(pages) == 2
    for text in ("Anna", "strength 6", "life 8", "Wounds", "dazed −3, for 2 rounds", "#strong[*Boss*]9", "life 500"):
        assert says(pages, text)
    assert "Wounds: ☒ ☒ ☐" in cast_text(cast(table))
    assert "\\*Boss\\*" in cast_markdown(cast(table))


def test_there_are_no_cards_for_nobody(table):
    with pytest.raises(Illegal, match="no characters"):
        cast(table)


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["2×strength against 2×agility; need 3.", "adds −2 to every test", "These are house rules"]),
        ("ru", ["2×сила против 2×ловкость", "домашние правила"]),
        ("pl", ["2×siła kontra 2×zręczność", "zasady domowe"]),
    ],
)
def test_the_fights_sheet_lists_its_actions_and_penalties_on_one_page(language, texts):
    use_language(language)
    pages = pages_of(sheet_document(*sheet_contents(preset("pressure-fight"))).pdf())
    assert len(pages) == 1
    assert all(says(pages, text) for text in texts)
