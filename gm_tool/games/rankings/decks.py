"""What every deck can do, and the deck of ordinary playing cards."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import CLUBS, DIAMONDS, HEARTS, SPADES
from gm_tool.core.language.refusal import Illegal, Refusal, Unreadable
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import local, spellings
from gm_tool.core.model import playing_cards
from gm_tool.core.model.card_spelling import CARD_HELP, read_cards
from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.core.model.report import Face

LOWEST_RANKS = {32: 7, 36: 6, 52: 2, 54: 2}
_COURT_POINTS = {"T": 10, "J": 10, "Q": 10, "K": 10, "A": 11, playing_cards.JOKER: 0}


class SuitKind(NamedTuple):
    letter: str
    """How a card's JSON spelling gives it."""
    name: str
    sign: str


class RankKind(NamedTuple):
    points: int | None
    """What it adds to a total, unless the preset says otherwise."""
    place: int
    """Equal in a set, and one apart in a run. At 0 it takes part in neither."""


class Deck(ABC):
    """A card typed without its suit is its rank alone."""

    def __init__(
        self,
        ranks: dict[str, RankKind],
        suits: Sequence[SuitKind],
        cards: Iterable[tuple[Card, str, str]],
        needs_suits: bool,
    ) -> None:
        """`cards` gives each card with its rank and its suit's letter, in the order before any shuffle."""
        listed = list(cards)
        self.ranks, self.suits, self.needs_suits = ranks, tuple(suits), needs_suits
        self.cards: Cards = tuple(card for card, _rank, _suit in listed)
        self._parts = {rank: (rank, "") for rank in ranks} | {card: (rank, suit) for card, rank, suit in listed}
        self._copies = Counter(self.cards)
        self.copies_of_rank = Counter(rank for _card, rank, _suit in listed)

    @abstractmethod
    def parse(self, words: Sequence[str]) -> Cards:
        """The cards as typed, with or without suits, and whether or not the deck holds them."""

    @abstractmethod
    def face(self, card: Card) -> Face: ...

    @abstractmethod
    def help(self) -> tuple[str, ...]:
        """How the cards are typed."""

    def read(self, words: Sequence[str]) -> Cards:
        cards = self.parse(words)
        self.check_suits(cards)
        return cards

    def named(self, word: str) -> Cards:
        """What a preset means by this word; nothing, if the deck has no such cards."""
        try:
            cards = self.parse([word])
        except Refusal:
            return ()
        return cards if all(card in self._parts for card in cards) else ()

    @property
    def spellings(self) -> Iterable[Card]:
        """Every card, and every bare rank."""
        return self._parts

    def rank_of(self, card: Card) -> str:
        return self._parts[card][0]

    def suit_of(self, card: Card) -> str:
        return self._parts[card][1]

    def place_of(self, card: Card) -> int:
        return self.ranks[self.rank_of(card)].place

    def lacks_suit(self, card: Card) -> bool:
        return card in self.ranks and card not in self._copies

    def spell(self, cards: Iterable[Card]) -> str:
        return " ".join(self.face(card).label for card in cards)

    def check_suits(self, cards: Cards) -> None:
        if self.needs_suits and (bare := list(filter(self.lacks_suit, cards))):
            example = next(card for card in self.cards if self.rank_of(card) == bare[0])
            raise Unreadable(
                _("Suits count in this game, and none is given for {cards}.", cards=self.spell(bare)),
                _("Give each card its suit, as in `{card}`.", card=example),
            )

    def check(self, cards: Cards) -> None:
        """Refuse cards that one deck cannot hold together."""
        for card, count in Counter(cards).items():
            if card not in self._parts:
                raise Illegal(self._no_such_card(card))
            if self._copies[card] == 1 and count > 1:
                raise Illegal(_("{card} is there twice, but the deck has one.", card=self.spell([card])))
            if 0 < self._copies[card] < count:
                raise Illegal(self._too_many(card, count, self._copies[card]))
        for rank, count in Counter(map(self.rank_of, cards)).items():
            if count > self.copies_of_rank[rank]:
                raise Illegal(self._too_many(rank, count, self.copies_of_rank[rank]))

    def _no_such_card(self, card: Card) -> str:
        return _("This deck has no {card}.", card=card)

    def _too_many(self, card: Card, count: int, held: int) -> str:
        return _(
            "Too many of {card}: {count}, and the deck has {held}.", card=self.spell([card]), count=count, held=held
        )

    def pick(self, typed: Cards, among: Cards) -> Cards:
        """Each bare rank becomes one of `among`, if that has a card of the rank which was not named."""
        left = list(without(among, typed))
        picked = []
        for card in typed:
            found = next((each for each in left if self.lacks_suit(card) and self._rank_or_none(each) == card), None)
            if found:
                left.remove(found)
            picked.append(found or card)
        return tuple(picked)

    def _rank_or_none(self, card: Card) -> str | None:
        return self.rank_of(card) if card in self._parts else None

    def rest(self, seen: Cards) -> Cards:
        """The cards that are left once these are out."""
        return without(self.cards, self.pick(seen, self.cards))

    @property
    def suit_names(self) -> tuple[str, ...]:
        return tuple(suit.name for suit in self.suits)

    def suit_spellings(self, suit: SuitKind) -> Iterable[str]:
        return (suit.letter, suit.sign, *spellings(suit.name))

    def suit_named(self, typed: str) -> str | None:
        """The suit that `typed` spells, or else the only one that it begins."""
        folded = fold(typed).replace("\ufe0f", "")
        forms = {suit.name: set(map(fold, self.suit_spellings(suit))) for suit in self.suits}
        found = [name for name, known in forms.items() if folded in known]
        found = found or [name for name, known in forms.items() if folded.removesuffix("s") in known]
        found = found or [name for name, known in forms.items() if any(form.startswith(folded) for form in known)]
        return found[0] if folded and len(found) == 1 else None

    def suit(self, name: str) -> SuitKind:
        return next(suit for suit in self.suits if suit.name == name)

    def sign_of(self, name: str) -> str:
        return self.suit(name).sign

    def suit_label(self, name: str) -> str:
        """Its name in the user's language."""
        return local(name)


class PlayingCards(Deck):
    def __init__(self, size: int, needs_suits: bool) -> None:
        self.lowest = LOWEST_RANKS[size]
        cards = playing_cards.full_deck(self.lowest, jokers=2 if size == 54 else 0)
        ranks = {
            card[0]: RankKind(_COURT_POINTS.get(card[0], playing_cards.NUMBERS.get(card[0])), self._place(card))
            for card in cards
        }
        names = (SPADES, HEARTS, DIAMONDS, CLUBS)
        signs = playing_cards.SYMBOLS.items()
        suits = [SuitKind(letter, name, sign) for name, (letter, sign) in zip(names, signs, strict=True)]
        super().__init__(ranks, suits, ((card, card[0], card[1:]) for card in cards), needs_suits)

    @staticmethod
    def _place(card: Card) -> int:
        return playing_cards.NUMBERS.get(card[0], 0)

    def parse(self, words: Sequence[str]) -> Cards:
        return read_cards(words)

    def check(self, cards: Cards) -> None:
        playing_cards.check_in_deck(cards, self.cards)

    def face(self, card: Card) -> Face:
        return playing_cards.face(card)

    def help(self) -> tuple[str, ...]:
        return tuple(map(_, CARD_HELP))
