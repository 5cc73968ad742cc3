"""Arithmetic on thousands of deals at once. Each deal is one bit of an integer, so one `&` looks at them all."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import zip_longest
from operator import or_

Deals = int
"""The deals in which something is so."""
Number = list[Deals]
"""A whole number for each deal: for each binary digit, from the lowest, the deals in which it is 1."""


def any_of(sets: Iterable[Deals]) -> Deals:
    """Of a `Number`, these are the deals in which it is above 0."""
    return reduce(or_, sets, 0)


def worth(amount: int, where: Deals) -> Number:
    """`amount` in these deals, and 0 in the others."""
    return [where if amount >> place & 1 else 0 for place in range(amount.bit_length())] if where else []


def total(numbers: Iterable[Number]) -> Number:
    result: Number = []
    for number in numbers:
        longer, carry = [], 0
        for old, digit in zip_longest(result, number, fillvalue=0):
            if digit and carry:
                half = old ^ digit
                old, carry = half ^ carry, old & digit | half & carry
            elif added := digit or carry:
                old, carry = old ^ added, old & added
            longer.append(old)
        result = [*longer, carry] if carry else longer
    return result


def how_many(sets: Iterable[Deals]) -> Number:
    return total([each] for each in sets)


def one_less(number: Number, where: Deals) -> Number:
    """It must be above 0 there."""
    result = []
    for digit in number:
        result.append(digit ^ where)
        where &= result[-1]
    return result


def exceeds(first: Sequence[Number], second: Sequence[Number]) -> Deals:
    """Where the first numbers are greater, compared as tuples are."""
    greater = 0
    for ours, theirs in zip(reversed(first), reversed(second), strict=True):
        for our_digit, their_digit in zip_longest(ours, theirs, fillvalue=0):
            greater ^= (greater ^ our_digit) & (our_digit ^ their_digit)
    return greater


def choose(where: Deals, there: Deals, elsewhere: Deals) -> Deals:
    return elsewhere ^ (there ^ elsewhere) & where


def differences(first: Number, second: Number, among: Deals) -> dict[int, int]:
    """In how many of these deals `first - second` has each value."""
    # Turning over the digits of a number subtracts it from the highest that they can hold.
    groups = {1 - 2 ** len(second): among} if among else {}
    for place, digit in enumerate(total([first, [among & ~each for each in second]])):
        for value, deals in list(groups.items()):
            if ones := deals & digit:
                groups[value + 2**place] = ones
                groups[value] ^= ones
                if not groups[value]:
                    del groups[value]
    return {value: deals.bit_count() for value, deals in groups.items()}
