"""Actions in a preset, in the prompt and in the form."""

import pytest

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft
from gm_tool.games.pressure import GAME
from gm_tool.games.pressure.tests import read_lay

SCENE = (
    "game pressure-fight",
    "add Anna, Boris; stat Anna strength 6 agility 4; stat Boris strength 5 agility 5",
    "extra Orc x2 agility 5 life 5",
    "scene Ambush with Anna, Boris",
)


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        ("against: 2**x", "b: **x is no part of a bonus"),
        ("need: 9", "b needs 9"),
        ("on_fail: {wounds: 1}", "There is no key on_fail. Did you mean on_failure?"),
        ("each_success: {life: some}", "life must be a whole number"),
    ],
)
def test_a_presets_actions_are_checked_by_line(table, home, mistake, problem):
    (home / "bad.yaml").write_text(
        f"extends: pressure\nactions:\n  a: {{bonus: 2}}\n  b:\n    bonus: 1\n    {mistake}\n"
    )
    assert f"line 6: {problem}" in str(table.refused("game bad.yaml"))


def test_the_prompt_offers_the_actions_of_whoever_is_up(table):
    table.run(*SCENE, "next")
    prompt = table.session.view().prompt
    assert prompt.text == "Round 1: Boris is up."
    assert [offer.line for offer in prompt.offers[:3]] == ["act Boris attack ", "act Boris shoot ", "act Boris climb"]
    assert "deal" not in [offer.move for offer in prompt.offers]


def test_a_preview_tells_the_wound_and_books_nothing(table):
    table.run(*SCENE)
    assert "Orc1: life 5 → 3" in table.session.preview("adjust Orc1 life -2").reply.say
    assert "Round 1: Boris" in table.session.preview("next").reply.say
    assert table.state()["players"][2]["stats"]["life"] == 5


def line_of(table, **changes):
    form = GAME.form(table.session.position)
    values = {field.key: field.value for row in form.rows for field in row.fields}
    return form.line(values | {key.replace("_", "."): value for key, value in changes.items()})


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"act": "attack", "passive_name": "Orc1"}, "act Anna attack Orc1"),
        (
            {"act": "attack", "passive_name": "Orc1", "active_cards": "K9h", "passive_cards": "82s", "beat": "Kh/2s"},
            "act Anna attack Orc1; lay K9h; lay 82s; beat Kh/2s",
        ),
        (
            {"act": "attack", "passive_name": "Orc1", "active_bonus": "strength", "passive_bonus": "20"},
            "act Anna attack Orc1 +strength vs +20",
        ),
        ({"act": "climb", "passive_cards": "2s", "active_with": "Boris"}, "act Anna climb with Boris; gm: lay 2s"),
        (
            {"active_bonus": "strength", "passive_name": "Orc1,Orc2", "about": "the gate"},
            'test Anna: +strength vs Orc1, Orc2: +0 about "the gate"',
        ),
    ],
)
def test_the_form_makes_a_line_that_is_accepted(table, fields, line):
    table.run(*SCENE)
    assert line_of(table, **fields) == line
    table.run(line)


def test_the_form_keeps_the_action_and_follows_the_turn(table):
    table.run(*SCENE, "act Anna attack Orc1; lay K9h; lay 82s")
    assert line_of(table) == "act Anna attack Orc1"
    table.run("next")
    assert line_of(table, passive_name="Orc2") == "act Boris attack Orc2"


@pytest.mark.parametrize(
    "typed", ["K94h", "X=Ah 10h sleeve +3 power 1", "none with Boris destiny", "auto", "9 8 mixed"]
)
def test_a_lay_can_be_written_out_and_read_again(table, typed):
    table.run(*SCENE, "act Anna attack Orc1")
    draft = Draft(table.session.state, find_game, None)
    lay = read_lay(draft, Words.of(typed))
    assert read_lay(draft, Words.of(lay.line().removeprefix("lay "))) == lay
    assert lay.needs_leave == ("sleeve" in typed or "with" in typed)
