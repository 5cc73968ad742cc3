"""A game of one's own is refused by line, with the cure, if it cannot be played."""

import random

import pytest
import yaml

from gm_tool.catalogue.presets import read_preset, title_of
from gm_tool.core.language.catalog import speaking
from gm_tool.core.language.refusal import FileProblem, OverLimit, Refusal
from tests.properties.games import SHIPPED, drafted_preset
from tests.storage.presets.test_presets import mistakes, rules, write
from tests.storage.presets.test_schema import is_valid

TOTALS = "ranking: {target: 21}"


def game(*steps, keys=""):
    """The first step is on line 3, and `keys` follow the last."""
    return "game: custom\nsteps:\n" + "".join(f"  - {step}\n" for step in steps) + keys


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("game: custom", 1, "no steps"),
        (game("deal: 5", "bett"), 4, "Did you mean bet?"),
        (game("deal 5"), 3, "as in `deal: 2`"),
        (game("deal: null"), 3, "as in `deal: 2`"),
        (game("deal"), 3, "as in `deal: 2`"),
        (game("deal: five"), 3, "whole number"),
        (game("deal: 0"), 3, "from 1"),
        (game("deal: 5", "doubles: 1"), 4, "takes no value"),
        (game("deal: 5", "bet:\n    size: 10"), 4, "indent its options"),
        (game("deal: 5", "bet: {sise: 10}"), 4, "Did you mean size?"),
        (game("deal: 5", "turn: [stand, gian]"), 4, "Did you mean gain?"),
        (game("deal: 5", "repeat: 3"), 4, "times: 2"),
        (game("deal: 5", "repeat: {times: 2}"), 4, "lacks `steps`"),
        (game("deal: 5", "repeat:\n      times: 2\n      steps:\n        - bet\n        - discard: 3"), 8, "only 2"),
        (game("deal: 9", keys="deck: 32\nplayers: [4, 6]"), 3, "36 cards"),
        (game("deal: 3", "bet", keys="ranking: poker"), 5, "needs 5 cards"),
        (game("deal: 7", "select: 2"), 4, "select: 5"),
        (game("deal: 5", "hit"), 4, "ranking by total"),
        (game("draw: 2", "deal: 5"), 3, "no cards yet"),
        (game("deal: 2", "improve", keys=TOTALS), 4, "`select` before"),
        (game("deal: 2", "select", "deal: 1", keys=TOTALS), 5, "Move this step"),
        (game("deal: 2", "roll", keys=TOTALS), 4, "what is rolled"),
        (game("deal: 2", "hit", "roll: {die: 6}", keys=TOTALS), 5, "Move `roll`"),
        (game("deal: 5", "bet", keys="limit: fixed"), 4, "size"),
        (game("deal: 5", "bet: {first: best-hand}"), 4, "deal_up"),
        (game("deal: 5", "bet: {bring_in: 1}", keys="blinds: [1, 2]"), 4, "blinds or with a bring-in"),
        (game("deal: 5", keys="blinds: [1, 2]"), 4, "betting round"),
        (game("deal: 5", keys="players: [6, 2]"), 4, "fewest players first"),
        (game("bet", "deal: 5", keys="banker: true\nante: 3"), 6, "ante: 0"),
        (game("bet", "deal: 5", "bet", keys="banker: true\nante: 0"), 5, "stakes once"),
        (game("deal: 5", keys="carry:\n  won_by: [ful-house]"), 5, "Did you mean full-house?"),
        (game("deal: 5", keys="ranking: pokr"), 4, "Did you mean poker?"),
        (game("deal: 2", keys="ranking:\n  hands:\n    - {name: Trio, cards: A A A}"), 6, "No hand can be Trio"),
        (game("deal: 5", keys="title: {english: Mine}"), 4, "no language"),
    ],
)
def test_a_mistake_is_given_alone_with_its_line_and_cure(text, line, said):
    found = mistakes(text)
    assert list(found) == [line]
    assert said in found[line]


@pytest.mark.parametrize(
    ("step", "limit"),
    [
        ("deal: 21", 20),
        ("repeat: {times: 1000000, steps: [bet]}", 20),
        ("repeat: {times: 20, steps: [{deal: 1}]}", 20),
        ("{repeat: {times: 20, steps: [" * 5 + "bet" + "]}}" * 5, 60),
        ("repeat: {times: 1, steps: [" + "bet, " * 61 + "]}", 60),
    ],
)
def test_a_game_past_a_limit_is_refused_with_it(step, limit):
    with pytest.raises(OverLimit, match=f"line .* {limit}"):
        rules(game("deal: 5", step))


def test_a_problem_with_inherited_steps_names_their_file():
    with pytest.raises(FileProblem, match=r"omaha\.yaml, line \d+: .* the deck has 32"):
        rules("extends: omaha\ndeck: 32\nplayers: [8, 9]")


def test_a_text_is_given_in_the_users_language_and_is_replaced_whole():
    own = read_preset(write("own.yaml", "extends: holdem\ntitle: {en: Ours, PL: Nasz}"))
    titles = {}
    for language in ("en", "ru", "pl"):
        with speaking(language):
            titles[language] = title_of(own)
    assert titles == {"en": "Ours", "ru": "Ours", "pl": "Nasz"}


def test_any_drafted_game_is_accepted_or_refused_and_the_schema_takes_what_is_accepted():
    rng, accepted = random.Random(1), 0
    for _draft in range(60):
        text = yaml.safe_dump(drafted_preset(rng))
        try:
            rules(text)
        except Refusal:
            continue
        accepted += 1
        assert is_valid(text), text
    assert 10 < accepted < 60


def test_set_reaches_into_a_game(table):
    table.run("game twenty-one", "set ranking.target 31", "set steps [bet, {deal: 1}, hit]")
    table.run("add Anna, Boris; deal; bet 10; show A T 9; show A T 8")
    assert table.chips == {"Anna": 90, "Boris": 110}
    assert "stakes once" in str(table.refused("set steps [bet, {deal: 3}, bet]"))


def test_a_preview_knows_the_presets_that_ship_and_those_that_do_not_exist(table):
    assert "Corellian Spike" in str(table.session.preview("game spike"))
    with pytest.raises(FileProblem, match="Did you mean spike"):
        table.session.preview("game spyke")


@pytest.mark.parametrize("name", SHIPPED)
def test_the_rules_as_they_are_printed_are_a_preset(name):
    preset = read_preset(name)
    assert rules(yaml.safe_dump({"game": preset.game, **preset.values}, allow_unicode=True)) == preset.values
