"""A guide says what the judge does, under any preset."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gm_tool.core.model.guide import guide_text, picture_text
from gm_tool.games.poker import GAME as POKER
from gm_tool.games.poker.rules import PokerRules
from gm_tool.games.pressure import GAME as PRESSURE
from gm_tool.games.pressure.rules import PressureRules, Sleeve, Values
from gm_tool.games.sabacc import GAME as SABACC
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.session.commands.calculator import JUDGE, PocketCalculator
from gm_tool.sheets.export import sheet_contents
from tests.sheets.pages import preset
from tests.support import as_json

SHAPING_KEYS = ("steps", "ranking", "hole_cards", "carry", "banker", "one_deal_each", "aim", "assumed", "called")
OTHER_GAMES_KEYS = {"sabacc": ("max_draw", "flush_beats_full_house")}


def ranks_of(guide):
    return next(section for section in guide.sections if section.kind == "ranks").entries


def spelled(faces):
    return " ".join(face.label for face in faces)


def judged(rules, words):
    return as_json(PocketCalculator(JUDGE, rules, None).run(words).as_json())["results"][0]


@pytest.mark.parametrize("deck", [32, 36, 52, 54])
@pytest.mark.parametrize("flush_is_higher", [False, True])
def test_each_poker_hand_has_its_name_and_beats_the_next(deck, flush_is_higher):
    rules = preset("poker", deck=deck, flush_beats_full_house=flush_is_higher)
    entries = ranks_of(sheet_contents(rules)[0])
    named = [judged(rules, spelled(each.cards + each.spare))["hands"][0]["rank"] for each in entries]
    assert [each.term.lower().replace(" ", "-") for each in entries] == named
    middle = ["flush", "full-house"] if flush_is_higher else ["full-house", "flush"]
    below = ["straight", "three-of-a-kind", "two-pair", "pair", "high-card"]
    assert named == ["royal-flush", "straight-flush", "four-of-a-kind", *middle, *below]


@pytest.mark.parametrize(
    ("deck", "straight", "players"), [(52, "A-2-3-4-5", "2–10"), (36, "A-6-7-8-9", "2–7"), (32, "A-7-8-9-10", "2–6")]
)
def test_the_deck_sets_the_lowest_straight_and_the_most_players(deck, straight, players):
    guide = POKER.guide(PokerRules(deck=deck))
    assert straight in guide_text(guide)
    assert f"Players: {players}" in guide_text(guide)
    low_ace = next(each for each in guide.entries if each.term == "Low ace")
    assert judged(preset("poker", deck=deck), spelled(low_ace.cards))["hands"][0]["rank"] == "straight"


def test_a_rule_that_is_not_in_play_is_not_mentioned():
    assert "Joker" in guide_text(POKER.guide(PokerRules(deck=54)))
    assert not re.search("Joker|Blinds|Wishes", guide_text(POKER.guide(PokerRules())))
    assert not re.search("All-in|chips", guide_text(SABACC.guide(SabaccRules())))
    assert "Joker" not in guide_text(PRESSURE.guide(PressureRules(jokers=0)))


def test_house_betting_is_told_and_marked():
    text = guide_text(POKER.guide(PokerRules(blinds=(5, 10), min_raise="last-raise", max_draw=3)))
    assert "5 and 10.§ `blinds`" in text
    assert "by at least the last bet or raise.*§ `min_raise`" in text
    assert "Swap up to 3 cards.§" in text
    assert "§ House rule." in text
    assert "§" not in guide_text(POKER.guide(PokerRules()))


@pytest.mark.parametrize("game", [POKER, SABACC, PRESSURE], ids=lambda game: game.name)
def test_the_help_names_every_key_that_changes_a_rule(game):
    changes = {"sleeves": {"fox": Sleeve(points=1)}} if game is PRESSURE else {"blinds": (1, 2), "stakes": "chips"}
    guide = game.guide(game.rules_type(**changes))
    keys = {key for entry in guide.entries for key in entry.keys}
    fields = set(game.rules_type.__struct_fields__)
    assert {key.split(".")[0] for key in keys} <= fields
    assert keys >= fields - {"title", "notes", *SHAPING_KEYS, *OTHER_GAMES_KEYS.get(game.name, ())}
    assert all(f"`{key}`" in guide_text(guide) for key in keys)
    assert "`" not in guide_text(guide, with_keys=False)


def test_the_pressure_assumptions_that_change_a_result_are_marked():
    marked = {key for entry in PRESSURE.guide(PressureRules()).entries if entry.assumed for key in entry.keys}
    assert marked == {"values", "colour", "beating", "jokers"}


def test_a_kings_value_changes_the_sums():
    assert "17 + bonus 12 (one colour) = 29" in guide_text(PRESSURE.guide(PressureRules()))
    text = guide_text(PRESSURE.guide(PressureRules(values=Values(K=20))))
    assert "24 + bonus 12 (one colour) = 36" in text
    assert "K 20" in text


def test_the_scale_of_successes_follows_the_preset():
    text = guide_text(PRESSURE.guide(PressureRules(points_per_success=4, max_successes=3)))
    assert "1–4 → 1, 5–8 → 2, 9+ → 3" in text


def test_all_six_outcomes_are_pictured():
    assert [bool(picture_text(entry)) for entry in ranks_of(PRESSURE.guide(PressureRules()))] == [True] * 6


@settings(max_examples=40)
@given(
    values=st.lists(st.sampled_from([0, 1, 10, 14, 1000]), min_size=4, max_size=4),
    step=st.sampled_from([1, 2, 5, 10**9]),
    most=st.sampled_from([1, 2, 5, 10**9]),
    beating=st.sampled_from(["together", "strongest-first"]),
)
def test_a_pictured_outcome_is_the_judges_under_any_preset(values, step, most, beating):
    values = "{{J: {}, Q: {}, K: {}, A: {}}}".format(*values)
    rules = preset("pressure", values=values, points_per_success=step, max_successes=most, beating=beating)
    pictured = [entry for entry in ranks_of(sheet_contents(rules)[0]) if entry.cards]
    assert len(pictured) >= 3
    for entry in pictured:
        result = judged(rules, f"{spelled(entry.cards)} vs {spelled(entry.against)} need {min(most, 2)}")
        assert entry.term.lower().replace(" ", "-").startswith(f"{result['outcome']}-(")
        assert int(entry.caption.split("=")[1]) == result["effect"]


@settings(max_examples=60)
@given(target=st.integers(-45, 45), fewest=st.integers(0, 5))
@example(target=100, fewest=5)
@example(target=-100, fewest=0)
def test_sabaccs_tie_breaks_show_what_they_claim_under_any_preset(target, fewest):
    rules = preset("sabacc", gold_die=[target], min_selection=fewest)
    closest, suited, shared = (
        judged(rules, f"roll {target:+} circle {spelled(entry.cards)} vs {spelled(entry.against)}")
        for entry in ranks_of(sheet_contents(rules)[0])
    )
    assert [each["winners"] for each in (closest, suited, shared)] == [["1"], ["1"], ["1", "2"]]
    assert closest["hands"][0]["distance"] < closest["hands"][1]["distance"]
    assert suited["hands"][0]["distance"] == suited["hands"][1]["distance"]


def test_help_rules_follows_the_session(table):
    table.run("game poker-36", "set pressure.colour red-black")
    said = table.run("help rules")["say"]
    assert "A-6-7-8-9" in said
    assert "red, or all are black.*§ `colour`" in said
