"""Sabacc's counts against the judge, shift by shift."""

import random
from itertools import combinations

import pytest

from gm_tool.core.model.cards import without
from gm_tool.games.rankings.judge import Dice
from gm_tool.games.rankings.totals.shifts import Shifts, before_shift, best_addition, best_selection, selections
from gm_tool.games.sabacc import GAME

SHIFT = GAME.ranking
DECK = SHIFT.deck.cards


def shifts_of(unseen):
    return Shifts([SHIFT.total([card]) for card in unseen], 5)


def cards(text):
    return tuple(text.split())


def judged(keep, unseen, roll):
    hits = [
        any(SHIFT.total(keep + more) == roll.total for more in selections(drawn))
        for drawn in combinations(unseen, 5 - len(keep))
    ]
    return len(hits), sum(hits)


@pytest.mark.parametrize("target", [0, 5, -10, 27, -100, 100])
def test_all_32_selections_from_a_small_deck(target):
    chance, roll = random.Random(target), Dice(target, "circle")
    small = [*chance.sample(DECK[:-2], 12), *["0"] * (2 if target % 2 else 0)]
    chance.shuffle(small)
    held, unseen = tuple(small[:5]), tuple(small[5:])
    shifts = shifts_of(unseen)
    for keep in selections(held):
        assert shifts.hits(5 - len(keep), target - SHIFT.total(keep)) == judged(keep, unseen, roll)[1], keep


def test_the_farthest_totals_that_a_shift_can_add():
    unseen = cards("-10c -10t -10s -9c -9t +10c +10t +10s +9c +9t")
    for target in (-48, 48):
        assert shifts_of(unseen).hits(5, target) == 1


def test_short_shifts_from_the_whole_deck():
    held, roll = cards("+2c 0 -7s +9c -1t"), Dice(-5, "square")
    for option in before_shift(held, list(selections(held, 3)), SHIFT, roll):
        assert (option.draws, option.on_target) == judged(option.keep, without(DECK, held), roll)


@pytest.mark.parametrize("fewest", [0, 1, 3, 5])
def test_auto_takes_the_best_score_and_breaks_ties_by_the_odds(fewest):
    chance = random.Random(fewest)
    for _ in range(8):
        held, roll = tuple(chance.sample(DECK, 5)), Dice(chance.choice([0, 5, -10]), "triangle")
        options = {option.keep: option for option in before_shift(held, list(selections(held, fewest)), SHIFT, roll)}
        chosen = options[best_selection(held, fewest, SHIFT, roll)]
        assert (chosen.score, chosen.chance) == max((option.score, option.chance) for option in options.values())


def test_of_two_totals_equally_close_auto_takes_the_likelier_to_be_mended():
    held, roll = cards("+6t +4t +10s +10t -10s"), Dice(5, "circle")
    first, second = before_shift(held, [("+6t",), ("+4t",)], SHIFT, roll)
    assert first.chance > second.chance
    assert best_selection(held, 1, SHIFT, roll) == best_selection(held[::-1], 1, SHIFT, roll) == first.keep


def test_after_the_shift_auto_adds_what_scores_best():
    roll = Dice(5, "circle")
    assert best_addition(("+4t",), cards("+1t +3c -2c +9s"), SHIFT, roll) == cards("+3c -2c")
    assert best_addition(("+5t",), cards("+1t +3s"), SHIFT, roll) == ()
