"""A named hand: whether some cards make it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from gm_tool.core.language.catalog import ENGLISH
from gm_tool.core.language.text import fold
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.rules import Payoff, in_language
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.judge import hyphenated
from gm_tool.games.rankings.keys import CardList, NamedHand, listed, words_of

OR = "or"
_PAYOFF = re.compile(r"([1-9][0-9]{0,3})(?:\s*(?:to|к|do|[:/-])\s*([1-9][0-9]{0,3}))?", re.IGNORECASE)

Group = tuple[int, bool]
"""What the cards of a set share: their place, and whether they are minus cards, where that matters."""


def rank_id(hand: NamedHand) -> str:
    return hyphenated(in_language(hand.name, ENGLISH))


def ways_listed(key: CardList) -> list[list[str]]:
    return [list(words) for is_or, words in groupby(words_of(key), lambda word: word.lower() == OR) if not is_or]


def read_payoff(text: str) -> Payoff | None:
    """`3 to 2` or `3:2`; a lone `5` is 5 to 1."""
    odds = _PAYOFF.fullmatch(text)
    return Payoff(int(odds[1]), int(odds[2] or 1)) if odds else None


def _place_of_ace(deck: Deck) -> int:
    """An ace is the highest rank, if that is called so."""
    highest = max(deck.ranks, key=lambda rank: deck.ranks[rank].place)
    return deck.ranks[highest].place if fold(highest) in ("a", "ace", "туз", "as") else 0


class Pattern:
    def __init__(
        self, hand: NamedHand, deck: Deck, fits_suit: Callable[[Card, str], bool], lowest_set: bool, has_low_ace: bool
    ) -> None:
        self.hand, self.id, self.lowest_set = hand, rank_id(hand), lowest_set
        self._deck, self._fits_suit, self._direction = deck, fits_suit, -1 if lowest_set else 1
        self.ace = _place_of_ace(deck) if has_low_ace else 0
        """The place of an ace that may also begin the lowest run, or else 0."""
        self._below_lowest = min((kind.place for kind in deck.ranks.values() if kind.place), default=0) - 1
        self.exactly, self.holds = self._ways(hand.cards), self._ways(hand.holds)
        self.payoff = read_payoff(hand.pays)
        self.sets = sorted(listed(hand.sets), reverse=True)
        self.totals = frozenset(listed(hand.total))
        self.looks_at_cards = bool(self.exactly or self.holds or self.sets or hand.run or hand.size or hand.same_suit)

    def _ways(self, key: CardList) -> list[Cards]:
        return [tuple(card for word in way for card in self._deck.named(word)) for way in ways_listed(key)]

    def match(self, cards: Sequence[Card]) -> tuple[int, ...] | None:
        """The places of its best sets and run, as they go into a score. None if the cards do not make it.

        The total is the caller's to check.
        """
        hand = self.hand
        if len(cards) < hand.size:
            return None
        if self.exactly and not any(len(way) == len(cards) and self._has(cards, way) for way in self.exactly):
            return None
        if self.holds and not any(self._has(cards, way) for way in self.holds):
            return None
        if hand.same_suit and not self._is_one_suit(cards):
            return None
        if not self.sets and not hand.run:
            return ()
        groups = Counter(group for group in map(self.group_of, cards) if group[0])
        sets, run = self._sets_in(groups), max(self._runs_in(groups), default=None)
        return None if sets is None or run is None else sets + run

    def top_places(self, places: Sequence[int]) -> list[int]:
        """A score holds a run's lowest card, but people call a run by its highest."""
        tops = [abs(place) for place in places]
        if self.hand.run and tops:
            tops[-1] += self.hand.run - 1
        return tops

    def places_used(self, places: Sequence[int]) -> Iterator[int]:
        """The place of each card in the sets and the run that `match` found."""
        for place, size in zip(places, self.sets, strict=False):
            yield from [abs(place)] * size
        for step in range(self.hand.run):
            place = abs(places[-1]) + step
            yield self.ace if place == self._below_lowest else place

    def group_of(self, card: Card) -> Group:
        return self._deck.place_of(card), self.hand.same_sign and card.startswith("-")

    def _has(self, cards: Sequence[Card], wanted: Cards) -> bool:
        left = list(cards)
        for each in sorted(wanted, key=self._deck.lacks_suit):
            found = next((card for card in left if each in (card, self._deck.rank_of(card))), None)
            if found is None:
                return False
            left.remove(found)
        return True

    def _is_one_suit(self, cards: Sequence[Card]) -> bool:
        return any(all(self._fits_suit(card, suit.letter) for card in cards) for suit in self._deck.suits)

    def _sets_in(self, groups: Counter[Group]) -> tuple[int, ...] | None:
        """The best choice, if there is one. The largest sets are filled first, so none takes what a larger needs."""
        left, places = sorted(groups, key=lambda group: self._direction * group[0], reverse=True), []
        for size in self.sets:
            group = next((group for group in left if groups[group] >= size), None)
            if group is None:
                return None
            left.remove(group)
            places.append(self._direction * group[0])
        return tuple(places)

    def _runs_in(self, groups: Counter[Group]) -> Iterator[tuple[int, ...]]:
        if not self.hand.run:
            yield ()
            return
        held = set(groups)
        if self.ace and (self.ace, False) in held and len(held) >= self.hand.run:
            held.add((self._below_lowest, False))
        for place, is_minus in held:
            if all((place + step, is_minus) in held for step in range(self.hand.run)):
                yield (self._direction * place,)
