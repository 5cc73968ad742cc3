"""The best five of many cards and the low rankings, against other programs; and hands that are only announced."""

import random
from itertools import combinations, pairwise

import pokerkit
import pytest
from phevaluator.evaluator import evaluate_cards

from gm_tool.core.model.playing_cards import JOKER, full_deck
from gm_tool.core.table.verdict import best_of, must_tell_more
from gm_tool.games.rankings.judge import Layout
from tests.games.rankings import build, read


def deals(count, size, jokers=0):
    """Few ranks or few suits make close hands, straights and flushes common."""
    rng = random.Random(size)
    for _deal in range(count):
        ranks = rng.choice(["23456789TJQKA", "A234567", "89TJQKA", "A23K"])
        suits = rng.choice(["shdc", "sh"])
        cards = [rank + suit for rank in ranks for suit in suits]
        yield (*rng.sample(cards if len(cards) >= size else full_deck(), size - jokers), *[JOKER] * jokers)


def rises(scores):
    return all(low < high for low, high in pairwise(scores))


def assert_same_order(hands, ours, theirs):
    scored = sorted(((ours(hand), theirs(hand), hand) for hand in hands), key=lambda each: each[0])
    for low, high in pairwise(scored):
        assert low[1] == high[1] if low[0] == high[0] else low[1] < high[1], (low, high)


@pytest.mark.parametrize("size", [6, 7])
def test_the_best_five_are_in_phevaluators_order(size):
    ranking = build("52", "poker", Layout(size, size))
    assert_same_order(deals(6000, size), ranking.strength, lambda hand: -evaluate_cards(*hand))


def test_omaha_hands_are_in_phevaluators_order():
    ranking = build("52", "poker", Layout(4, 4, board=5, hole_cards=2))

    def theirs(hand):
        return -min(evaluate_cards(*a, *b) for a in combinations(hand[5:], 2) for b in combinations(hand[:5], 3))

    assert_same_order(deals(1000, 9), lambda hand: ranking.strength(hand[5:], hand[:5]), theirs)


@pytest.mark.parametrize(("size", "count"), [(5, 2500), (7, 300)])
@pytest.mark.parametrize(
    ("kind", "theirs"), [("ace-to-five", pokerkit.RegularLowHand), ("deuce-to-seven", pokerkit.StandardLowHand)]
)
def test_low_hands_are_in_pokerkits_order(kind, theirs, size, count):
    ranking = build("52", kind, Layout(size, size))
    assert_same_order(deals(count, size), ranking.strength, lambda hand: theirs.from_game("".join(hand)))


def test_an_ace_is_never_low_in_deuce_to_seven():
    ranking = build("52", "deuce-to-seven")
    order = ["7h 5d 4c 3s 2s", "Kh Qd Jc Ts 8s", "Ah 5d 4c 3s 2s", "Ah 6d 4c 3s 2s", "2h 2d 3c 4s 5s", "6h 5d 4c 3s 2s"]
    assert rises(read(ranking, hand).score for hand in reversed(order))


@pytest.mark.parametrize("kind", ["poker", "ace-to-five", "deuce-to-seven"])
@pytest.mark.parametrize(("size", "jokers"), [(5, 1), (7, 1), (5, 2), (6, 2)])
def test_a_joker_is_the_best_card_that_is_not_in_the_hand(kind, size, jokers):
    ranking = build("54", kind, Layout(size, size))
    for hand in deals(100 if jokers == 1 else 8, size, jokers):
        natural = hand[:-jokers]
        spare = combinations([card for card in full_deck() if card not in natural], jokers)
        assert ranking.strength(hand) == max(ranking.strength(natural + added) for added in spare), hand


def test_an_announced_hand_never_pays_anyone_but_the_winner():
    ranking, rng = build("52", "poker"), random.Random(1)

    def announced(name, cards, detail):
        """The cards that make the hand, and `detail` kickers."""
        ranks = [card[0] for card in cards]
        if ranking.read(name, cards).facts["rank"] in ("straight", "flush", "straight-flush", "royal-flush"):
            return ranking.read(name, cards)
        cards = sorted(cards, key=lambda card: (ranks.count(card[0]), ranking.deck.place_of(card)), reverse=True)
        made = max(sum(ranks.count(rank) > 1 for rank in ranks), 1)
        return ranking.read(name, tuple(cards[: made + detail]), in_part=True)

    asked = 0
    for _showdown in range(1500):
        cards = rng.sample(full_deck(lowest=rng.choice([2, 7, 9])), 20)
        hands = {name: tuple(cards[place::4]) for place, name in enumerate("ABCD")}
        detail = {name: rng.choice([0, 0, 0, 1, 5]) for name in hands}
        while short := must_tell_more(told := [announced(name, hands[name], detail[name]) for name in hands]):
            detail[short.name] += 1
            asked += 1
        whole = [ranking.read(name, cards) for name, cards in hands.items()]
        assert [each.name for each in best_of(told)] == [each.name for each in best_of(whole)]
    assert asked > 50


def test_those_who_have_told_least_are_asked_first():
    ranking = build("52", "poker")
    told = [read(ranking, hand, in_part=True) for hand in ("JJ9", "99", "JJ")]
    assert must_tell_more(told).name == "JJ"
    assert must_tell_more(told[:2]) is None


@pytest.mark.parametrize(
    ("kind", "worst_first"),
    [("poker", ["2c", "2d", "2h", "2s", "3c", "Ac"]), ("ace-to-five", ["Ks", "Kh", "Kc", "Qs", "2s", "As"])],
)
def test_the_worst_card_brings_the_betting_in(kind, worst_first):
    assert rises(map(build("52", kind).bring_in_order, worst_first))


def test_only_sets_and_high_cards_count_among_cards_showing():
    showing = build("52", "poker").face_up_strength
    order = ["9h 8h 7h 6h", "Ah 2d 3c 5s", "2h 2d 3c 4s", "3h 3d 2c 2s", "2h 2d 2c 3s"]
    assert rises(showing(cards.split()) for cards in order)
