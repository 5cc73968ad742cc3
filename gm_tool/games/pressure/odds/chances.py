"""The chances of the six outcomes, for any mix of known and unknown cards."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations, starmap
from typing import NamedTuple

from msgspec.structs import replace

from gm_tool.core.cards import Cards, without
from gm_tool.core.playing_cards import lacks_suit
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Outcome
from gm_tool.games.pressure.odds.count import UnknownHand
from gm_tool.games.pressure.odds.estimate import Sample
from gm_tool.games.pressure.odds.quick_judge import Margin, rules_from, rules_key
from gm_tool.games.pressure.play import unseen_cards, with_side
from gm_tool.games.pressure.resolution import grade, resolve
from gm_tool.games.pressure.rules import PressureRules


class Chances(NamedTuple):
    outcomes: dict[Outcome, int]
    """Counts of hands, or of samples. All six are there, the worst first."""
    is_exact: bool = True

    @property
    def total(self) -> int:
        return sum(self.outcomes.values())

    def share(self, *outcomes: Outcome) -> float:
        return sum(self.outcomes[outcome] for outcome in outcomes) / self.total

    @property
    def success(self) -> float:
        """The chance of at least Checkmate."""
        return self.share(Outcome.CHECKMATE, Outcome.GOOD_LUCK)


def chances_of(contest: Contest, rules: PressureRules, seed: bytes, aside: Cards = ()) -> Chances:
    """Each side has cards or is `auto`. The cards `aside` are known to be in no `auto` hand."""
    unknown = sum(side.auto for side in contest.sides)
    if unknown == 2:
        return _estimate(contest, rules_key(rules), seed)
    if unknown == 0:
        return _certain(contest, rules)
    unseen = unseen_cards(contest, rules)
    rival = UnknownHand(contest, rules, without(unseen, aside))
    return _graded(rival.effects(_suited(contest, unseen, rules)), contest, rules)


def ways_to_lay(contest: Contest, number: int, rules: PressureRules) -> list[tuple[Cards, Chances]]:
    """Every choice from the cards of the side with this `number`, the best for that side first."""
    side = contest.sides[number]
    choices = (cards for size in range(len(side.laid) + 1) for cards in combinations(side.laid, size))
    lays = {tuple(sorted(cards)): cards for cards in choices}.values()
    contests = [with_side(contest, number, replace(side, cards=cards)) for cards in lays]
    if contest.sides[1 - number].auto:
        rival = UnknownHand(contest, rules, unseen_cards(contest, rules))
        chances = [_graded(rival.effects(each), each, rules) for each in contests]
    else:
        chances = [_certain(each, rules) for each in contests]
    return sorted(zip(lays, chances, strict=True), key=lambda way: _merit(way[1]), reverse=number == ACTIVE)


def _merit(chances: Chances) -> tuple[int, ...]:
    """For the active side: at least Checkmate, then at least Check, then no Bad luck, then Good luck."""
    bad_luck, _failure, stalemate, check, checkmate, good_luck = chances.outcomes.values()
    return checkmate + good_luck, check, -bad_luck, good_luck, stalemate


def _suited(contest: Contest, unseen: Cards, rules: PressureRules) -> Contest:
    """Cards typed without suits become those that `auto` does not draw from."""
    number = PASSIVE if contest.sides[ACTIVE].auto else ACTIVE
    side = contest.sides[number]
    bare = tuple(filter(lacks_suit, side.laid))
    if not bare:
        return contest
    cards = without(side.cards or (), bare) + without(rules.cards, unseen + side.laid + side.stand_ins)
    return with_side(contest, number, replace(side, cards=cards, mixed=side.mixed or len(bare) > 1))


def _certain(contest: Contest, rules: PressureRules) -> Chances:
    outcome = resolve(contest, rules).outcome
    return Chances({each: int(each == outcome) for each in Outcome})


@lru_cache(maxsize=32)
def _estimate(contest: Contest, key: bytes, seed: bytes) -> Chances:
    """The screen asks again whenever anything changes while a test is open."""
    rules = rules_from(key)
    sample = Sample(rules, seed)
    effects = sample.effects(*starmap(sample.lay, enumerate(contest.sides)))
    return _graded(effects, contest, rules)._replace(is_exact=False)


def _graded(effects: Mapping[Margin, int], contest: Contest, rules: PressureRules) -> Chances:
    outcomes: Counter[Outcome] = Counter()
    for (effect, active_cleared, passive_cleared), ways in effects.items():
        outcomes[grade(effect, contest, rules, active_cleared, passive_cleared)[0]] += ways
    return Chances({outcome: outcomes[outcome] for outcome in Outcome})
