"""What the rankings with named hands share."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.text import fold
from gm_tool.core.model.cards import Card
from gm_tool.core.model.hand import Announcement
from gm_tool.core.model.rules import Payoff, in_language
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.judge import Dice, Judge, Layout, hyphenated
from gm_tool.games.rankings.keys import Totals, words_of
from gm_tool.games.rankings.named.patterns import Pattern


class NamedHandsJudge(Judge):
    has_low_ace: ClassVar[bool] = False
    """Whether an ace may also begin the lowest run."""

    def __init__(self, deck: Deck, key: Totals, layout: Layout) -> None:
        super().__init__(deck, layout)
        self.key = key
        self.any_suit = {card for word in words_of(key.any_suit) for card in deck.named(word)}
        lowest_set = key.best_set == "lowest"
        self.patterns = [Pattern(hand, deck, self.fits_suit, lowest_set, self.has_low_ace) for hand in key.hands]

    @abstractmethod
    def pattern_of(self, cards: Sequence[Card], dice: Dice | None) -> Pattern | None:
        """The named hand that these cards count as."""

    def fits(self, pattern: Pattern, cards: Sequence[Card]) -> bool:
        """Whether they would count as this one if no other were listed before it."""
        return pattern.match(cards) is not None

    def may_reach(self, pattern: Pattern) -> bool:
        """False if no search is needed to tell that nobody can hold it."""
        return True

    def spread(self, size: int) -> int:
        """About the most ways in which a hand of this size can be counted."""
        return 1

    @cached_property
    def suited(self) -> dict[str, frozenset[Card]]:
        """By a suit's letter, the cards that count as that suit. One with no suit of its own counts as every suit."""
        deck = self.deck
        wild = {card for card in deck.spellings if not deck.suit_of(card) or {card, deck.rank_of(card)} & self.any_suit}
        return {
            suit.letter: frozenset(card for card in deck.spellings if card in wild or deck.suit_of(card) == suit.letter)
            for suit in deck.suits
        }

    def fits_suit(self, card: Card, letter: str) -> bool:
        return card in self.suited[letter]

    @property
    def ranks(self) -> dict[str, str]:
        return {pattern.id: in_language(pattern.hand.name) for pattern in self.patterns}

    def hand_called(self, name: str) -> str | None:
        for pattern in self.patterns:
            names = pattern.hand.name
            spellings = (pattern.id, *([names] if isinstance(names, str) else names.values()))
            if fold(name) in (fold(hyphenated(each)) for each in spellings):
                return pattern.id
        return None

    def pattern_announced(self, announced: Announcement) -> tuple[Pattern, int]:
        """With how many of the named hands it is at least as good as."""
        if announced.deciders:
            raise Illegal(_("Give the hand's name alone, or all its cards."))
        place = [pattern.id for pattern in self.patterns].index(announced.rank)
        return self.patterns[place], len(self.patterns) - place

    @property
    def payoffs(self) -> dict[str, Payoff]:
        return {pattern.id: pattern.payoff for pattern in self.patterns if pattern.payoff}

    def most_cards_in(self, rank: str) -> int:
        sizes = [len(way) for pattern in self.patterns if pattern.id == rank for way in pattern.exactly]
        return max(sizes) - self.layout.board if sizes else self.layout.most

    @property
    def suits_matter(self) -> bool:
        return self.deck.needs_suits


def needs_suits(deck: Deck, key: Totals) -> bool:
    """Whether a card's suit can ever change a verdict."""
    if "suit" in key.ties or key.sum_of in ("suit", "suit-or-rank") or any(hand.same_suit for hand in key.hands):
        return True
    named = [*key.values, *(word for hand in key.hands for word in words_of(hand.cards) + words_of(hand.holds))]
    return any(deck.suit_of(card) for word in named for card in deck.named(word))
