"""A judge for counting: the same effects as `resolution.resolve`, from a few integers, with no working.

The ranks of some cards are one integer, their *code*, which is the sum of each card's code. Written in base 7, it
has a digit for how many there are of each rank; above those, minus the number of cards; and on top, their points.
So codes compare just as `auto` compares lays: more points, then fewer cards, then higher cards.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations_with_replacement
from typing import TypeVar

from msgspec import Struct

from gm_tool.core.model.cards import HAND_SIZE, Card
from gm_tool.core.model.playing_cards import JACK, JOKER, full_deck, suit_place
from gm_tool.games.pressure.contest import Contest, Side
from gm_tool.games.pressure.judge import JOKER_STRENGTH, stand_in_order, strength, waves, worth_beating
from gm_tool.games.pressure.odds.support import Keyed, Margin, without_bookkeeping
from gm_tool.games.pressure.rules import PressureRules

T = TypeVar("T")

_BASE = 7  # Odd, so that every rank stirs the low bits, by which a dict finds its keys.
_DIGITS = {rank: _BASE ** (rank - 2) for rank in range(2, JOKER_STRENGTH + 1)}
_ONE_CARD = _DIGITS[JOKER_STRENGTH] * _BASE
ONE_POINT: int = _ONE_CARD * _BASE

# Cards can all be beaten if, at each level, no more of them reach it than there are beaters above it. A side's
# *reach* counts those beaters, in four bits a level. A level's top bit is a guard: it falls when they run out.
_LEVELS = {level: 16**place for place, level in enumerate(range(JACK - 1, JOKER_STRENGTH + 1))}
_GUARDS = 8 * sum(_LEVELS.values())
_REACH = {rank: sum(unit for level, unit in _LEVELS.items() if level < rank) for rank in _DIGITS}
_COST = {rank: sum(unit for level, unit in _LEVELS.items() if level <= max(rank, JACK - 1)) for rank in _DIGITS}
_WAVES = [(_DIGITS[rank], _REACH[rank]) for rank in range(JOKER_STRENGTH, JACK - 1, -1)]

Ways = dict[int, int]
"""From a code to the number of sets of cards that have it."""


class Lay(Struct, frozen=True, gc=False):
    """One side's cards. A set of cards is an integer with a bit for each."""

    code: int
    cards: int
    """Those that no joker can stand for."""
    jokers: int
    """Those that have yet to choose a card."""
    colours: tuple[int, ...]
    """The bonus counts if those jokers all choose within one of these sets."""
    chosen_points: int = 0


class Extras(Struct, frozen=True, gc=False):
    """What the two sides have that no beating can take, and whether their colours earn the bonus."""

    points: int
    """In the active side's favour."""
    active_bonus: bool
    passive_bonus: bool


