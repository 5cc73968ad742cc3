"""Odds that help to set a difficulty, and those that no fast count supports."""

import pytest
from msgspec.structs import replace

from gm_tool.games.pressure import judge
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.odds import chances as sampling
from gm_tool.games.pressure.odds.chances import chances_of
from gm_tool.games.pressure.odds.support import is_supported
from gm_tool.games.pressure.rules import PressureRules


def chance(result):
    return (result["outcomes"]["checkmate"] + result["outcomes"]["good-luck"]) / result["total"]


@pytest.mark.parametrize(("side", "percent"), [("auto +24", 33), ("auto +40", 70), ("AKQh +20", 50)])
def test_no_neighbouring_difficulty_comes_nearer(table, side, percent):
    found = table.run(f"odds pressure {side} need 2 for {percent}%")["result"]
    misses = {
        bonus: abs(chance(table.run(f"odds pressure {side} vs auto +{bonus} need 2")["result"]) - percent / 100)
        for bonus in range(found["difficulty"] - 3, found["difficulty"] + 4)
    }
    assert min(misses, key=misses.get) == found["difficulty"]
    assert abs(found["chance"] - percent / 100) == misses[found["difficulty"]] < 0.03


def test_a_chance_out_of_reach_gives_the_nearest_and_says_so(table):
    (result,) = table.session.run("odds pressure +12 for 95 % need 3").results
    assert result.data["difficulty"] == 0
    assert "Lower the need" in " ".join(result.report.notes)
    hopeless = table.run("odds pressure +12 for 0%")["result"]
    assert chance(hopeless) == 0 < chance(table.run(f"odds pressure +12 vs +{hopeless['difficulty'] - 1}")["result"])


@pytest.mark.parametrize(
    ("words", "cause"), [("+12 for 101%", "0% to 100%"), ("+12 vs +20 for 50%", "no bonus"), ("for 50%", "Missing")]
)
def test_a_wrong_question_is_refused(table, words, cause):
    assert cause in str(table.refused(f"odds pressure {words}"))


def test_penalties_conditions_and_helpers_count(table):
    table.run("game pressure-fight", "add Anna, Boris", "stat Anna wounds 2")
    plain = table.run("odds pressure +12 mod -8 vs +20")["result"]
    assert table.run("test Anna: +12 with Boris vs +20", "condition Anna dazed -7", "odds")["result"] == plain
    assert table.run("odds pressure Anna: +12 with Boris vs +normal")["result"] == plain
    asked = table.run("odds pressure-fight Anna: +40 with Boris for 30%")["result"]
    assert asked == table.run("odds pressure +40 mod -8 for 30%")["result"]


def test_each_of_many_has_their_own_chance_and_no_hidden_card_shows_in_it(table):
    table.run("add Anna, Boris; stat Anna stealth 20; stat Boris stealth 2")
    declared = table.run("test Anna, Boris: +2*stealth vs +20", "odds")["result"]
    anna, boris = declared["pairs"]
    assert boris["outcomes"] == table.run("odds pressure +4 vs +20")["result"]["outcomes"]
    assert chance(anna) > chance(boris)
    assert table.run("Anna: lay AKQh", "odds")["result"] == declared
    assert table.run("Boris: odds")["result"]["outcomes"] == boris["outcomes"]


def test_the_table_spans_the_bonuses_that_matter(table):
    (result,) = table.session.run("odds pressure table").results
    grid = result.report.grids[1]
    against_20 = [shares[grid.columns.index("20")] for _bonus, shares in grid.rows]
    assert against_20[-1] - against_20[0] > 0.4
    assert sum(int(bonus) < result.data["matters_from"] for bonus, _shares in grid.rows) == 1
    assert f"Below {result.data['matters_from']} a bonus hardly matters" in " ".join(result.report.notes)


class LuckyRules(PressureRules, frozen=True):
    """A rule that only the judge knows."""

    luck: int = 0


def test_a_rule_that_only_the_judge_knows_is_sampled_through_it(monkeypatch):
    def lucky_judge(contest, rules):
        return judge.resolve(contest.with_side(0, replace(contest.sides[0], modifier=rules.luck)), rules)

    monkeypatch.setattr(sampling, "resolve", lucky_judge)
    contest = Contest((Side(cards=("Kh", "9h", "4h"), bonus=12), Side(auto=True, bonus=20)), need=2)
    assert is_supported(contest, LuckyRules())
    sampled = chances_of(contest, LuckyRules(luck=9), b"seed")
    exact = chances_of(contest.with_side(0, replace(contest.sides[0], modifier=9)), PressureRules(), b"")
    assert (sampled.is_exact, exact.is_exact) == (False, True)
    assert sampled.success == pytest.approx(exact.success, abs=0.01)
