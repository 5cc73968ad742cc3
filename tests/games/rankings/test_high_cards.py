"""`target: none`: named hands, and then the highest cards."""

from collections import Counter
from itertools import combinations

import pytest

from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.kinds import problems
from tests.games.rankings import build, keys, read

THREE = Layout(3, 3)
BRAG = """
target: none
hands:
  - {name: Three alike, sets: 3}
  - {name: Running flush, run: 3, same_suit: true}
  - {name: Run, run: 3}
  - {name: Flush, same_suit: true}
  - {name: Pair, sets: 2}
  - {name: High card}
"""
RUNS = "{target: none, hands: [{name: Run, run: 3}, {name: Pair, sets: 2}]}"


def test_every_hand_of_three_cards_gets_its_name():
    ranking = build("52", BRAG, THREE)
    counted = Counter(ranking.read("", cards).facts["rank"] for cards in combinations(ranking.deck.cards, 3))
    assert [counted[rank] for rank in ranking.ranks] == [52, 48, 720, 1_096, 3_744, 16_440]


@pytest.mark.parametrize(
    ("best", "other", "reason"),
    [
        ("4h 5d 6c", "Ah Kh 9h", "Run ranks above Flush"),
        ("Ah Kd Qc", "Kh Qd Jc", "both have Run; the higher card wins, A against K"),
        ("2h 3d 4c", "Ah 2d 3c", "both have Run; the higher card wins, 4 against 3"),
        ("9h 9d 2c", "8h 8d Ac", "both have Pair; the higher card wins, 9 against 8"),
        ("9h 9d Ac", "9s 9c Kc", "both have Pair; the highest card decides, A against K"),
        ("Ah 9h 4h", "As 9s 3s", "both have Flush; the highest card decides, 4 against 3"),
        ("2h 2d 3c", "Kh Ad 2c", "Pair ranks above High card"),
    ],
)
def test_the_sets_or_the_run_decide_and_then_the_other_cards(best, other, reason):
    ranking = build("52", BRAG, THREE)
    best, other = read(ranking, best), read(ranking, other)
    assert best.score > other.score
    assert ranking.explain(best, other) == reason


def test_hands_that_differ_only_in_suits_tie():
    ranking = build("52", BRAG, THREE)
    assert read(ranking, "Ah 9d 4h").score == read(ranking, "As 9s 4c").score


@pytest.mark.parametrize(
    ("deck", "cards", "described"),
    [
        ("36", "A 6 7", "Run (7)"),
        ("52", "K A 2", "high card (A)"),
        ("{ranks: 1..5 Ace, copies: 4}", "Ace 1 2", "Run (2)"),
        ("{ranks: 1..5 Knight, copies: 4}", "Knight 1 2", "high card (Knight)"),
    ],
)
def test_an_ace_begins_the_lowest_run_of_its_deck(deck, cards, described):
    ranking = build(deck, RUNS, THREE)
    assert ranking.describe(read(ranking, cards)) == described


def test_an_ace_in_the_lowest_run_is_not_counted_again():
    ranking = build("52", RUNS, Layout(4, 4))
    assert read(ranking, "A 2 3 9").facts["others"] == [9]


def test_an_npc_keeps_its_named_hand_and_its_high_cards():
    heuristic = build("52", BRAG, THREE).heuristic(None)
    assert heuristic.spare(("2h", "2d", "7c"), ()) == ("7c",)
    assert heuristic.spare(("Ah", "2d", "7c"), ()) == ("2d", "7c")


@pytest.mark.parametrize(
    ("ranking", "path", "said"),
    [
        ("{target: none, bust: 21}", "ranking.bust", "Remove `bust`"),
        ("{target: none, hands: [{name: Nine, total: 9}]}", "ranking.hands.0.total", "Remove `total`"),
        (
            "{target: none, hands: [{name: Run, run: 3}, {name: Running flush, run: 3, same_suit: true}]}",
            "ranking.hands.1",
            "it would always count as Run",
        ),
    ],
)
def test_a_mistake_is_refused_at_its_key(ranking, path, said):
    ((found, problem),) = problems(*keys("52", ranking), THREE)
    assert found == path
    assert said in problem


def test_a_run_of_one_suit_may_be_listed_before_a_plain_run_in_a_game_of_totals():
    ranking = build("52", "{hands: [{name: Suited, run: 3, same_suit: true}, {name: Run, run: 3}]}", THREE)
    assert read(ranking, "4h 5d 6c").facts["rank"] == "run"
