"""The chance of winning, as it is asked for: typed, and at the table."""

import pytest

from gm_tool.games.rankings.odds.winning import MICROSECONDS
from gm_tool.games.rankings.totals.judge import TotalsJudge

FLOP = "board As Kd 7c"


def wins(reply):
    return [(hand["name"], hand["wins"]) for hand in reply["result"]["hands"]]


def test_two_hands_on_the_flop_are_counted_exactly(table):
    reply = table.run(f"odds holdem {FLOP} Anna: Ah Qs vs Old Tom: 7h 6h")
    assert (reply["result"]["exact"], reply["result"]["total"]) == (True, 990)
    assert wins(reply) == [("Anna", 808), ("Old Tom", 182)]
    assert reply == table.run(f"odds holdem Anna: Ah Qs vs Old Tom: 7h 6h {FLOP}")
    assert wins(table.run(f"odds holdem {FLOP} Ah Qs vs 7h 6h")) == [("1", 808), ("2", 182)]


def test_an_estimate_gives_its_margin(table):
    result = table.run("odds holdem Ah As vs Kh Ks")["result"]
    assert (result["exact"], result["margin"]) == (False, 0.01)
    assert result["hands"][0]["share"] == pytest.approx(0.8264, abs=0.015)  # Of all 1,712,304 boards.
    slow = table.run("odds omaha Ah As Kh Ks" + " vs auto" * 8)
    assert slow["result"]["margin"] > 0.01
    assert f"±{round(100 * slow['result']['margin'])} points" in slow["say"]


def test_cards_alone_are_asked_in_the_tables_game_with_its_board_and_players(table):
    table.run("game holdem; add Anna, Boris, Cyril; deal; call all", FLOP)
    assert wins(table.run("odds Ah Qs vs 7h 6h")) == [("1", 808), ("2", 182)]
    assert table.run("odds Ah Qs")["result"]["unknown_hands"] == 2
    assert "twice" in str(table.refused("odds As Qs"))
    assert "holdem" in str(table.refused("odds holdme Ah Qs"))


def test_cards_alone_use_the_tables_dice_and_are_previewed(table):
    cards = "+2c +3t -7s +9c -1t"
    stated = table.run(f"odds sabacc roll +5 circle {cards}")
    table.run("game sabacc; add Anna, Boris; deal; roll +5 circle")
    assert table.run(f"odds {cards}") == table.run(f"odds sabacc {cards}") == stated
    preview = table.session.preview(f"odds {cards}", is_hurried=False)
    assert (preview.stop, preview.reply.say) == ("", stated["say"])


def test_hands_shown_after_an_all_in_have_their_odds(table):
    table.run("game holdem; add Anna, Boris; deal; allin; call", FLOP, "Anna: show Ah Qs", "Boris: show 7h 6h")
    assert dict(wins(table.run("odds"))) == {"Anna": 808, "Boris": 182}


def test_the_banker_has_the_ties_and_the_hands_where_both_are_bust(table):
    assert wins(table.run("odds twenty-one T 9 vs A 8")) == [("1", 0), ("2", 1)]
    assert wins(table.run("odds twenty-one T 9 8 vs A 8 7")) == [("1", 0), ("2", 1)]


@pytest.mark.parametrize(
    ("game", "rigs"),
    [("holdem", ("Ah 2c Kh 7d", "Ah As Kh Ad")), ("stud", ("Ah 2c Kh 7d 9s 4d", "Ah As Kh Ad 9s 4d"))],
)
def test_a_players_odds_do_not_depend_on_cards_that_they_cannot_see(table, game, rigs):
    table.run(f"game {game}; cards virtual; add Anna, Boris")
    replies = []
    for rig in rigs:
        replies.append(table.run(f"rig {rig}", "deal", "Boris: odds"))
        table.run("misdeal")
    assert replies[0] == replies[1]
    assert replies[0]["say"] == "Boris looks at the odds."
    assert replies[0]["result"]["hands"][0]["cards"][:2] == ["Ah", "Kh"]


def test_a_banker_who_stands_on_17_takes_cards_below_it_and_ties_push(table):
    (player, _banker) = table.run("odds blackjack T 9 vs A 8")["result"]["hands"]
    assert (player["wins"], player["share"]) == (0, 0.5)
    (player, _banker) = table.run("odds blackjack T 2 vs T 6")["result"]["hands"]
    assert player["chance"] == pytest.approx(29 / 48, abs=0.02), "29 of the 48 cards left make the banker bust"


def test_the_work_of_hands_that_take_cards_is_counted_and_bounded(table, tmp_path, monkeypatch):
    (tmp_path / "suits.yaml").write_text(
        "game: custom\ndeck: sabacc\nsteps: [{deal: 1}, {roll: {die: 6}}, hit, bet]\n"
        "ranking: {target: dice, bust: over, sum_of: suit, ties: [more-cards, highest-card]}\n"
    )
    scored, strength = [], TotalsJudge.strength
    monkeypatch.setattr(TotalsJudge, "strength", lambda *given: scored.append(given[0].effort) or strength(*given))
    result = table.run(f'odds "{tmp_path / "suits.yaml"}" +3c')["result"]
    assert sum(scored) < 1.1 * MICROSECONDS
    assert 1.96 * 0.5 / result["total"] ** 0.5 <= result["margin"] <= 0.1


def test_nobody_has_odds_before_they_have_cards(table):
    table.run("game twenty-one; cards virtual; add Anna, Boris; deal")
    assert "no cards" in str(table.refused("Boris: odds"))
    assert table.run("bet 5", "Boris: odds")["result"]["unknown_hands"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds holdem auto vs auto", "at least one hand"),
        ("odds holdem Ah Qs Kd", "not 3"),
        ("odds holdem Ah Qs board 2c 3c 4c 5c 6c 7c", "not 6"),
        ("odds stud Ah" + " vs auto" * 7, "too few cards"),
        ("odds stud board As Ah vs Kh", "no board"),
        ("judge holdem Ah Qs vs 7h 6h", "Start with the board"),
        (f"judge holdem {FLOP} Anna: Ah Qs vs Boris: 7h 6h", "5 cards, not 3"),
        ("judge omaha board As Ks Qs Js 2d Ts 3d 4c 8h vs Ah Ad", "4 cards here, not 2"),
    ],
)
def test_a_refusal_names_its_cause(table, line, cause):
    assert cause in str(table.refused(line))
