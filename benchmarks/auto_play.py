"""`draw auto` and `keep auto` against rules of thumb, over seeded hands.

Each hand is played twice from the same cards: once with the first seat on `auto`, and once with it following the
rule of thumb, as all the other seats do. There is no betting, and a tie shares the pot. The figure is the first
seat's share of the pots. Run it as `python -m benchmarks.auto_play [HANDS]`.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from statistics import fmean, stdev
from typing import Any

from gm_tool.core.cards import HAND_SIZE, Cards, without
from gm_tool.core.playing_cards import JOKER, rank_of, suit_of
from gm_tool.games.poker.odds import best_discards
from gm_tool.games.poker.ranking import Rank, value_of
from gm_tool.games.poker.rules import PokerRules
from gm_tool.games.sabacc.cards import DECK
from gm_tool.games.sabacc.dice import SUITS, Roll
from gm_tool.games.sabacc.odds_count import before_shift, best_addition, best_selection
from gm_tool.games.sabacc.rules import SabaccRules
from gm_tool.games.sabacc.scoring import score_of, selections

HANDS = 5_000
SEATS = 4
MADE_HANDS = (Rank.STRAIGHT, Rank.FLUSH, Rank.FULL_HOUSE, Rank.STRAIGHT_FLUSH, Rank.ROYAL_FLUSH)

Drawing = Callable[[Cards, PokerRules], Cards]
Selecting = Callable[[Cards, Roll], Cards]


def keep_matches(held: Cards, rules: PokerRules) -> Cards:
    """Keep a made hand; else jokers and matched ranks; else the highest card."""
    if value_of(held, rules).rank in MADE_HANDS:
        return ()
    ranks = Counter(card[0] for card in held)
    loose = sorted((card for card in held if card != JOKER and ranks[card[0]] == 1), key=rank_of)
    return tuple(loose[:-1] if len(loose) + ranks[JOKER] == HAND_SIZE else loose)


def textbook(held: Cards, rules: PokerRules) -> Cards:
    """The same, but with no pair, draw to four of a suit or four in a row, or else keep the two highest cards."""
    loose = keep_matches(held, rules)
    if len(loose) < HAND_SIZE - 1 or JOKER in held:
        return loose
    fours = list(combinations(sorted(held, key=rank_of), HAND_SIZE - 1))
    suited = [four for four in fours if len(set(map(suit_of, four))) == 1]
    in_a_row = [four for four in fours if rank_of(four[-1]) - rank_of(four[0]) == len(four) - 1]
    return without(held, (suited + in_a_row)[0]) if suited or in_a_row else loose[:-1]


def closest_card(held: Cards, roll: Roll) -> Cards:
    return max(combinations(held, 1), key=lambda keep: score_of(keep, roll))


def closest_total(held: Cards, roll: Roll) -> Cards:
    """What the rule sheet says. Among equals, the fewest cards."""
    return max(selections(held, 1), key=lambda keep: score_of(keep, roll))


def keep_auto(held: Cards, roll: Roll) -> Cards:
    return best_selection(held, 1, roll)


def likeliest(held: Cards, roll: Roll) -> Cards:
    """The first line of `odds`."""
    return before_shift(held, list(selections(held, 1)), roll)[0].keep


def seats_from(deck: Cards, chance: random.Random) -> list[tuple[Cards, Cards]]:
    """Each seat's hand and its own five cards to draw from, so that one seat's choice changes no other's cards."""
    cards = tuple(chance.sample(deck, len(deck)))
    starts = range(0, 2 * HAND_SIZE * min(SEATS, len(deck) // (2 * HAND_SIZE)), 2 * HAND_SIZE)
    return [(cards[start:][:HAND_SIZE], cards[start:][HAND_SIZE : 2 * HAND_SIZE]) for start in starts]


def share(own: Any, rivals: Sequence[Any]) -> float:
    return 0.0 if own < max(rivals) else 1 / (1 + rivals.count(own))


def poker_hand(rules: PokerRules, thumb: Drawing, chance: random.Random) -> tuple[float, float]:
    def final(choose: Drawing, held: Cards, stock: Cards) -> object:
        return value_of((without(held, choose(held, rules)) + stock)[:HAND_SIZE], rules)

    first, *others = seats_from(rules.cards, chance)
    rivals = [final(thumb, *seat) for seat in others]
    return share(final(best_discards, *first), rivals), share(final(thumb, *first), rivals)


def sabacc_hand(own: Selecting, thumb: Selecting, chance: random.Random) -> tuple[float, float]:
    roll = Roll(chance.choice(SabaccRules().gold_die), chance.choice(SUITS))

    def final(choose: Selecting, held: Cards, stock: Cards) -> object:
        kept = choose(held, roll)
        return score_of(kept + best_addition(kept, stock[len(kept) :], roll), roll)

    first, *others = seats_from(DECK, chance)
    rivals = [final(thumb, *seat) for seat in others]
    return share(final(own, *first), rivals), share(final(thumb, *first), rivals)


MATCHES: dict[str, Callable[[random.Random], tuple[float, float]]] = {
    "draw auto / keep matches": partial(poker_hand, PokerRules(), keep_matches),
    "draw auto / textbook": partial(poker_hand, PokerRules(), textbook),
    "draw auto / textbook, 36 cards": partial(poker_hand, PokerRules(deck=36), textbook),
    "draw auto / textbook, 54 cards": partial(poker_hand, PokerRules(deck=54), textbook),
    "keep auto / closest card": partial(sabacc_hand, keep_auto, closest_card),
    "keep auto / closest total": partial(sabacc_hand, keep_auto, closest_total),
    "first of odds / closest total": partial(sabacc_hand, likeliest, closest_total),
}


def main(hands: int) -> None:
    print(f"{f'Share of {hands} pots':34}{'auto':>7}{'thumb':>7}  gain in points, at 95%")
    for name, play in MATCHES.items():
        chance = random.Random(1)
        auto, thumb = zip(*(play(chance) for _hand in range(hands)), strict=True)
        gains = [100 * (ours - theirs) for ours, theirs in zip(auto, thumb, strict=True)]
        margin = 1.96 * stdev(gains) / hands**0.5
        print(f"{name:34}{fmean(auto):7.1%}{fmean(thumb):7.1%}  {fmean(gains):+.2f} ± {margin:.2f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else HANDS)
