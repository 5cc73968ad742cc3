"""Chance is fair, and the same for the same secret. The seeds are fixed, so no test here fails by bad luck."""

import hashlib
from collections import Counter
from itertools import permutations, product
from math import sqrt

import pytest

from gm_tool.core.model.chance import Chance, new_secret
from gm_tool.games.sabacc import GAME as SABACC
from gm_tool.games.steps.kinds.dice import thrown
from tests.support import Table

SECRET = new_secret(1)


def chances(count):
    return (Chance(SECRET, "deal", counter) for counter in range(count))


def looks_fair(seen, weights):
    """Pearson's chi-squared, within four standard deviations of its mean."""
    scale, freedom = seen.total() / weights.total(), len(weights) - 1
    statistic = sum((seen[key] - weight * scale) ** 2 / (weight * scale) for key, weight in weights.items())
    return seen.keys() <= weights.keys() and statistic < freedom + 4 * sqrt(2 * freedom)


def test_every_order_is_as_likely_as_any_other():
    orders = Counter(chance.shuffled("abcd") for chance in chances(12_000))
    assert looks_fair(orders, Counter(permutations("abcd")))


def test_the_same_measure_catches_the_classic_biased_shuffle():
    def swapped_with_any(chance):
        pile = list("abcd")
        for place in range(4):
            other = chance.below(4)
            pile[place], pile[other] = pile[other], pile[place]
        return tuple(pile)

    assert not looks_fair(Counter(map(swapped_with_any, chances(12_000))), Counter(permutations("abcd")))


def test_every_card_is_as_likely_in_every_place():
    places = Counter(pair for chance in chances(1_500) for pair in enumerate(chance.shuffled(range(52))))
    assert looks_fair(places, Counter(product(range(52), repeat=2)))


def test_the_dice_are_fair_and_independent():
    rolls = Counter((roll.target, roll.suit) for roll in (thrown(chance, SABACC) for chance in chances(9_000)))
    assert looks_fair(rolls, Counter(product(SABACC.rules.gold_die, ("circle", "triangle", "square"))))


def test_a_bound_that_does_not_divide_the_span_favours_no_result():
    third = 2**62
    assert looks_fair(Counter(chance.below(3 * third) // third for chance in chances(3_000)), Counter(range(3)))


def test_the_recipe_is_fixed_so_that_a_save_deals_alike_in_every_version():
    secret = hashlib.sha256(b"seed 1").digest()
    numbers = [int.from_bytes(hashlib.sha256(secret + b"deal:7:%d" % n).digest()[:8]) % 52 for n in range(3)]
    chance = Chance(new_secret(1), "deal", 7)
    assert [chance.below(52) for _number in numbers] == numbers
    assert Chance(SECRET, "deal", 7).shuffled(range(52))[-1] == numbers[0]


def test_secret_purpose_and_counter_each_change_the_shuffle():
    keys = list(product([SECRET, new_secret(2), new_secret(), new_secret()], ["deal", "deal1"], [1, 11]))
    assert len({Chance(*key).shuffled(range(52)) for key in keys}) == len(keys)


def dealt(table, *lines):
    table.run(*lines)
    return table.hand["cards"], table.hand["roll"]


@pytest.fixture
def sabacc(table):
    table.run("game sabacc; cards virtual; add Anna, Boris")
    return table


@pytest.mark.parametrize(("seed", "is_same"), [(1, True), (2, False), (None, False)])
def test_the_seed_decides_the_evening(sabacc, seed, is_same):
    other = Table("other", seed)
    again = dealt(other, "game sabacc; cards virtual; add Anna, Boris; deal; roll")
    other.session.close()
    assert (dealt(sabacc, "deal; roll") == again) is is_same


def test_nothing_done_after_an_undo_changes_the_cards_or_the_dice(sabacc):
    first = dealt(sabacc, "deal; roll")
    sabacc.run("undo", "test auto vs auto +500", "judge pressure auto vs auto")
    sabacc.refused("deal; roll; roll")
    sabacc.session.preview("deal; roll")
    sabacc.restart()
    assert dealt(sabacc, "deal", "roll") == first


def test_a_misdeal_is_followed_by_a_new_shuffle(sabacc):
    assert dealt(sabacc, "deal") != dealt(sabacc, "misdeal; deal")
