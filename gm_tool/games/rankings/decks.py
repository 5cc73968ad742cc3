"""Decks: playing cards, sabacc's, and those that a preset invents. `deck_of` makes the one that a preset names."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gm_tool.core.language.catalog import ENGLISH, _
from gm_tool.core.language.keywords import CLUBS, DIAMONDS, HEARTS, SPADES
from gm_tool.core.language.refusal import Illegal, Refusal, Unreadable
from gm_tool.core.language.text import MINUS_SIGNS, fold, shorten, signed, whole_number
from gm_tool.core.language.vocabulary import keyword, local, spellings
from gm_tool.core.model import playing_cards
from gm_tool.core.model.card_spelling import CARD_HELP, read_cards
from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.core.model.report import Face, Tone
from gm_tool.core.model.rules import in_language
from gm_tool.games.rankings.keys import MOST_CARDS, MOST_SUITS, CardList, DeckKey, OwnDeck, Suit, words_of

LOWEST_RANKS = {32: 7, 36: 6, 52: 2, 54: 2}
_COURT_POINTS = {"T": 10, "J": 10, "Q": 10, "K": 10, "A": 11, playing_cards.JOKER: 0}
SIGNS = "●▲■◆★▼♠♣"
assert len(SIGNS) == MOST_SUITS
_NUMBER = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,8})")
_DIGITS = re.compile("[0-9]+")
_SPAN = re.compile(r"([+-]?[0-9]{1,4})\.\.([+-]?[0-9]{1,4})")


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


class NumberedCards(Deck):
    """Cards typed as a number or a word, and then a suit: `+5c`, `5 circle`, `Knight moon`."""

    is_signed: bool

    def _number(self, number: int) -> str:
        return signed(number) if self.is_signed else str(number)

    @staticmethod
    def _card(rank: str, letter: str) -> Card:
        return f"{rank}-{letter}" if letter and rank[-1].isalpha() and len(rank) > 1 else rank + letter

    @cached_property
    def _rank_words(self) -> dict[str, str]:
        named = (rank for rank in self.ranks if whole_number(rank) is None)
        return {fold(rank): rank for rank in sorted(named, key=len, reverse=True)}

    @cached_property
    def _has_single_digits(self) -> bool:
        """Whether numbers may be typed with no spaces between them, as in `33366`."""
        return all(len(rank) == 1 for rank in self.ranks if whole_number(rank) is not None)

    def parse(self, words: Sequence[str]) -> Cards:
        cards: list[Card] = []
        waiting: list[str] = []
        for word in words:
            text = fold(word.translate(MINUS_SIGNS)).replace("\ufe0f", "")
            for place, (rank, suit) in enumerate(self._pieces(text, word, bool(waiting))):
                if rank:
                    waiting.append(rank)
                    continue
                # A suit by itself covers all the ranks before it. One that is joined to a rank is that card's alone.
                bare = len(waiting) - 1 if place else 0
                cards += waiting[:bare]
                cards += [each if each in self.cards else self._card(each, suit) for each in waiting[bare:]]
                waiting = []
        return (*cards, *waiting)

    def _pieces(self, text: str, word: str, after_rank: bool) -> Iterator[tuple[str, str]]:
        """Ranks and suits in turn, each as a pair in which the other is empty."""
        if text in self._rank_words:
            after_rank = False
        while text:
            suit, length = self._suit_at(text) if after_rank else ("", 0)
            rank = ""
            if not suit:
                rank, length = self._rank_at(text)
            if not length:
                raise Unreadable(_("{word} is no card.", word=shorten(word)), self._cure())
            yield rank, suit
            text, after_rank = text[length:], bool(rank)

    def _rank_at(self, text: str) -> tuple[str, int]:
        digits = _DIGITS.match(text)
        if digits and self._has_single_digits and all(digit in self.ranks for digit in digits[0]):
            return text[0], 1
        if number := _NUMBER.match(text):
            return self._number(int(number[0])), number.end()
        return next(((rank, len(form)) for form, rank in self._rank_words.items() if text.startswith(form)), ("", 0))

    def _suit_at(self, text: str) -> tuple[str, int]:
        letters = re.match(r"-?([^0-9+-]+)", text)
        name = letters and self.suit_named(letters[1])
        return (self.suit(name).letter, letters.end()) if letters and name else ("", 0)

    def _cure(self) -> str:
        return " ".join(self.help())


class SabaccCards(NumberedCards):
    is_signed = True
    ZERO = "0"
    _SHORT_FORMS = (("○", "кр", "ko"), ("△", "тр", "tr"), ("□", "кв", "kw"))

    def __init__(self, needs_suits: bool) -> None:
        names = (keyword("circle"), keyword("triangle"), keyword("square"))
        suits = [SuitKind(name[0], name, sign) for name, sign in zip(names, SIGNS, strict=False)]
        numbers = [sign * number for sign in (1, -1) for number in range(1, 11)]
        ranks = {signed(number): RankKind(number, abs(number)) for number in (*numbers, 0)}
        cards = [(signed(number) + suit.letter, signed(number), suit.letter) for suit in suits for number in numbers]
        super().__init__(ranks, suits, [*cards, *[(self.ZERO, self.ZERO, "")] * 2], needs_suits)

    def suit_spellings(self, suit: SuitKind) -> Iterable[str]:
        return (*super().suit_spellings(suit), *self._SHORT_FORMS[self.suits.index(suit)])

    def face(self, card: Card) -> Face:
        if card == self.ZERO:
            return Face(card)
        sign = next((suit.sign for suit in self.suits if suit.letter == card[-1]), "")
        return Face(card[:-1] if sign else card, sign, "red" if card.startswith("-") else "green")

    def help(self) -> tuple[str, ...]:
        if self.needs_suits:
            return (_("Sabacc cards: `+5c` is +5●, `-3t` is -3▲, `+10s` is +10■, and `0` is a zero."),)
        return (_("Suits never matter here, so type bare numbers: `+5 -3 0`."),)

    def _cure(self) -> str:
        if self.needs_suits:
            return _("Write a number and a suit, as in `+5c`, `-3t` or `+10s`, or `0`.")
        return super()._cure()

    def _no_such_card(self, card: Card) -> str:
        return _("This deck has no {card}: its cards run from -10 to +10.", card=self.spell([card]))

    def _too_many(self, card: Card, count: int, held: int) -> str:
        if card == self.ZERO:
            return _("Too many zeros: {count}, and the deck has 2.", count=count)
        return super()._too_many(card, count, held)


class InventedCards(NumberedCards):
    def __init__(self, key: OwnDeck, needs_suits: bool) -> None:
        suited, extra = ranks_listed(key.ranks), ranks_listed(key.extra)
        self.is_signed = any((whole_number(rank) or 0) < 0 for rank in (*suited, *extra))
        suited, extra = list(map(self._rank, suited)), list(map(self._rank, extra))
        self._given = dict(zip(suit_names(key), suits_listed(key), strict=True))
        suits = [
            SuitKind(_shortest_beginning(name, self._given), name, suit.sign or sign)
            for (name, suit), sign in zip(self._given.items(), self._spare_signs(), strict=False)
        ]
        letters = [suit.letter for suit in suits] or [""]
        cards = [(self._card(rank, letter), rank, letter) for rank in suited for letter in letters] * key.copies
        super().__init__(_kinds(suited, extra), suits, [*cards, *((rank, rank, "") for rank in extra)], needs_suits)

    def _rank(self, word: str) -> str:
        number = whole_number(word)
        return word if number is None else self._number(number)

    def _spare_signs(self) -> Iterator[str]:
        """For each suit in turn, a sign that no other has."""
        spare = (sign for sign in SIGNS if all(suit.sign != sign for suit in self._given.values()))
        return (suit.sign or next(spare) for suit in self._given.values())

    def suit_spellings(self, suit: SuitKind) -> Iterable[str]:
        name = self._given[suit.name].name
        return (suit.letter, suit.sign, *([name] if isinstance(name, str) else name.values()))

    def suit_label(self, name: str) -> str:
        return in_language(self._given[name].name)

    def face(self, card: Card) -> Face:
        if card not in self.spellings:
            return Face(card)
        rank = self.rank_of(card)
        suit = next((suit for suit in self.suits if suit.letter == self.suit_of(card)), None)
        tone: Tone = self._given[suit.name].colour if suit else "plain"
        return Face(rank, suit.sign if suit else "", "red" if tone == "plain" and rank.startswith("-") else tone)

    def help(self) -> tuple[str, ...]:
        ranks = list(self.ranks)
        lines = [_("Type each card's number or name, as in `{cards}`.", cards=f"{ranks[0]} {ranks[-1]}")]
        if self.needs_suits and self.suits:
            card = self.cards[0]
            suits = ", ".join(f"`{suit.letter}` {suit.sign} {self.suit_label(suit.name)}" for suit in self.suits)
            said = _("Type a card's rank and then its suit: `{card}` is {face}.", card=card, face=self.spell([card]))
            lines = [said, _("The suits: {suits}.", suits=suits)]
        return tuple(lines)


def ranks_listed(key: CardList) -> list[str]:
    """`1..9` stands for those numbers. The list is cut short once it is past any deck's size."""
    ranks: list[str] = []
    for word in words_of(key):
        span = _SPAN.fullmatch(word.translate(MINUS_SIGNS))
        if span and len(ranks) <= MOST_CARDS:
            low, high = sorted((int(span[1]), int(span[2])))
            ranks += map(str, range(low, high + 1)[: MOST_CARDS + 1])
        else:
            ranks.append(word)
    return ranks


