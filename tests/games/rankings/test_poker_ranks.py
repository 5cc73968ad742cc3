"""Ranks against the known frequencies, orderings against phevaluator, and jokers against brute force."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, cycle
from math import comb, prod

import pytest
from phevaluator.evaluator import evaluate_cards

from gm_tool.core.model.playing_cards import JOKER, RANKS, SUITS, full_deck
from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.kinds import ranking_of

RANK_IDS = [
    "royal-flush",
    "straight-flush",
    "four-of-a-kind",
    "full-house",
    "flush",
    "straight",
    "three-of-a-kind",
    "two-pair",
    "pair",
    "high-card",
]
FREQUENCIES = {
    52: (4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540),
    36: (4, 20, 288, 1_728, 480, 6_120, 16_128, 36_288, 193_536, 122_400),
    32: (4, 16, 224, 1_344, 204, 5_100, 10_752, 24_192, 107_520, 52_020),
}
WITH_JOKERS = ranking_of(54, "poker", Layout(5, 5))


def classes(ranks=RANKS, size=5):
    """One hand for each choice of ranks, in one suit or not, with the number of hands that it stands for."""
    for chosen in combinations_with_replacement(ranks, size):
        hands = prod(comb(len(SUITS), copies) for copies in Counter(chosen).values())
        flushes = len(SUITS) if len(set(chosen)) == size else 0
        if flushes:
            yield tuple(rank + "h" for rank in chosen), flushes
        if hands:
            yield tuple(map(str.__add__, chosen, cycle(SUITS))), hands - flushes


def score(cards, ranking=WITH_JOKERS):
    return ranking.read("", cards).score


@pytest.mark.parametrize("deck", FREQUENCIES)
def test_every_hand_is_ranked_with_the_known_frequency(table, deck):
    table.run(f"set deck {deck}")
    counted = Counter()
    for cards, hands in classes(RANKS[-(deck // len(SUITS)) :]):
        counted[table.run(f"judge poker {''.join(cards)}")["result"]["hands"][0]["rank"]] += hands
    assert counted == dict(zip(RANK_IDS, FREQUENCIES[deck], strict=True))
    assert counted.total() == comb(deck, 5)


def test_all_7462_values_are_in_phevaluators_order():
    scores = {score(cards): evaluate_cards(*cards) for cards, _hands in classes()}
    assert [scores[each] for each in sorted(scores, reverse=True)] == list(range(1, 7463))


def test_random_showdowns_have_phevaluators_winners(table):
    rng = random.Random(1)
    for _showdown in range(500):
        # Few ranks make close hands and ties common.
        cards = rng.sample(full_deck(lowest=rng.choice([2, 8, 10])), 20)
        hands = {str(number + 1): cards[number::4] for number in range(4)}
        best = min(evaluate_cards(*hand) for hand in hands.values())
        result = table.run("judge poker " + " vs ".join(map(" ".join, hands.values())))["result"]
        assert result["winners"] == [name for name, hand in hands.items() if evaluate_cards(*hand) == best]


@pytest.mark.parametrize("jokers", [1, 2])
def test_jokers_make_the_best_hand_of_all_that_they_could(jokers):
    # phevaluator numbers its cards by rank, four to a rank, and reads numbers much faster than text.
    deck = [rank + suit for rank in RANKS for suit in "cdhs"]
    for cards, _hands in classes(size=5 - jokers):
        held = tuple(map(deck.index, cards))
        spare = (number for number in range(len(deck)) if number not in held)
        best = min(combinations(spare, jokers), key=lambda added: evaluate_cards(*held, *added))
        assert score(cards + (JOKER,) * jokers) == score(cards + tuple(deck[number] for number in best))


def test_a_house_order_moves_only_the_flush_and_the_full_house():
    usual, house = (ranking_of(36, "poker", Layout(5, 5), flush_is_higher) for flush_is_higher in (False, True))
    hands = sorted((cards for cards, _hands in classes(RANKS[4:])), key=lambda cards: score(cards, usual))
    by_rank = {rank: [] for rank in RANK_IDS}
    for cards in hands:
        by_rank[usual.read("", cards).facts["rank"]].append(cards)
    order = [{"flush": "full-house", "full-house": "flush"}.get(rank, rank) for rank in reversed(RANK_IDS)]
    assert sorted(hands, key=lambda cards: score(cards, house)) == [cards for rank in order for cards in by_rank[rank]]
