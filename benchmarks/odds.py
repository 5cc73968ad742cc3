"""The odds, beside phevaluator going through all 2,598,960 draws of one poker hand.

Every round deals new cards and bonuses, and times the yardstick and each job in turn, in processor time. A job is
the whole answer, from the typed words to the reply. "First" is its first call in a new process, with the import of
its modules. Hold'em is also timed in eval7, a compiled evaluator, if that is installed.
Run it as `python -m benchmarks.odds [ROUNDS]`.
"""

import compileall
import random
import resource
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import combinations, starmap
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

# The public `evaluate_cards` checks its arguments in Python first, and would make a much slower yardstick.
from phevaluator._pheval import evaluate_5cards
from phevaluator.card import Card

import gm_tool
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.model.cards import HAND_SIZE, Cards, without
from gm_tool.core.model.playing_cards import full_deck
from gm_tool.games.rankings.decks import deck_of
from gm_tool.games.rankings.poker.scores import Rank
from gm_tool.session.commands.calculator import ODDS, PocketCalculator

T = TypeVar("T")

ROUNDS = 9
POKER = "All 32 draws"
FLOP, BEFORE_FLOP = "Hold'em on the flop, exact", "Hold'em before it, ±1 point"
TARGETS = {
    POKER: 0.01,
    "Exact pressure odds": 0.15,
    "All 31 selections": 0.05,
    "An estimate": 0.15,
    FLOP: 0.3,
    BEFORE_FLOP: 0.3,
}
# phevaluator numbers hands from the best. These are the last numbers of each rank.
WORST = dict(zip(reversed(Rank), (1, 10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462), strict=True))


def timed(job: Callable[[], T]) -> tuple[float, T]:
    started = time.process_time()
    result = job()
    return time.process_time() - started, result


def enumerate_draws(hand: Cards) -> dict[Cards, Counter[int]]:
    unseen = [Card.to_id(card) for card in without(full_deck(), hand)]
    values = {}
    for count in range(HAND_SIZE + 1):
        for discard in combinations(hand, count):
            evaluate = partial(evaluate_5cards, *map(Card.to_id, without(hand, discard)))
            values[discard] = Counter(starmap(evaluate, combinations(unseen, count)))
    return values


def check_equal(values: dict[Cards, Counter[int]], options: list[dict[str, Any]]) -> None:
    expected: dict[Cards, Counter[str]] = defaultdict(Counter)
    for discard, counts in values.items():
        for value, count in counts.items():
            expected[discard][next(rank for rank, worst in WORST.items() if value <= worst)] += count
    if expected != {option["discard"]: option["ranks"] for option in options}:
        raise SystemExit(f"The counts differ from phevaluator's for {max(values, key=len)}.")


def questions(hand: Cards, chance: random.Random) -> Iterator[tuple[str, str, str]]:
    """Each job's name, preset and words."""

    def test(active: str) -> str:
        return f"{active} +{chance.randint(4, 24)} vs auto +{chance.randint(4, 32)} need {chance.randint(1, 5)}"

    def cards(count: int, jokers: int = 2) -> str:
        return " ".join(chance.sample(full_deck(jokers=jokers), count))

    roll = f"roll {chance.choice([0, 5, -5, 10, -10])} circle"
    yield POKER, "poker", " ".join(hand)
    yield "Exact pressure odds", "pressure", test(cards(3))
    yield "All 31 selections", "sabacc", " ".join([roll, *chance.sample(deck_of("sabacc").cards, HAND_SIZE)])
    yield "An estimate", "pressure", test("auto")
    yield "Exact odds, a joker laid", "pressure", test(f"X {cards(2, jokers=0)}")
    yield "All 32 ways to lay a hand", "pressure", test(f"hand {cards(HAND_SIZE)}")
    dealt = chance.sample(full_deck(), 7)
    rivals = "{} {} vs {} {}".format(*dealt)
    yield FLOP, "holdem", f"board {' '.join(dealt[4:])} {rivals}"
    yield BEFORE_FLOP, "holdem", rivals


