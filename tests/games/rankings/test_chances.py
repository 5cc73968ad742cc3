"""Chances of winning, against another evaluator and against the judge."""

from collections import Counter
from itertools import combinations

import pytest
from phevaluator.evaluator import evaluate_cards

from gm_tool.core.model.cards import without
from gm_tool.core.model.playing_cards import full_deck
from gm_tool.games.rankings.discards import sampled_discards
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.odds.chances import KnownHand, chances
from gm_tool.games.rankings.poker.draws import best_discards
from tests.games.rankings import build

HOLDEM = build("52", "poker", Layout(2, 2, board=5))
HANDS = [("Ah", "Qh"), ("7s", "6s"), ("Ad", "Qc")]


def test_every_turn_and_river_is_counted_as_phevaluator_judges_it():
    flop, outcomes = ("Kh", "8s", "5h"), Counter()
    for more in combinations(without(full_deck(), sum(HANDS, flop)), 2):
        values = [evaluate_cards(*hand, *flop, *more) for hand in HANDS]
        outcomes.update((place, values.count(value) > 1) for place, value in enumerate(values) if value == min(values))
    found = chances(HOLDEM, list(map(KnownHand, HANDS)), flop)
    assert (found.exact, found.deals, found.margin) == (True, 903, 0)
    assert found.wins == tuple(outcomes[place, False] for place in range(3))
    assert found.ties == tuple(outcomes[place, True] for place in range(3))
    assert sum(found.shares) == pytest.approx(1)


def test_an_estimate_is_within_its_margin_19_times_in_20():
    hands, board = [KnownHand(("9h", "8h")), KnownHand(hidden=2)], ("Kh", "8s", "5c", "Td")
    exact = chances(HOLDEM, hands, board, most_counted=50_000)
    assert exact.exact
    estimates = [chances(HOLDEM, hands, board, seed=seed, samples=200) for seed in range(300)]
    misses = sum(abs(each.shares[0] - exact.shares[0]) > each.margin for each in estimates)
    assert misses <= 15
    assert sum(each.shares[0] for each in estimates) / 300 == pytest.approx(exact.shares[0], abs=0.005)
    assert estimates[0] == chances(HOLDEM, hands, board, seed=0, samples=200) != estimates[1]


def test_dice_that_are_not_rolled_yet_are_counted_face_by_face():
    ranking = build("sabacc", "{target: dice}", Layout(1, 1, dice=tuple(map(Dice, (0, 5, 5, 10)))))
    found = chances(ranking, [KnownHand(("+4",)), KnownHand(("+6",))])
    assert (found.deals, found.wins, found.ties) == (4, (1, 1), (2, 2))


def test_nobody_wins_where_all_are_bust():
    ranking = build("36", "{target: 21, bust: over}", Layout(3, 3))
    found = chances(ranking, [KnownHand(("K", "K", "K")), KnownHand(("6", "7"), 1)])
    assert (found.deals, found.wins, found.ties) == (31, (0, 10), (0, 0))


def test_a_hand_that_may_take_cards_does_better_than_one_that_must_stand():
    ranking = build("52", "{target: 21, bust: over}", Layout(2, 8))
    standing, taking = (chances(ranking, [KnownHand(("2", "3"), may_take=n), KnownHand(("9", "7"))]) for n in (0, 5))
    assert standing.shares[0] == 0
    assert taking.shares[0] > 0.3


def test_cards_are_given_up_by_the_games_own_ranking():
    hand = ("7h", "5d", "3c", "2s", "Kd")
    assert best_discards(hand, build("52", "deuce-to-seven"), 5) == ("Kd",)
    assert sampled_discards(("Ah", "2c", "Ad"), HOLDEM, range(1, 2), replaced=False) == ("2c",)
