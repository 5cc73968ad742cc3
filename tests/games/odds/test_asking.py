"""`odds` as it is typed: in the calculator, and about the play in progress."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gm_tool.cli.output import reply_lines
from gm_tool.core.model.state import ONLOOKER
from gm_tool.games.pressure import GAME as PRESSURE
from gm_tool.games.pressure.rules import PressureRules
from tests.support import gm_tool, json_lines

HAND = "odds pressure hand Kh 9h 4h Qs 2c +12 vs"


def option(result, key, cards):
    return next(each for each in result["options"] if each[key] == cards.split())


def test_poker_gives_every_draw(table):
    reply = table.run("odds poker Jc Js 9d 7s 2c")
    assert len(reply["result"]["options"]) == 32
    best = reply["result"]["options"][0]
    assert (best["discard"], best["draws"]) == (["9d", "7s", "2c"], 16215)
    assert best["ranks"] == {
        "pair": 11559,
        "two-pair": 2592,
        "three-of-a-kind": 1854,
        "full-house": 165,
        "four-of-a-kind": 45,
    }
    assert "9♦ 7♠ 2♣" in reply["say"]


def test_poker_follows_the_sessions_house_rules(table):
    result = table.run("set max_draw 1", "set deck 54", "odds poker TJQKh 2c")["result"]
    assert len(result["options"]) == 6
    assert option(result, "discard", "2c")["ranks"]["royal-flush"] == 3


def test_one_poker_draw_is_shown_by_rank(table):
    (result,) = table.session.run("odds poker Jc Js 9d 7s 2c draw 7s 9d").results
    assert [row.text for row in result.report.rows] == ["801", "186", "84", "9", "1"]


def test_twin_cards_keep_every_option_but_repeat_no_row(table):
    for line, options, rows in (("poker-54 X X Ah Kh 2c", 32, 24), ("sabacc roll 0 circle 0 0 +1c +2t +4s", 31, 23)):
        (result,) = table.session.run(f"odds {line}").results
        assert (len(result.data["options"]), len(result.report.rows)) == (options, rows)
        assert [row.strong for row in result.report.rows] == [True] + [False] * (rows - 1)


def test_sabacc_gives_every_selection(table):
    result = table.run("odds sabacc roll +5 circle +2c +3t -7s +9c -1t")["result"]
    assert len(result["options"]) == 31
    assert result["options"][0]["keep"] == ["+2c", "+3t"]
    expected = {"keep": ["+9c"], "total": 9, "distance": 4, "suited": 1, "draws": 395010, "on_target": 179485}
    assert option(result, "keep", "+9c") == expected


@pytest.mark.parametrize(("fewest", "options"), [(0, 32), (4, 6)])
def test_sabacc_follows_min_selection(table, fewest, options):
    reply = table.run("game sabacc", f"set min_selection {fewest}", "odds sabacc roll 0 square +2c +3t -7s +9c -1t")
    assert len(reply["result"]["options"]) == options


def test_pressure_is_exact_against_one_unknown_hand(table):
    (result,) = table.session.run("odds pressure K94h +12 vs auto +20 need 2").results
    assert (result.data["exact"], result.data["total"]) == (True, 2349060)
    assert list(result.data["outcomes"].values()) == [265824, 1472996, 44047, 194397, 338493, 33303]
    assert "15.8%" in result.report.headline
    assert [(bool(row.label), row.cards, row.text) for row in result.report.rows] == [(True, (), "")] * 6
    assert sum(row.share for row in result.report.rows) == pytest.approx(1)


def test_pressure_with_a_joker(table):
    outcomes = table.run("odds pressure X Js +14 vs auto +6 need 1")["result"]["outcomes"]
    assert list(outcomes.values()) == [0, 314621, 77458, 0, 2206602, 279]


@pytest.mark.parametrize(
    "test",
    ["K94h +12 vs Q7s +20 need 2", "K94h +12 vs +20", "none +12 vs 2c", "K94h +12 vs Q7s +20 beat Kh/none"],
)
def test_known_cards_give_the_judges_outcome(table, test):
    result = table.run(f"odds pressure {test}")["result"]
    assert result["total"] == result["outcomes"][table.run(f"judge pressure {test}")["result"]["outcome"]] == 1


def test_a_named_sleeve_counts_as_its_effects(table, home):
    (home / "house.yaml").write_text("extends: pressure\nsleeves: {devil: {power: 1, points: 3, destiny: true}}\n")
    named = table.run("odds house.yaml AKh +9 sleeve devil vs auto +30 need 5")["result"]
    assert named == table.run("odds pressure AKh +9 mod +3 destiny vs auto +30 need 5 power 1")["result"]
    assert named != table.run("odds pressure AKh +9 mod +3 vs auto +30 need 5 power 1")["result"]


def test_a_whole_hand_is_ranked_for_its_own_side(table):
    assert table.run(f"{HAND} 7s +30")["result"]["options"][0]["lay"] == ["Kh", "9h"]
    result = table.run("odds pressure 9s +10 vs Guard: hand 2h 3h 4c 5d Kh +4")["result"]
    assert result["outcomes"] == result["options"][0]["outcomes"]
    assert result["outcomes"]["bad-luck"] == 1


def test_an_estimate_says_so_and_stays_the_same(table):
    reply = table.run("odds pressure auto +12 vs auto +20 need 2")
    assert (reply["result"]["exact"], reply["result"]["margin"]) == (False, 0.01)
    assert "estimate, ±1" in reply["say"]
    assert table.run("odds pressure +12 vs +20 need 2") == reply
    assert table.run("test +12 vs +20 need 2", "odds") == reply


def test_the_seed_decides_an_estimate():
    def estimate(seed):
        return json_lines(gm_tool("odds", "pressure", "auto +12 vs auto +20", "--seed", seed, "--json"))

    assert estimate(1) == estimate(1) != estimate(2)


def test_the_difficulty_table(table):
    reply = table.session.run("odds pressure table")
    report = reply.results[0].report
    assert report == PRESSURE.reference_tables(PressureRules())
    assert [grid.title for grid in report.grids] == [f"Need {need}" for need in range(1, 6)]
    assert max(map(len, reply_lines(reply))) <= 76
    cell = dict(report.grids[1].rows)["12"][report.grids[1].columns.index("20")]
    assert {"need": 2, "active": 12, "passive": 20, "checkmate_or_better": round(cell * 20_000)} in reply.results[
        0
    ].data["table"]
    assert any(line.split()[:1] == ["12"] and f"{cell:.1%}" in line for line in reply_lines(reply))
    outcomes = table.run("odds pressure +12 vs +20 need 2")["result"]["outcomes"]
    assert cell == pytest.approx((outcomes["checkmate"] + outcomes["good-luck"]) / 20_000, abs=0.02)


def test_the_table_has_no_need_that_the_house_rules_forbid():
    assert len(PRESSURE.reference_tables(PressureRules(max_successes=2)).grids) == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds poker Jc Js 9d", "not 3"),
        ("odds poker JJ972", "suit"),
        ("odds poker Jc Jc 9d 7s 2c", "twice"),
        ("odds poker X Js 9d 7s 2c", "no joker"),
        ("odds poker Jc Js 9d 7s 2c draw Ah", "A♥"),
        ("odds poker Jc Js 9d 7s 2c draw", "Missing"),
        ("odds sabacc +2c +3t -7s +9c -1t", "dice"),
        ("odds sabacc roll +5 circle +2c +3t", "not 2"),
        ("odds pressure K94h vs auto need 9", "task"),
        ("odds pressure K94h vs auto for vault", "`for`"),
        ("odds pressure K94h vs auto beat Kh/none", "`beat`"),
        ("odds pressure hand K94h vs auto", "not 3"),
        ("odds pressure hand K9432 +5 vs auto", "suit"),
        ("odds pressure hand K943h X=Ah vs auto", "plain `X`"),
        (f"{HAND} hand 23456d", "one side"),
        (f"{HAND} Qs", "twice"),
        ("odds pressure table 3", "does not belong"),
        ("odds", "no cards"),
    ],
)
def test_a_refusal_names_its_cause(table, line, cause):
    assert cause in str(table.refused(line))


def test_an_open_test_gives_away_no_card(table):
    declared = table.run("add Anna", "test Anna: +12 vs +20 need 2", "odds")
    assert table.run("Anna: lay AKQ mixed", "odds") == declared
    assert table.run("gm: odds")["result"] == declared["result"]
    virtual = table.run("cancel", "cards virtual", "test Anna: +12 vs +20 need 2", "odds")
    assert virtual == declared


def test_a_side_that_has_laid_may_use_its_own_cards(table):
    reply = table.run("add Anna, Boris", "test Anna: +12 vs +20 need 2", "Anna: lay K94h", "Anna: odds")
    assert reply["result"]["outcomes"]["checkmate"] == 338493
    assert "15.8%" in reply["whispers"]["Anna"]
    assert "%" not in reply["say"]
    assert "no cards" in str(table.refused("Boris: odds"))


def test_a_virtual_hand_is_ranked_for_its_owner_alone(table):
    table.run("add Anna", "cards virtual", "test Anna: +12 vs +20 need 2")
    hand = table.state()["test_cards"]["Anna"]
    ranked = table.run("gm: lay auto", "Anna: odds")["result"]
    assert ranked == table.run(f"odds pressure hand {' '.join(hand)} +12 vs auto +20 need 2")["result"]
    laid = table.run("undo", f"Anna: lay {' '.join(ranked['options'][0]['lay'])}", "Anna: odds")["result"]
    assert laid["outcomes"] == ranked["outcomes"]


def test_a_poker_player_asks_about_their_own_hand(table):
    table.run("add Anna, Boris", "cards virtual", "deal")
    hand = table.hand["cards"]["Boris"]
    reply = table.run("Boris: odds")
    assert reply["result"] == table.run(f"odds poker {' '.join(hand)}")["result"]
    assert (reply["say"], list(reply["whispers"])) == ("Boris looks at the odds.", ["Boris"])
    onlooker = table.session.preview("Boris: odds", is_hurried=False).reply
    assert (onlooker.results, onlooker.whispers) == ((), {})
    assert "`Boris: odds`" in str(table.refused("odds"))
    after = table.run("check all", "Boris: draw auto", "Boris: odds")
    assert set(hand) - set(table.hand["cards"]["Boris"]) == set(reply["result"]["options"][0]["discard"])
    assert [each["discard"] for each in after["result"]["options"]] == [[]]
    assert table.state(ONLOOKER)["hand"]["cards"] == {}


def test_a_sabacc_player_asks_at_every_step(table):
    table.run("add Anna, Boris", "game sabacc", "cards virtual", "rig +2c +1s +3t +2s -7s +3s +9c +4s -1t +5s", "deal")
    assert "roll" in str(table.refused("Boris: odds"))
    reply = table.run("roll +5 circle", "Boris: odds")
    assert reply["result"] == table.run("odds sabacc roll +5 circle +2c +3t -7s +9c -1t")["result"]
    assert reply["say"] == "Boris looks at the odds."
    (chosen,) = table.run("Boris: keep +9c", "Boris: odds")["result"]["options"]
    assert chosen["on_target"] == 179485
    shifted = table.run("Anna: keep auto", "check all", "Boris: odds")["result"]["options"]
    assert len(shifted) == 16
    (final,) = table.run("Boris: keep auto", "Boris: odds")["result"]["options"]
    assert final == shifted[0]


def test_real_cards_are_unknown_to_the_app(table):
    table.run("add Anna, Boris", "deal")
    assert "no cards" in str(table.refused("Anna: odds"))


def test_threads_get_the_same_answers(table):
    lines = [f"odds pressure {side} +{bonus} vs auto +20" for side in ("auto", "X Kh") for bonus in (5, 6)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda line: table.session.preview(line, is_hurried=False).reply.as_json(), lines))
    assert together == [table.session.run(line).as_json() for line in lines]


def test_other_commands_load_no_odds(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = gm_tool("play", "quick", stdin="add Anna, Boris\ngame sabacc\ndeal\ntest K94h vs Q7s\n").stderr
    assert "gm_tool.games.steps.kinds.select" in imported
    assert ".odds" not in imported
