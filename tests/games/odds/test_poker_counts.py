"""Poker's counts against the judge, draw by draw."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from gm_tool.core.model.cards import without
from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.kinds import ranking_of
from gm_tool.games.rankings.poker.draws import Unseen, best_discards, by_lead, draws_for
from gm_tool.games.rankings.poker.scores import Rank


def poker(deck=52, flush_beats_full_house=False):
    return ranking_of(deck, "poker", Layout(5, 5), flush_beats_full_house)


def cards(text):
    return tuple(text.split())


def judged(kept, unseen, ranking):
    scores = (ranking.strength(kept + drawn) for drawn in combinations(unseen, 5 - len(kept)))
    return Counter((ranking.order[score[0]], score[1]) for score in scores)


def counted(counter, kept):
    endings = counter.endings(kept).items()
    return {(rank, lead): ways for rank, leads in endings for lead, ways in enumerate(by_lead(leads)) if ways}


def check_every_draw(held, unseen, ranking, most=5):
    counter = Unseen(unseen, ranking.deck.cards)
    for size in range(5 - most, 6):
        for kept in combinations(held, size):
            assert counted(counter, kept) == judged(kept, unseen, ranking), kept


@pytest.mark.parametrize("deck", [32, 36, 52, 54])
@pytest.mark.parametrize("seed", range(4))
def test_all_32_draws_from_a_small_deck(deck, seed):
    """Few suits and neighbouring ranks make straights and flushes common; few ranks do so for sets."""
    ranking, chance = poker(deck=deck, flush_beats_full_house=seed == 1), random.Random(seed)
    ranks = list(dict.fromkeys(card[0] for card in ranking.deck.cards if card != "X"))
    corners = [(ranks[:6] + ranks[-1:], "sh"), (ranks[-7:], "sh"), (ranks[-2:] + ranks[:2], "shdc"), (ranks, "shd")]
    ranks, suits = corners[seed]
    small = [
        *chance.sample([rank + suit for rank in ranks for suit in suits], 14),
        *["X"] * ranking.deck.cards.count("X"),
    ]
    chance.shuffle(small)
    check_every_draw(tuple(small[:5]), tuple(small[5:]), ranking)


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
    ranking = poker(deck=deck)
    check_every_draw(cards(hand), without(ranking.deck.cards, cards(hand)), ranking, most=1 if "X" in hand else 2)


def test_a_hand_with_both_jokers():
    check_every_draw(cards("X X Ah 2h Kh"), cards("3h 5h Qh Th 9h As Ad Ac 4c Kc"), poker(deck=54), most=3)


def test_the_known_frequencies_of_dealt_hands():
    ranking, ranks = poker(), Counter()
    for (rank, _lead), ways in counted(Unseen(ranking.deck.cards, ranking.deck.cards), ()).items():
        ranks[rank] += ways
    assert [ranks[rank] for rank in Rank] == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]


@pytest.mark.parametrize("deck", [32, 36, 52, 54])
def test_every_draw_is_counted_once_and_the_strongest_comes_first(deck):
    ranking, chance = poker(deck=deck), random.Random(deck)
    for _ in range(10):
        draws = draws_for(tuple(chance.sample(ranking.deck.cards, 5)), ranking, 5)
        assert len(draws) == 32
        assert [draw.draws for draw in draws] == [comb(deck - 5, len(draw.discard)) for draw in draws]
        strengths = [round(draw.strength, 9) for draw in draws]
        assert strengths == sorted(strengths, reverse=True)


def test_strength_is_the_chance_of_beating_five_dealt_hands():
    ranking, chance, held = poker(), random.Random(1), cards("9c 9s Jd 7s 2c")
    own = ranking.strength(held)
    wins = sum(all(ranking.strength(chance.sample(ranking.deck.cards, 5)) < own for _ in range(5)) for _ in range(4000))
    assert draws_for(held, ranking, most=0)[0].strength == pytest.approx(wins / 4000, abs=0.025)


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
    assert best_discards(cards(hand), poker(), 5) == cards(discard)


def test_auto_keeps_to_max_draw_and_throws_the_lowest():
    assert best_discards(cards("Jc Js 9d 7s 2c"), poker(), 2) == cards("7s 2c")
    assert best_discards(cards("Jc Js 9d 7s 2c"), poker(), 0) == ()


def test_strength_follows_the_house_order_of_ranks():
    def strength(hand, **keys):
        return draws_for(cards(hand), poker(deck=36, **keys), most=0)[0].strength

    flush, full_house = "Ah Qh 9h 7h 6h", "9c 9d 9s 7c 7d"
    assert strength(flush) < strength(full_house)
    assert strength(flush, flush_beats_full_house=True) > strength(full_house, flush_beats_full_house=True)
