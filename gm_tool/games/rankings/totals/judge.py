"""Scoring hands by their totals: what each card counts, which of them add up, and what breaks a tie."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import comb, prod
from typing import Any, NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.hand import Announcement
from gm_tool.core.table.verdict import UNTOLD
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.judge import MOST_REMEMBERED, Dice, Layout, Score, check_size
from gm_tool.games.rankings.keys import Tie, Totals, listed
from gm_tool.games.rankings.named.judge import NamedHandsJudge
from gm_tool.games.rankings.named.patterns import Pattern
from gm_tool.games.rankings.totals.text import BUST, PLAIN, TIE_FACTS, TotalsWording


class Counting(NamedHandsJudge):
    @cached_property
    def points(self) -> dict[Card, tuple[int, ...]]:
        """What each card may count. It is empty for a card that has no value."""
        given = {card: listed(value) for word, value in self.key.values.items() for card in self.deck.named(word)}
        usual = {rank: () if kind.points is None else (kind.points,) for rank, kind in self.deck.ranks.items()}
        by_rank = usual | given
        return {card: given.get(card, by_rank[self.deck.rank_of(card)]) for card in self.deck.spellings}

    @cached_property
    def plain_points(self) -> dict[Card, int] | None:
        """If a hand can have only one total, what each card adds to it."""
        if self.key.sum_of == "all" and all(len(values) == 1 for values in self.points.values()):
            return {card: values[0] for card, values in self.points.items()}
        return None

    def totals(self, cards: Sequence[Card]) -> Iterable[int]:
        """Every total that these cards can be said to have."""
        if self.plain_points:
            return (sum(map(self.plain_points.__getitem__, cards)),)
        found = set()
        for group in self._groups(cards):
            sums = {0}
            for card in group:
                sums = {total + value for total in sums for value in self.points[card]}
            found |= sums
        return found or {0}

    def _groups(self, cards: Sequence[Card]) -> Iterator[Sequence[Card]]:
        sum_of, deck = self.key.sum_of, self.deck
        if sum_of == "all":
            yield cards
        if sum_of in ("suit", "suit-or-rank"):
            yield from filter(None, ([card for card in cards if card in suit] for suit in self.suited.values()))
        if sum_of in ("rank", "suit-or-rank"):
            yield from (
                [card for card in cards if deck.rank_of(card) == rank] for rank in set(map(deck.rank_of, cards))
            )

    def spread(self, size: int) -> int:
        """About the most totals that a hand of this size can be said to have."""
        choices = [values for values in set(self.points.values()) if len(values) > 1]
        width = max((max(values) - min(values) for values in choices), default=0)
        return min(width * size + 1, prod(comb(size + len(values) - 1, size) for values in choices))

    def reach(self) -> range:
        """No hand has a total outside this."""
        most = self.layout.most + self.layout.board
        lows = sorted(min(self.points[card]) for card in self.deck.cards)[:most]
        highs = sorted((max(self.points[card]) for card in self.deck.cards), reverse=True)[:most]
        sizes = range(self.layout.fewest + self.layout.board if self.key.sum_of == "all" else 0, most + 1)
        return range(min(sum(lows[:size]) for size in sizes), max(sum(highs[:size]) for size in sizes) + 1)

    def may_reach(self, pattern: Pattern) -> bool:
        return not pattern.totals or any(total in self.reach() for total in pattern.totals)


BUST_SCORE: Score = (0,)
_PLAIN_STANDING = 1
_COUNT_BITS = 8


class Value(NamedTuple):
    score: Score
    total: int
    pattern: Pattern | None = None
    places: tuple[int, ...] = ()


class TotalsJudge(Counting):
    adds_up = True
    lowest_standing = (*BUST_SCORE, 0)

    def __init__(self, deck: Deck, key: Totals, layout: Layout) -> None:
        super().__init__(deck, key, layout)
        self.asks_suited = "suit" in key.ties
        self.needs_dice = key.target == "dice" or self.asks_suited
        self._busts = set(listed(key.bust))
        self.can_bust = bool(self._busts)
        self._known: dict[Dice | None, dict[int, Score]] = {}

    @cached_property
    def _codes(self) -> dict[Card, int]:
        """Hands that differ in nothing that matters have the same sum of these."""
        alike = {card: card if self.deck.needs_suits else self.deck.rank_of(card) for card in self.deck.spellings}
        places = {each: place for place, each in enumerate(dict.fromkeys(alike.values()))}
        return {card: 1 << _COUNT_BITS * places[each] for card, each in alike.items()}

    @cached_property
    def wording(self) -> TotalsWording:
        is_signed = any(value < 0 for values in self.points.values() for value in values)
        return TotalsWording(self.deck, self.key, self.patterns, is_signed)

    @property
    def lowest_wins(self) -> bool:
        return self.key.target == "lowest"

    @property
    def effort(self) -> int:
        size = min(self.layout.most, self.layout.usual + 3) + self.layout.board
        groups = 1 if self.key.sum_of == "all" else len(self.deck.suits) + 1
        return size * groups * (2 + len(self.patterns) // 4 + self.spread(size) // 8)

    def targets(self, dice: Dice | None) -> tuple[int, ...]:
        """There are none where the highest or the lowest wins, or while the dice are not rolled."""
        if not isinstance(self.key.target, str):
            return listed(self.key.target)
        return (dice.total,) if self.key.target == "dice" and dice and dice.total is not None else ()

    def value(self, cards: Sequence[Card], dice: Dice | None) -> Value:
        ties = [self.tie_value(tie, cards, dice) for tie in self.key.ties]
        values = [self._value_at(total, cards, ties, dice) for total in self.totals(cards)]
        return values[0] if len(values) == 1 else max(values, key=lambda value: (value.score, -abs(value.total)))

    def pattern_of(self, cards: Sequence[Card], dice: Dice | None) -> Pattern | None:
        return self.value(cards, dice).pattern

    def fits(self, pattern: Pattern, cards: Sequence[Card]) -> bool:
        has_total = not pattern.totals or not pattern.totals.isdisjoint(self.totals(cards))
        return has_total and super().fits(pattern, cards)

    def _value_at(
        self, total: int, cards: Sequence[Card] | None, ties: Sequence[int | None], dice: Dice | None
    ) -> Value:
        """With no cards, as far as the total and `ties` tell."""
        pattern, standing = None, _PLAIN_STANDING
        places: tuple[int, ...] = ()
        for index, each in enumerate(self.patterns):
            if (each.totals and total not in each.totals) or (cards is None and each.looks_at_cards):
                continue
            if (found := each.match(cards or ())) is not None:
                pattern = each
                if each.hand.counts is None:
                    places, standing = found, _PLAIN_STANDING + len(self.patterns) - index
                else:
                    total = each.hand.counts
                break
        targets = self.targets(dice)
        if pattern is None and self._busts and self._is_bust(total, targets):
            return Value(BUST_SCORE, total)
        return Value((standing, *places, *self._within_a_name(total, ties, dice)), total, pattern, places)

    def _within_a_name(self, total: int, ties: Sequence[int | None], dice: Dice | None) -> list[int]:
        """The end of a score, as far as `ties` are told."""
        score = [self._closeness(total, self.targets(dice))]
        for tie, told in zip(self.key.ties, ties, strict=True):
            if tie == "plus":
                score.append(total)
            elif told is None:
                break
            else:
                score.append(-told if tie == "fewer-cards" else told)
        return score

    def _closeness(self, total: int, targets: tuple[int, ...]) -> int:
        if targets:
            return -min([abs(total - target) for target in targets])
        return -total if self.lowest_wins else total

    def _is_bust(self, total: int, targets: tuple[int, ...]) -> bool:
        if total in self._busts:
            return True
        return "over" in self._busts and bool(targets) and (total > max(targets) >= 0 or total < min(targets) < 0)

    def tie_value(self, tie: Tie, cards: Sequence[Card], dice: Dice | None) -> int | None:
        match tie:
            case "plus":
                return None
            case "suit":
                letter = self.deck.suit(dice.suit).letter if dice and dice.suit else None
                return sum([self.fits_suit(card, letter) for card in cards]) if letter else 0
            case "more-cards" | "fewer-cards":
                return len(cards)
        values = [self.points[card][-1] for card in cards]
        return sum([value for value in values if value > 0]) if tie == "plus-total" else max([0, *values])

    def strength(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> Score:
        if board:
            cards = (*cards, *board)
        known = self._known.get(dice)
        if known is None or len(known) * len(self._known) > MOST_REMEMBERED:
            known = self._known[dice] = {}
        key = sum(map(self._codes.__getitem__, cards))
        score = known.get(key)
        if score is None:
            score = known[key] = self.value(cards, dice).score
        return score

    def total(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> int:
        return self.value((*cards, *board), dice).total

    def spell_total(self, total: int) -> str:
        return self.wording.number(total)

    def first_points(self, card: Card) -> int:
        return self.points.get(card, (0,))[0]

    def is_bust(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> bool:
        return self.strength(cards, board, dice) == BUST_SCORE

    def read(
        self, name: str, cards: Cards, board: Cards = (), dice: Dice | None = None, may_be_partial: bool = False
    ) -> ScoredHand:
        self._check_dice(dice)
        self.deck.check(cards + board)
        self.deck.check_suits(cards + board)
        self.check_board(board)
        check_size(len(cards), self.layout.fewest, self.layout.most)
        value = self.value(cards + board, dice)
        facts = self._facts(value, [self.tie_value(tie, cards + board, dice) for tie in self.key.ties], dice)
        return ScoredHand(name, cards, value.score, {**facts, "board": board} if board else facts)

    def read_announced(self, name: str, announced: Announcement, dice: Dice | None = None) -> ScoredHand:
        self._check_dice(dice)
        if announced.total is None:
            return self._read_named(name, announced, dice)
        self._check_announced(announced.total, announced.suited)
        ties = [announced.suited if tie == "suit" else None for tie in self.key.ties]
        return self._read_told(name, self._value_at(announced.total, None, ties, dice), ties, dice)

    def _read_told(self, name: str, value: Value, ties: Sequence[int | None], dice: Dice | None) -> ScoredHand:
        facts = self._facts(value, ties, dice)
        if not facts["bust"] and any(
            told is None and tie != "plus" for tie, told in zip(self.key.ties, ties, strict=True)
        ):
            facts[UNTOLD] = True
        return ScoredHand(name, (), value.score, facts)

    def _read_named(self, name: str, announced: Announcement, dice: Dice | None) -> ScoredHand:
        """A name may say what the total is too, and then the hand is compared by that as well."""
        pattern, standing = self.pattern_announced(announced)
        counts, ties = pattern.hand.counts, [None] * len(self.key.ties)
        if counts is not None:
            value = Value((_PLAIN_STANDING, *self._within_a_name(counts, ties, dice)), counts, pattern)
            return self._read_told(name, value, ties, dice)
        score, totals = (_PLAIN_STANDING + standing,), self._totals_of(pattern)
        if len(totals) != 1:
            return ScoredHand(name, (), score, {"rank": pattern.id, "bust": False, UNTOLD: True})
        [total] = totals
        if pattern.sets or pattern.hand.run:
            return ScoredHand(name, (), score, {**self._facts(Value(score, total, pattern), ties, dice), UNTOLD: True})
        value = Value((*score, *self._within_a_name(total, ties, dice)), total, pattern)
        return self._read_told(name, value, ties, dice)

    def _totals_of(self, pattern: Pattern) -> frozenset[int]:
        """It is empty if the hand may have any."""
        return pattern.totals or frozenset(map(self.total, pattern.exactly))

    def _check_dice(self, dice: Dice | None) -> None:
        if self.needs_dice and dice is None:
            raise Illegal(_("The reveal needs the dice."), _("Enter them first, with `roll`."))

    def _check_announced(self, total: int, suited: int | None) -> None:
        most = self.layout.most + self.layout.board
        if total not in self.reach():
            raise Illegal(_("No hand has a total of {total}.", total=self.wording.number(total)))
        if suited is not None and not self.asks_suited:
            raise Illegal(_("Suits do not decide in this game. Give the total alone."))
        if not 0 <= (suited or 0) <= most:
            raise Illegal(_("From 0 to {most} cards can be of the suit, not {count}.", most=most, count=suited))
        # A hand that the banker pays odds for is claimed by its name, as a blackjack is, so a bare total is not one.
        if any(pattern.id not in self.payoffs for pattern in self._hands_hidden_by(total)):
            raise Illegal(
                _("A total of {total} may be a named hand. Show the cards.", total=self.wording.number(total))
            )

    def _hands_hidden_by(self, total: int) -> list[Pattern]:
        """The named hands that only the cards can tell from a plain one with this total."""
        by_cards = (pattern for pattern in self.patterns if pattern.looks_at_cards and pattern.hand.counts is None)
        return [pattern for pattern in by_cards if total in self._totals_of(pattern)]

    def caveats(self, scored_hands: Sequence[ScoredHand]) -> list[str]:
        return [
            _("{name} gave only a total, so no {hand} is counted.", name=scored.name, hand=self.ranks[pattern.id])
            for scored in scored_hands
            if not scored.cards and scored.facts["rank"] == PLAIN
            for pattern in self._hands_hidden_by(scored.facts["total"])
        ]

    def _facts(self, value: Value, ties: Sequence[int | None], dice: Dice | None) -> dict[str, Any]:
        is_bust = value.score == BUST_SCORE
        facts: dict[str, Any] = {"total": value.total}
        if targets := self.targets(dice):
            facts["target"] = min(targets, key=lambda target: abs(value.total - target))
            facts["distance"] = abs(value.total - facts["target"])
        facts |= {TIE_FACTS[tie]: told for tie, told in zip(self.key.ties, ties, strict=True) if tie in TIE_FACTS}
        if self.asks_suited and dice:
            facts["suit"] = dice.suit
        if value.places:
            facts["made_of"] = [abs(place) for place in value.places]
        return {**facts, "rank": value.pattern.id if value.pattern else BUST if is_bust else PLAIN, "bust": is_bust}

    def describe(self, scored: ScoredHand) -> str:
        return self.wording.describe(scored.facts) if "total" in scored.facts else self.ranks[scored.facts["rank"]]

    def explain(self, best: ScoredHand, other: ScoredHand) -> str:
        if "total" not in best.facts or "total" not in other.facts:
            return super().explain(best, other)
        return self.wording.explain(best.facts, other.facts)
