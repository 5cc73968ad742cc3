"""Sabacc's counts against the judge, shift by shift."""

import random
from itertools import combinations

import pytest

from gm_tool.core.cards import without
from gm_tool.games.sabacc.cards import DECK
from gm_tool.games.sabacc.dice import Roll
from gm_tool.games.sabacc.odds_count import Shifts, before_shift, best_addition, best_selection
from gm_tool.games.sabacc.scoring import score_of, selections


def cards(text):
    return tuple(text.split())


def judged(keep, unseen, roll):
    hits = [
        any(score_of(keep + more, roll).closeness == 0 for more in selections(drawn))
        for drawn in combinations(unseen, 5 - len(keep))
    ]
    return len(hits), sum(hits)


@pytest.mark.parametrize("target", [0, 5, -10, 27, -100, 100])
def test_all_32_selections_from_a_small_deck(target):
    chance, roll = random.Random(target), Roll(target, "circle")
    small = [*chance.sample(DECK[:-2], 12), *["0"] * (2 if target % 2 else 0)]
    chance.shuffle(small)
    held, unseen = tuple(small[:5]), tuple(small[5:])
    shifts = Shifts(unseen, 5)
    for keep in selections(held):
        assert shifts.option(keep, 5 - len(keep), roll)[2:] == judged(keep, unseen, roll), keep


def test_the_farthest_totals_that_a_shift_can_add():
    unseen = cards("-10c -10t -10s -9c -9t +10c +10t +10s +9c +9t")
    for target in (-48, 48):
        assert Shifts(unseen, 5).option((), 5, Roll(target, "circle")).on_target == 1


def test_short_shifts_from_the_whole_deck():
    held, roll = cards("+2c 0 -7s +9c -1t"), Roll(-5, "square")
    for option in before_shift(held, list(selections(held, 3)), roll):
        assert (option.draws, option.on_target) == judged(option.keep, without(DECK, held), roll)


@pytest.mark.parametrize("fewest", [0, 1, 3, 5])
def test_auto_takes_the_best_score_and_breaks_ties_by_the_odds(fewest):
    chance = random.Random(fewest)
    for _ in range(8):
        held, roll = tuple(chance.sample(DECK, 5)), Roll(chance.choice([0, 5, -10]), "triangle")
        options = {option.keep: option for option in before_shift(held, list(selections(held, fewest)), roll)}
        chosen = options[best_selection(held, fewest, roll)]
        assert (chosen.score, chosen.chance) == max((option.score, option.chance) for option in options.values())


def test_of_two_totals_equally_close_auto_takes_the_likelier_to_be_mended():
    held, roll = cards("+6t +4t +10s +10t -10s"), Roll(5, "circle")
    first, second = before_shift(held, [("+6t",), ("+4t",)], roll)
    assert first.chance > second.chance
    assert best_selection(held, 1, roll) == best_selection(held[::-1], 1, roll) == first.keep


def test_after_the_shift_auto_adds_what_scores_best():
    roll = Roll(5, "circle")
    assert best_addition(("+4t",), cards("+1t +3c -2c +9s"), roll) == cards("+3c -2c")
    assert best_addition(("+5t",), cards("+1t +3s"), roll) == ()
