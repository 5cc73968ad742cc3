"""How close a selection comes to the dice, and why one beats another."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.core.game import Reading
from gm_tool.core.language import _, _n
from gm_tool.core.refusal import Illegal
from gm_tool.core.text import signed
from gm_tool.core.vocabulary import local
from gm_tool.games.sabacc.cards import SYMBOLS, check_in_deck, is_of_suit, points
from gm_tool.games.sabacc.dice import Roll
from gm_tool.games.sabacc.rules import SabaccRules


class Score(NamedTuple):
    """The higher score wins."""

    closeness: int
    """Minus the distance from the target."""
    suited: int


def total_of(cards: Cards) -> int:
    return sum(map(points, cards))


def score_of(cards: Cards, roll: Roll) -> Score:
    return Score(-abs(total_of(cards) - roll.target), sum(is_of_suit(card, roll.suit) for card in cards))


def selections(cards: Cards, fewest: int = 0) -> Iterator[Cards]:
    """Every choice of these cards, the smallest first."""
    for size in range(fewest, len(cards) + 1):
        yield from combinations(cards, size)


def check_size(size: int, fewest: int, most: int = HAND_SIZE) -> None:
    if not fewest <= size <= most:
        raise Illegal(
            _("The number of cards must be {least} to {most}, not {count}.", least=fewest, most=most, count=size)
        )


def read_hand(name: str, cards: Cards, roll: Roll, rules: SabaccRules) -> Reading:
    check_in_deck(cards)
    check_size(len(cards), rules.min_selection)
    score = score_of(cards, roll)
    facts = {"total": total_of(cards), "distance": -score.closeness, "suited": score.suited}
    return Reading(name, cards, tuple(score), {**facts, "target": roll.target, "suit": roll.suit})


def _closeness(reading: Reading) -> str:
    distance = reading.facts["distance"]
    return _("off by {distance}", distance=distance) if distance else _("on target")


def _symbol(reading: Reading) -> str:
    return SYMBOLS[reading.facts["suit"][0]]


def describe(reading: Reading) -> str:
    return _(
        "total {total}, {closeness}, {suited} of suit {suit}",
        total=signed(reading.facts["total"]),
        closeness=_closeness(reading),
        suited=reading.facts["suited"],
        suit=_symbol(reading),
    )


def explain(best: Reading, other: Reading) -> str:
    mine, theirs = best.facts, other.facts
    if mine["distance"] != theirs["distance"]:
        return _(
            "{total} is closer to the target of {target} than {other}",
            total=signed(mine["total"]),
            target=signed(mine["target"]),
            other=signed(theirs["total"]),
        )
    values = {"closeness": _closeness(best), "suit": f"{_symbol(best)} {local(mine['suit'])}"}
    if mine["suited"] != theirs["suited"]:
        return _n(
            "both are {closeness}; the suit ({suit}) decides, {count} card to {other}",
            "both are {closeness}; the suit ({suit}) decides, {count} cards to {other}",
            mine["suited"],
            other=theirs["suited"],
            **values,
        )
    return _n(
        "each is {closeness}, with {count} card of the suit ({suit})",
        "each is {closeness}, with {count} cards of the suit ({suit})",
        mine["suited"],
        **values,
    )
