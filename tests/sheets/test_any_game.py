"""The sheet of a game in YAML: it fits a page, and its examples are the judge's."""

from pathlib import Path

import pytest

from gm_tool.core.language.catalog import languages, speaking
from gm_tool.core.model.guide import guide_text
from gm_tool.session.commands.calculator import JUDGE, PocketCalculator
from gm_tool.sheets.export import sheet_contents, write_sheet
from tests.sheets.pages import pages_of, preset

SHIPPED = ["holdem", "omaha", "stud", "spike", "sabacc-classic", "twenty-one"]
STARS = "{ranks: 1..7 Knight, suits: [moons, suns, stars]}"
INVENTED = [
    "steps: [{deal: 7}, bet]\nranking: ace-to-five",
    "deck: 54\nsteps: [{deal: 5}, {draw: 5}]\nranking: deuce-to-seven",
    f"deck: {STARS}\nsteps: [{{deal: 2}}, {{board: 4}}, bet]\nranking: poker",
    "deck: {ranks: 1..5, suits: [a, b]}\nsteps: [{deal: 5}]\nranking: deuce-to-seven",
    "deck: {ranks: 1..3, copies: 2}\nsteps: [{deal: 1}]\nranking: {target: lowest}",
    "deck: 36\nsteps: [{deal: 3}, bet]\nranking: {sum_of: suit-or-rank, any_suit: 7c, values: {7c: 11}}",
    f"deck: {STARS}\nsteps: [{{deal: 4}}, {{board: 1}}, {{roll: {{die: 20, suit: true}}}}, select]\n"
    "ranking: {target: dice, bust: over, values: {Knight: [1, 8]}, ties: [suit, plus], hands: [{name: Row, run: 3}]}",
]


def judged(rules, *hands):
    words = " vs ".join(" ".join(face.label for face in hand) for hand in hands)
    return PocketCalculator(JUDGE, rules, None).run(words).results[0].data


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_sheet_is_one_page_and_marks_our_choices(name, language):
    with speaking(language):
        assert write_sheet(preset(name), Path("sheet.pdf")) == []
        assert [sign for sign, _meaning in sheet_contents(preset(name))[0].legend()] == ["*"]
    assert len(pages_of("sheet.pdf")) == 1


@pytest.mark.parametrize(("language", "note"), [("en", "splitting"), ("ru", "страховки"), ("pl", "ubezpieczenia")])
def test_the_sheet_for_blackjack_is_one_page_and_says_what_it_lacks(language, note):
    with speaking(language):
        assert write_sheet(preset("blackjack"), Path("sheet.pdf")) == []
        assert note in sheet_contents(preset("blackjack"))[0].notes
    assert len(pages_of("sheet.pdf")) == 1


def test_each_of_spikes_hands_is_pictured_with_its_name():
    rules = preset("spike")
    (hands,) = (section.entries for section in sheet_contents(rules)[0].sections if len(section.entries) == 13)
    ranks = [judged(rules, entry.cards + entry.spare)["hands"][0]["rank"] for entry in hands]
    assert ranks == [entry.term.lower().replace(" ", "-") for entry in hands]


def test_classic_sabaccs_close_calls_show_what_they_claim():
    rules = preset("sabacc-classic")
    closest, plus, shared = (
        judged(rules, entry.cards, entry.against) for entry in sheet_contents(rules)[0].entries if entry.against
    )
    assert [each["winners"] for each in (closest, plus, shared)] == [["1"], ["1"], ["1", "2"]]
    assert plus["hands"][0]["total"] == -plus["hands"][1]["total"]


@pytest.mark.parametrize("rules", INVENTED)
def test_an_invented_game_has_a_page_with_pictures_and_no_marks(rules):
    Path("own.yaml").write_text(f"game: custom\n{rules}\n")
    guide = sheet_contents(preset("own.yaml"))[0]
    assert guide.legend() == []
    assert any(entry.cards for entry in guide.entries)
    assert write_sheet(preset("own.yaml"), Path("sheet.pdf")) == []
    assert len(pages_of("sheet.pdf")) == 1


def test_repeated_steps_stand_once():
    steps = "[{deal: 1}, {repeat: {times: 2, steps: [{repeat: {times: 3, steps: [{deal: 1}]}}, bet]}}]"
    Path("own.yaml").write_text(f"game: custom\nante: 0\nsteps: {steps}\n")
    text = guide_text(sheet_contents(preset("own.yaml"))[0])
    assert "3. Repeat: Step 2, 3 times in all." in text
    assert "5. Repeat: Steps 2–4, 2 times in all." in text


def test_what_the_sources_state_is_not_marked_as_assumed():
    def marked(name):
        return {entry.term for entry in sheet_contents(preset(name))[0].entries if entry.assumed}

    assert "Low ace" in marked("poker-36") - marked("poker")
    assert "Two zeros" not in marked("sabacc")