def suits_listed(key: OwnDeck) -> list[Suit]:
    return [Suit(suit) if isinstance(suit, str) else suit for suit in key.suits]


def suit_names(key: OwnDeck) -> list[str]:
    """As saves and JSON give them, whatever the user's language."""
    return [in_language(suit.name, ENGLISH).casefold() for suit in suits_listed(key)]


def _shortest_beginning(name: str, names: Iterable[str]) -> str:
    others = [fold(other) for other in names if other != name]
    beginnings = (name[:length] for length in range(1, len(name)))
    return next((each for each in beginnings if not any(other.startswith(fold(each)) for other in others)), name)


def _kinds(suited: list[str], extra: list[str]) -> dict[str, RankKind]:
    """Where every rank is a number, sets and runs go by its size; otherwise by the order of the list."""
    numbers = {rank: whole_number(rank) for rank in (*suited, *extra)}
    if any(numbers[rank] is None for rank in suited):
        places = {rank: place for place, rank in enumerate(suited, 1)}
    else:
        places = {rank: abs(number or 0) for rank, number in numbers.items()}
    return {rank: RankKind(number, places.get(rank, 0)) for rank, number in numbers.items()}


def deck_of(key: DeckKey, needs_suits: bool = False) -> Deck:
    if isinstance(key, int):
        return PlayingCards(key, needs_suits)
    return InventedCards(key, needs_suits) if isinstance(key, OwnDeck) else SabaccCards(needs_suits)
