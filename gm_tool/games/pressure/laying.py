"""`auto`: what the app lays for a side."""

from gm_tool.core.cards import Cards
from gm_tool.core.playing_cards import JOKER, naturals, suit_place
from gm_tool.games.pressure.beating import strength
from gm_tool.games.pressure.contest import Side
from gm_tool.games.pressure.resolution import is_one_colour
from gm_tool.games.pressure.rules import PressureRules


def auto_lay(hand: Cards, side: Side, rules: PressureRules) -> Cards:
    """Every card, or the jokers with every card of one colour: whichever totals more before beating.

    Among equal totals it lays fewer cards, then the higher cards, then the earlier suit.
    """
    colours = dict.fromkeys(rules.colour_of(card) for card in hand if card != JOKER)
    options = [
        hand,
        *(tuple(c for c in hand if c == JOKER or rules.colour_of(c) == colour) for colour in colours),
    ]

    def merit(cards: Cards) -> tuple[int, int, list[int], int]:
        natural = naturals(cards)
        total = sum(map(rules.points, natural)) + rules.values.A * cards.count(JOKER)
        bonus = side.bonus if side.any_colour or is_one_colour(natural, rules) else 0
        first_suit = min(map(suit_place, natural), default=0)
        return total + bonus, -len(cards), sorted(map(strength, cards), reverse=True), -first_suit

    return max(options, key=merit)