def wins_by_eval7(data: dict[str, Any], chance: random.Random) -> list[int]:
    """The same job: each hand's wins over every board, or over as many random ones."""
    import eval7

    first, second = ([*map(eval7.Card, hand["cards"])] for hand in data["hands"])
    board = [*map(eval7.Card, data["board"])]
    unseen = [card for card in map(eval7.Card, full_deck()) if card not in first + second + board]
    lacking = HAND_SIZE - len(board)
    sampled = (chance.sample(unseen, lacking) for _deal in range(data["total"]))
    wins = [0, 0]
    for more in combinations(unseen, lacking) if data["exact"] else sampled:
        whole = [*board, *more]
        lead = eval7.evaluate(first + whole) - eval7.evaluate(second + whole)
        if lead:
            wins[lead < 0] += 1
    return wins


def eval7_in_c(data: dict[str, Any]) -> float:
    """Its own sampler, which gives one hand's share."""
    import eval7

    first, second = (hand["cards"] for hand in data["hands"])
    rival = eval7.HandRange("".join(second))
    share: float = eval7.py_hand_vs_range_monte_carlo([*map(eval7.Card, first)], rival, [], data["total"])
    return share


def beside_eval7(name: str, data: dict[str, Any], chance: random.Random) -> Iterator[tuple[str, float]]:
    seconds, wins = timed(partial(wins_by_eval7, data, chance))
    # Two estimates, each within a point 19 times in 20, are all but sure to lie within three.
    allowed = 0 if data["exact"] else 0.03 * data["total"]
    if any(abs(theirs - hand["wins"]) > allowed for theirs, hand in zip(wins, data["hands"], strict=True)):
        raise SystemExit(f"The chances differ from eval7's for {data}.")
    yield f"  eval7, {'every board' if name == FLOP else 'a Python loop'}", seconds
    if name == BEFORE_FLOP:
        yield "  eval7, its own sampler", timed(partial(eval7_in_c, data))[0]


def ask(preset: str, words: str) -> tuple[float, dict[str, Any]]:
    calculator = PocketCalculator(ODDS, read_preset(preset), seed=1)
    seconds, reply = timed(partial(calculator.run, words))
    return seconds, reply.results[0].data


def ask_first(preset: str, words: str) -> tuple[float, float]:
    """The seconds, and the process's peak memory in MB."""
    seconds = ask(preset, words)[0]
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def in_new_process(preset: str, words: str) -> tuple[float, float]:
    with get_context("forkserver").Pool(1) as pool:
        return pool.apply(ask_first, (preset, words))


def main(rounds: int) -> None:
    compileall.compile_dir(Path(gm_tool.__file__).parent, quiet=1)  # As an installation does.
    chance = random.Random(1)
    yardsticks, memory = [], 0.0
    later: dict[str, list[float]] = defaultdict(list)
    first: dict[str, list[float]] = defaultdict(list)
    for _name, preset, words in questions(full_deck()[:HAND_SIZE], chance):
        ask(preset, words)
    for _round in range(rounds):
        hand = tuple(chance.sample(full_deck(), HAND_SIZE))
        yardstick, values = timed(partial(enumerate_draws, hand))
        yardsticks.append(yardstick)
        for name, preset, words in [*questions(hand, chance), ("The difficulty table", "pressure", "table")]:
            if words != "table":  # It is worked out once for each set of rules.
                seconds, data = ask(preset, words)
                later[name].append(seconds / yardstick)
                if name == POKER:
                    check_equal(values, data["options"])
                if preset == "holdem" and find_spec("eval7"):
                    for label, seconds in beside_eval7(name, data, chance):
                        later[label].append(seconds / yardstick)
            seconds, peak = in_new_process(preset, words)
            first[name].append(seconds / yardstick)
            memory = max(memory, peak)
    print(f"phevaluator: {median(yardsticks):.2f} s, the median of {rounds} rounds. All poker counts are equal.")
    print(f"{'As a share of that':28}{'target':>8}{'median':>9}{'worst':>9}{'first':>9}{'worst':>9}")
    for name in dict.fromkeys([*later, *first]):
        figures = [
            f"{pick(each):9.4f}" if each else " " * 9 for each in (later[name], first[name]) for pick in (median, max)
        ]
        print(f"{name:28}{TARGETS.get(name, ''):>8}{''.join(figures)}")
    print(f"Peak memory of a process that answers one question: {memory:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else ROUNDS)
