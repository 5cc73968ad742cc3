"""The pressure test's counts and estimates against `auto` and the judge, hand by hand."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest
from msgspec.structs import replace

from gm_tool.core.model.cards import without
from gm_tool.core.model.playing_cards import full_deck
from gm_tool.games.pressure.contest import Contest, Outcome, Side
from gm_tool.games.pressure.judge import auto_lay, resolve
from gm_tool.games.pressure.odds.chances import chances_of, ways_to_lay
from gm_tool.games.pressure.odds.count import UnknownHand
from gm_tool.games.pressure.odds.estimate import Sample, deal
from gm_tool.games.pressure.play import unseen_cards
from gm_tool.games.pressure.rules import PressureRules, Values

VALUES = [Values(), Values(), Values(A=1), Values(10, 10, 10, 10), Values(0, 0, 0, 0), Values(2, 3, 1000, 11)]


def cards(text):
    return tuple(text.split())


def any_rules(chance):
    return PressureRules(
        values=chance.choice(VALUES),
        colour=chance.choice(["suit", "red-black"]),
        beating=chance.choice(["together", "strongest-first"]),
        jokers=chance.randint(0, 4),
    )


def any_terms(chance):
    return Side(
        auto=True,
        bonus=chance.choice([0, 1, 3, 8, 12, 20, 27, 45, 10**9]),
        modifier=chance.randint(-3, 3),
        sleeve=chance.choice([0, 2]),
        any_colour=chance.random() < 0.15,
        destiny=chance.random() < 0.4,
    )


def played(contest, hands, rules):
    """`hands` are those of the `auto` sides."""
    hands = iter(hands)
    for number, side in enumerate(contest.sides):
        if side.auto:
            contest = contest.with_side(number, replace(side, cards=auto_lay(tuple(next(hands)), side, rules)))
    return contest, resolve(contest, rules)


def effect(contest, hands, rules):
    contest, verdict = played(contest, hands, rules)
    return verdict.effect, *(0 < len(verdict.beaten(n)) == len(contest.sides[n].laid) for n in (0, 1))


def small_deck(chance, rules, size):
    """Mostly the cards that jokers want, and few enough ranks for colours to tie."""
    ranks = chance.choice(["AKQJ", "AKQJT", "AKT92", "AK432", "QJT987", "23456789TJQKA"])
    deck = chance.sample([card for card in rules.cards if card[0] in ranks], size - rules.jokers) + ["X"] * rules.jokers
    chance.shuffle(deck)
    return deck


@pytest.mark.parametrize("seed", range(90))
def test_exact_counts_under_any_house_rules(seed):
    chance = random.Random(seed)
    rules, laid = any_rules(chance), chance.choice([0, 1, 1, 2, 2, 3, 4, 5])
    deck = small_deck(chance, rules, laid + 10)
    own, unseen = deck[:laid], tuple(deck[laid:])
    if "X" in own and chance.random() < 0.3:
        own[own.index("X")] = "X=" + chance.choice([card for card in rules.cards[-20:-4] if card not in deck] or ["2c"])
    known = replace(any_terms(chance), auto=False, cards=tuple(own), mixed=laid > 1 and chance.random() < 0.15)
    contest = Contest((any_terms(chance),) * 2).with_side(seed % 2, known)
    expected = Counter(effect(contest, [hand], rules) for hand in combinations(unseen, 5))
    assert UnknownHand(contest, rules, unseen).effects(contest) == expected


@pytest.mark.parametrize("colour", ["suit", "red-black"])
@pytest.mark.parametrize("known", ["X", "X Ks", "X Qd", "Jh"])
def test_colours_that_tie_and_jokers_that_want_the_same_cards(colour, known):
    rules, unseen = PressureRules(colour=colour, jokers=3), cards("As Ah Ad Ac Kh Kd Kc 3s 3h 3c X X")
    contest = Contest((Side(auto=True, bonus=30), Side(cards=cards(known), bonus=2)))
    expected = Counter(effect(contest, [hand], rules) for hand in combinations(unseen, 5))
    assert UnknownHand(contest, rules, unseen).effects(contest) == expected


@pytest.mark.parametrize("seed", range(6))
def test_every_hand_of_the_whole_deck_is_counted_once(seed):
    chance = random.Random(seed)
    rules = any_rules(chance)
    contest = Contest((Side(cards=tuple(chance.sample(rules.cards, seed))), any_terms(chance)))
    assert chances_of(contest, rules, b"").total == comb(len(rules.cards) - seed, 5)


@pytest.mark.parametrize("known", ["K", "K 9 4", "Q Q", "X=Ah 9h"])
def test_cards_without_suits_and_chosen_jokers_count_as_the_app_plays_them(known):
    rules = PressureRules(jokers=known.count("X"), points_per_success=3, max_successes=4)
    side = Side(cards=cards(known), bonus=9, mixed=known[0] != "X" and known != "K")
    contest = Contest((side, Side(auto=True, bonus=20, modifier=-15)), need=3, power=1)
    unseen = unseen_cards(contest, rules)
    few = (*unseen[:3], *unseen[20:24], *unseen[-4:])
    expected = Counter(played(contest, [hand], rules)[1].outcome for hand in combinations(few, 5))
    assert +Counter(chances_of(contest, rules, b"", aside=without(unseen, few)).outcomes) == expected


@pytest.mark.parametrize(("number", "hand"), [(0, "Kh 9h 4h Qs 2c"), (1, "X As Ks 7d X")])
def test_each_way_to_lay_has_the_odds_of_laying_just_that(number, hand):
    rules, held = PressureRules(), cards(hand)
    contest = Contest((Side(auto=True, bonus=20),) * 2, need=2).with_side(number, Side(cards=held, bonus=12))
    ways = ways_to_lay(contest, number, rules, b"")
    assert len(ways) == (24 if "X" in held else 32)
    successes = [chances.success for _lay, chances in ways]
    assert successes == sorted(successes, reverse=number == 0)
    for lay, chances in ways[::5]:
        alone = contest.with_side(number, Side(cards=lay, bonus=12))
        assert chances == chances_of(alone, rules, b"", aside=without(held, lay))


def hands_of(seed, deck, samples):
    hands = deal(seed, len(deck), samples)
    return [
        [[card for card, deals in zip(deck, hand, strict=True) if deals >> number & 1] for hand in hands]
        for number in range(samples)
    ]


@pytest.mark.parametrize("seed", range(30))
def test_an_estimate_judges_each_of_its_deals_rightly(seed):
    chance = random.Random(seed)
    rules, (active, passive) = any_rules(chance), (any_terms(chance), any_terms(chance))
    sample = Sample(rules, b"%d" % seed, 300)
    expected = (effect(Contest((active, passive)), hands, rules) for hands in hands_of(b"%d" % seed, rules.cards, 300))
    assert sample.margins(active, passive) == Counter(expected)


class FacesOnly(PressureRules, frozen=True):
    """Nearly every deal has jokers on both sides, or colours that tie."""

    @property
    def cards(self):
        return full_deck(lowest=12, jokers=self.jokers)


@pytest.mark.parametrize("seed", range(12))
def test_an_estimate_judges_the_rare_deals_rightly(seed):
    chance = random.Random(seed)
    rules = FacesOnly(values=VALUES[seed // 2], colour=["suit", "red-black"][seed % 2], jokers=4)
    active, passive = (Side(auto=True, bonus=chance.choice([1, 2, 14, 40])) for _ in range(2))
    sample = Sample(rules, b"rare", 300)
    expected = (effect(Contest((active, passive)), hands, rules) for hands in hands_of(b"rare", rules.cards, 300))
    assert sample.margins(active, passive) == Counter(expected)


@pytest.mark.parametrize("size", [52, 54, 56])
def test_deals_are_ten_different_cards_and_favour_none(size):
    assert all(
        len(ours) == len(theirs) == 5 == len({*ours} - {*theirs}) for ours, theirs in hands_of(b"", range(size), 500)
    )
    for hand in deal(b"fair", size, 20_000):
        mean = 20_000 * 5 / size
        # Chi-squared with 55 degrees of freedom passes 100 once in 5,000 times.
        assert sum((deals.bit_count() - mean) ** 2 / mean for deals in hand) < 100
        pairs = [(first & second).bit_count() for first, second in combinations(hand, 2)]
        assert 0.5 < min(pairs) / (mean * 4 / (size - 1)) < max(pairs) / (mean * 4 / (size - 1)) < 1.5


def test_an_estimate_is_within_its_margin_of_a_known_answer():
    """With no jokers and equal terms the sides are alike, so each wins as often as the other."""
    contest = Contest((Side(auto=True, bonus=20), Side(auto=True, bonus=20)))
    chances = chances_of(contest, PressureRules(jokers=0), b"margin")
    assert not chances.is_exact
    assert 1.96 * (0.25 / chances.total) ** 0.5 <= 0.01
    assert chances.success == pytest.approx((1 - chances.share(Outcome.STALEMATE)) / 2, abs=0.01)