class QuickJudge:
    """It never changes once it is built, so threads may share it."""

    def __init__(self, rules: PressureRules) -> None:
        self.together = len(waves(rules)) == 1
        # The lowest bit is the card that a joker likes best.
        deck = stand_in_order(rules)
        self.bits = {card: 1 << place for place, card in enumerate(deck)}
        self.deck = self.set_of(deck)
        self._singles = {bit: (rules.points(card), [suit_place(card)], bit) for card, bit in self.bits.items()}
        names = dict.fromkeys(map(rules.colour_of, deck))
        sets = {name: self.set_of(card for card in deck if rules.colour_of(card) == name) for name in names}
        self.colours = tuple(sets.values())
        self.suits_by_colour = tuple(
            tuple(sorted({suit_place(card) for card in deck if self.bits[card] & colour})) for colour in self.colours
        )
        points = {**{card: rules.points(card) for card in deck}, JOKER: 0}
        self.codes = {card: worth * ONE_POINT - _ONE_CARD + _DIGITS[strength(card)] for card, worth in points.items()}
        kinds = [card for card in target_order(rules) if suit_place(card) == 0]
        self.reaches, self._targets = self._every_hand([*kinds, JOKER])

    def _every_hand(self, kinds: list[Card]) -> tuple[dict[int, int], dict[int, tuple[tuple[int, int], ...]]]:
        """For each code: its reach; and each card's code and cost, in the order in which beaters want them."""

        def hands_of(items: list[T]) -> Iterator[tuple[T, ...]]:
            return chain.from_iterable(combinations_with_replacement(items, size) for size in range(HAND_SIZE + 1))

        codes = list(map(sum, hands_of([self.codes[card] for card in kinds])))
        reaches = map(sum, hands_of([_REACH[strength(card)] for card in kinds]))
        targets = hands_of([(self.codes[card], _COST[strength(card)]) for card in kinds])
        return dict(zip(codes, reaches, strict=True)), dict(zip(codes, targets, strict=True))

    def set_of(self, cards: Iterable[Card]) -> int:
        return sum(self.bits[card] for card in cards if card != JOKER)

    def code_of(self, cards: Iterable[Card]) -> int:
        return sum(self.codes[card] for card in cards)

    def lay_of(self, side: Side) -> Lay:
        """For a side whose cards are known, with their suits."""
        cards = self.set_of(side.laid + side.stand_ins)
        shared = () if side.mixed else tuple(colour for colour in self.colours if cards & colour == cards)
        return Lay(
            self.code_of(side.laid),
            cards,
            side.laid.count(JOKER) - len(side.stand_ins),
            (self.deck,) if side.any_colour else shared,
            points_of(self.code_of(side.stand_ins)),
        )

    def survivors(self, code: int, reach: int) -> int:
        """The code of what beaters with this reach leave of these cards."""
        if reach:
            reach |= _GUARDS
            for card, cost in self._targets[code]:
                if (reach - cost) & _GUARDS == _GUARDS:
                    reach -= cost
                    code -= card
                    if reach == _GUARDS:
                        break
        return code

    def strongest_first(self, ours: int, theirs: int) -> Margin:
        """How two codes stand once their beaters have acted in turn. Jokers count as nothing."""
        we_keep, they_keep = ours, theirs
        for digit, reach in _WAVES:
            our_beaters, their_beaters = we_keep // digit % _BASE, they_keep // digit % _BASE
            if their_beaters:
                we_keep = self.survivors(we_keep, their_beaters * reach)
            if our_beaters:
                they_keep = self.survivors(they_keep, our_beaters * reach)
        return points_of(we_keep) - points_of(they_keep), we_keep == 0 != ours, they_keep == 0 != theirs

    def extras(self, active: Lay, passive: Lay, active_bonus: int, passive_bonus: int) -> tuple[Extras, int]:
        """With the cards that the jokers choose."""
        spare = self.deck ^ active.cards ^ passive.cards
        ours, our_bonus, first = self._stand_ins(active, spare, active_bonus)
        theirs, their_bonus, second = self._stand_ins(passive, spare ^ first, passive_bonus)
        points = ours + active.chosen_points - theirs - passive.chosen_points
        return Extras(points, our_bonus, their_bonus), first | second

    def _stand_ins(self, lay: Lay, spare: int, bonus: int) -> tuple[int, bool, int]:
        """Their points, whether the bonus counts, and the cards."""
        if not lay.jokers:
            return 0, bool(lay.colours), 0
        points, suits, cards = self._best_cards(spare, lay.jokers)
        best, merit = (points, False, cards), (-points, suits)
        for colour in lay.colours:
            points, suits, cards = self._best_cards(spare & colour, lay.jokers)
            if (-points - bonus, suits) < merit:
                best, merit = (points, True, cards), (-points - bonus, suits)
        return best

    def _best_cards(self, among: int, count: int) -> tuple[int, list[int], int]:
        """Their points, the places of their suits, and the cards."""
        first = among & -among
        if count == 1:
            return self._singles[first]
        points, suit, _card = self._singles[first]
        more, suits, others = self._best_cards(among ^ first, count - 1)
        return points + more, sorted(suit + suits), first | others


def target_order(rules: PressureRules) -> list[Card]:
    """The cards as beaters want them, the best first."""
    return sorted(full_deck(), key=lambda card: worth_beating(card, rules), reverse=True)


def points_of(code: int) -> int:
    return -(-code // ONE_POINT)


def spare_points(side: Side) -> int:
    """`auto` lays one colour alone if its other cards are worth no more than this."""
    return 0 if side.any_colour else side.bonus


def with_terms(margin: Margin, extras: Extras, contest: Contest) -> Margin:
    """The effect, from how the cards stand."""
    points, active_cleared, passive_cleared = margin
    active, passive = contest.sides
    if extras.active_bonus and not (active_cleared and passive.destiny):
        points += active.bonus
    if extras.passive_bonus and not (passive_cleared and active.destiny):
        points -= passive.bonus
    return points + extras.points + active.extra_points - passive.extra_points, active_cleared, passive_cleared


def judge_for(rules: PressureRules) -> QuickJudge:
    return _judge(Keyed(without_bookkeeping(rules)))


@lru_cache(maxsize=2)
def _judge(rules: Keyed[PressureRules]) -> QuickJudge:
    return QuickJudge(rules.value)
