"""Poker's counts against the judge, draw by draw."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from gm_tool.core.cards import without
from gm_tool.games.poker.odds import best_discards
from gm_tool.games.poker.odds_count import Unseen, by_lead, draws_for
from gm_tool.games.poker.ranking import Rank, value_of
from gm_tool.games.poker.rules import PokerRules


def cards(text):
    return tuple(text.split())


def judged(kept, unseen, rules):
    values = (value_of(kept + drawn, rules) for drawn in combinations(unseen, 5 - len(kept)))
    return Counter((value.rank, value.deciders[0]) for value in values)


def counted(counter, kept):
    endings = counter.endings(kept).items()
    return {(rank, lead): ways for rank, leads in endings for lead, ways in enumerate(by_lead(leads)) if ways}


def check_every_draw(held, unseen, rules, most=5):
    counter = Unseen(unseen, rules)
    for size in range(5 - most, 6):
        for kept in combinations(held, size):
            assert counted(counter, kept) == judged(kept, unseen, rules), kept


@pytest.mark.parametrize("deck", [32, 36, 52, 54])
@pytest.mark.parametrize("seed", range(4))
def test_all_32_draws_from_a_small_deck(deck, seed):
    """Few suits and neighbouring ranks make straights and flushes common; few ranks do so for sets."""
    rules, chance = PokerRules(deck=deck, flush_beats_full_house=seed == 1), random.Random(seed)
    ranks = list(dict.fromkeys(card[0] for card in rules.cards if card != "X"))
    corners = [(ranks[:6] + ranks[-1:], "sh"), (ranks[-7:], "sh"), (ranks[-2:] + ranks[:2], "shdc"), (ranks, "shd")]
    ranks, suits = corners[seed]
    small = [*chance.sample([rank + suit for rank in ranks for suit in suits], 14), *["X"] * rules.jokers]
    chance.shuffle(small)
    check_every_draw(tuple(small[:5]), tuple(small[5:]), rules)


@pytest.mark.parametrize(
    ("deck", "hand"),
    [
        (52, "Jc Js 9d 7s 2c"),
        (52, "Ah 2h 3h 4h 5h"),
        (36, "Ah 6h 7h 8h Kc"),
        (32, "As 7d 8d 9d 9c"),
        (54, "Th Jh Qh Kh 2c"),
        (54, "9s 9h 9d 9c X"),
    ],
)
def test_short_draws_from_the_whole_deck(deck, hand):
    rules = PokerRules(deck=deck)
    check_every_draw(cards(hand), without(rules.cards, cards(hand)), rules, most=1 if "X" in hand else 2)


def test_a_hand_with_both_jokers():
    check_every_draw(cards("X X Ah 2h Kh"), cards("3h 5h Qh Th 9h As Ad Ac 4c Kc"), PokerRules(deck=54), most=3)


def test_the_known_frequencies_of_dealt_hands():
    rules, ranks = PokerRules(), Counter()
    for (rank, _lead), ways in counted(Unseen(rules.cards, rules), ()).items():
        ranks[rank] += ways
    assert [ranks[rank] for rank in Rank] == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]


@pytest.mark.parametrize("deck", [32, 36, 52, 54])
def test_every_draw_is_counted_once_and_the_strongest_comes_first(deck):
    rules, chance = PokerRules(deck=deck), random.Random(deck)
    for _ in range(10):
        draws = draws_for(tuple(chance.sample(rules.cards, 5)), rules)
        assert len(draws) == 32
        assert [draw.draws for draw in draws] == [comb(deck - 5, len(draw.discard)) for draw in draws]
        strengths = [round(draw.strength, 9) for draw in draws]
        assert strengths == sorted(strengths, reverse=True)


def test_strength_is_the_chance_of_beating_five_dealt_hands():
    rules, chance, held = PokerRules(), random.Random(1), cards("9c 9s Jd 7s 2c")
    own = value_of(held, rules)
    wins = sum(all(value_of(chance.sample(rules.cards, 5), rules) < own for _ in range(5)) for _ in range(4000))
    assert draws_for(held, rules, most=0)[0].strength == pytest.approx(wins / 4000, abs=0.025)


@pytest.mark.parametrize(
    ("hand", "discard"),
    [
        ("Jc Js 9d 7s 2c", "9d 7s 2c"),
        ("Jc Js 9d 9s 2c", "2c"),
        ("Jc Js Jd 9s 2c", "9s 2c"),
        ("Th Jh Qh Kh 2c", "2c"),
        ("5c 6d 7h 8h 9h", ""),
        ("9c 9d 9h 9s 2h", ""),
    ],
)
def test_auto_makes_the_textbook_draws(hand, discard):
    assert best_discards(cards(hand), PokerRules()) == cards(discard)


def test_auto_keeps_to_max_draw_and_throws_the_lowest():
    assert best_discards(cards("Jc Js 9d 7s 2c"), PokerRules(max_draw=2)) == cards("7s 2c")
    assert best_discards(cards("Jc Js 9d 7s 2c"), PokerRules(max_draw=0)) == ()


def test_strength_follows_the_house_order_of_ranks():
    def strength(hand, **keys):
        return draws_for(cards(hand), PokerRules(deck=36, **keys), most=0)[0].strength

    flush, full_house = "Ah Qh 9h 7h 6h", "9c 9d 9s 7c 7d"
    assert strength(flush) < strength(full_house)
    assert strength(flush, flush_beats_full_house=True) > strength(full_house, flush_beats_full_house=True)
