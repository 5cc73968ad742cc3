"""Cards as they are called out: `two queens`, `ace of spades`, `minus three triangles`, `a king-high flush`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from gm_tool.core.language.refusal import Ambiguous, Refusal
from gm_tool.core.model.card_spelling import is_suit_word, read_cards
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.game import TableGame
from gm_tool.core.model.position import Position
from gm_tool.spoken import costs
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.line import A_HAND, STOP, Line
from gm_tool.spoken.matcher import Fill
from gm_tool.spoken.slots.kinds import slot
from gm_tool.spoken.slots.numbers import number_at

SIGNS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
WHOLE_HAND = 5
MOST_WORDS = 20
PAIR, TWO_PAIR, STRAIGHT, FLUSH, FULL_HOUSE = "pair", "two pair", "straight", "flush", "full house"
HIGH_CARD = "high card"
_LETTERS = frozenset("tjqkawdткдв")
_NO_CARDS = ("between_cards", "lone_card", "no_suits", "MIXED", "pocket")


class Called(NamedTuple):
    """What is said of some cards."""

    spelled: tuple[str, ...]
    """As a plain command spells them. Words that mean nothing here stay as they are."""
    hand: str | None = None
    """The name that is given to them, such as `flush`."""
    is_by_kind: bool = False
    """Whether they are told as `a pair of aces` is, rather than one by one."""
    is_pocket: bool = False
    says_top: bool = False
    """Whether a rank is said to be the highest."""
    says_bottom: bool = False

    def __str__(self) -> str:
        return " ".join(self.spelled)


class CardWords(NamedTuple):
    """Words that may be cards. Whether they are depends on the game, and so on whose they are."""

    start: int
    end: int
    called: Called


def card_words(line: Line, start: int, end: int) -> CardWords:
    return CardWords(start, end, _Caller(line, start, end).called())


@lru_cache(maxsize=1024)
def _is_suit(word: str) -> bool:
    return len(word) > 2 and is_suit_word(word)


class _Caller:
    def __init__(self, line: Line, start: int, end: int) -> None:
        self.line, self.start, self.place, self.end = line, start, start, end
        self.spelled: list[str] = []
        self.hand: str | None = None
        self.is_by_kind = self.says_top = False
        self.has_suit = any(_is_suit(word.text) for word in line.words[start:end])
        self.is_pocket = any(line.has(place, "pocket") for place in range(start, end))

    def called(self) -> Called:
        while self.place < self.end:
            count = self._take_count()
            if count and self.place < self.end:
                self._take_rank(count)
            elif not (count or self._take_hand() or self._take_small_word()):
                self._take_rank(None)
        spelled = _with_suits_after(self.spelled)
        says_bottom = any(self.line.has(place, "from_person") for place in range(self.start, self.end))
        return Called(tuple(spelled), self.hand, self.is_by_kind, self.is_pocket, self.says_top, says_bottom)

    def _end_of(self, place: int, *lists: str) -> int | None:
        ends = (phrase.end for phrase in self.line.phrases[place] if not phrase.lists.keys().isdisjoint(lists))
        return max((end for end in ends if end <= self.end), default=None)

    def _rank(self, place: int, name: str) -> str | None:
        return lexicon().value(name, self.line.keys[place]) if place < self.end else None

    def _lone_rank(self, place: int) -> str | None:
        """`7`, `K`, or after a count `7s`."""
        text = self.line.words[place].text.removesuffix("'s").removesuffix("s")
        return text if text in SIGNS or text.lower() in _LETTERS else None

    def _take_count(self) -> int | None:
        """The `pair` of `pair of jacks`, or the `three` of `three sevens`."""
        line, place = self.line, self.place
        for end, count in line.values_at(place, "of_a_kind"):
            after = self._end_of(end, "between_cards", "between_ranks") or end
            # The Russian and Polish for three of a kind is also the three.
            is_count = not self._rank(place, "ranks") or self._rank(after, "many_ranks")
            if after < self.end and is_count:
                self.place, self.is_by_kind = after, True
                return int(count)
        found = number_at(line, place)
        if not found or found.end >= self.end or found.value.has_sign or found.value.number not in (2, 3, 4):
            return None
        if line.has(place, "sums"):
            return None
        is_last = found.end + 1 == self.end and line.words[place].number is None
        if self._rank(found.end, "many_ranks") or (is_last and self._lone_rank(found.end)):
            self.place = found.end
            return int(found.value.number)
        return None

    def _take_hand(self) -> bool:
        for end, name in self.line.values_at(self.place, "hands"):
            is_a_rank = self._rank(self.place, "ranks") and (self.spelled or end < self.end)
            if end <= self.end and not is_a_rank:
                self.says_top = self.says_top or name == HIGH_CARD
                self.place, self.hand = end, self.hand if name == HIGH_CARD and self.hand else name
                return True
        return False

    def _take_small_word(self) -> bool:
        line, place = self.line, self.place
        end = self._end_of(place, *_NO_CARDS)
        if (
            line.keys[place] in (",", ":")
            or (self.hand and line.keys[place] == "-")
            or self._is_article()
            or self._is_before_suit()
        ):
            end = place + 1
        elif self.hand and (between := self._end_of(place, "between_ranks")):
            end = between
        if end is None or self._is_signed_number():
            return False
        self.says_top = self.says_top or line.has(place, "up_to")
        self.place = end
        return True

    def _is_signed_number(self) -> bool:
        return self.line.has(self.place, "plus") and number_at(self.line, self.place) is not None

    def _is_article(self) -> bool:
        """The `a` of `a king` or `a 4 of hearts` is no ace."""
        line, after = self.line, self.place + 1
        if after >= self.end or not line.has(self.place, "articles") or line.words[self.place].text == "A":
            return False
        is_word = line.has(after, "ranks", "many_ranks", "numbers", "plus", "minus", "hands") or " " in line.keys[after]
        is_suit_of_hand = _is_suit(line.words[after].text) and line.has(after + 1, "hands")
        is_long = len(line.keys[self.place]) > 1
        return (
            is_long or is_word or is_suit_of_hand or line.keys[after][0] in "+-−" or line.has(after + 1, "before_suit")
        )

    def _is_before_suit(self) -> bool:
        """The `in` of `in hearts: A Q 9`."""
        line, after = self.line, self.place + 1
        if after >= self.end or not line.has(self.place, "small_words") or not _is_suit(line.words[after].text):
            return False
        is_first = not self.spelled and after + 1 < self.end and not _is_suit(line.words[self.end - 1].text)
        is_declined = line.keys[after].endswith(tuple(lexicon().endings("in_a_suit")))
        return is_first or is_declined or len(line.keys[self.place]) > 1 or self.hand is not None

    def _take_rank(self, count: int | None) -> None:
        line, place = self.line, self.place
        word, self.place = line.words[place], place + 1
        if rank := self._rank(place, "many_ranks"):
            # In `против восьмёрки бубен` it is one card, declined.
            is_one = self.has_suit or self.hand in (STRAIGHT, FULL_HOUSE) or self.says_top
            self.is_by_kind = self.is_by_kind or not self.has_suit
            self.spelled += [rank] * (count or (1 if is_one else 2))
            return
        if self.hand in (TWO_PAIR, FULL_HOUSE) and word.text.endswith("s") and (rank := self._lone_rank(place)):
            self.spelled.append(rank.upper())  # `jacks and 4s`
            return
        said, _space, high = line.keys[place].rpartition(" ")
        if said and lexicon().is_listed(high, "up_to"):  # `nine-high`
            self.spelled.append(lexicon().value("ranks", said) or said.upper())
            self.says_top = True
            return
        found = None if word.number is not None or self._rank(place, "ranks") else number_at(line, place)
        if found and found.end <= self.end:
            self.place = found.end
            self.spelled += [str(found.value)] * (count or 1)
            return
        # `As` is the ace of spades, unless a suit follows.
        is_suited = self.place < self.end and is_suit_word(line.words[self.place].text)
        rank = None if word.text in ("As", "AS") and not is_suited else self._rank(place, "ranks")
        is_repeated = self.place < self.end and line.words[self.place].text == word.text
        if count and not is_repeated and (rank := rank or self._lone_rank(place)):
            self.spelled += [rank] * count
        else:
            self.spelled.append(rank or word.text)


def _with_suits_after(spelled: list[str]) -> list[str]:
    """For `hearts: A Q 9`, for `пиковый туз и червовая дама`, and for `aces of spades and hearts`."""
    suits = list(map(_is_suit, spelled))
    if len(suits) > 2 and suits == [True, False] * (len(suits) // 2):
        return [word for pair in zip(spelled[1::2], spelled[::2], strict=True) for word in pair]
    if suits[:1] == [True] and not any(suits[1:]):
        return [*spelled[1:], spelled[0]]
    mended: list[str] = []
    for place, word in enumerate(spelled):
        mended += [mended[-2], word] if place > 1 and suits[place] and suits[place - 1] else [word]
    return mended


def spelled_out(called: Called) -> tuple[str, ...]:
    """The cards that a name stands for with its ranks: `jacks full of sixes`, `a straight to the nine`."""
    ranks = called.spelled
    if not set(ranks) <= set(SIGNS):
        return ranks
    distinct = tuple(dict.fromkeys(ranks))
    if called.hand == TWO_PAIR and len(distinct) == 2:
        return (distinct[0],) * 2 + (distinct[1],) * 2
    if called.hand == FULL_HOUSE and len(distinct) == 2 and len(ranks) < WHOLE_HAND:
        return (distinct[0],) * 3 + (distinct[1],) * 2
    if called.hand == STRAIGHT and len(ranks) in (1, 2):
        straights = [("A", *SIGNS)[low : low + WHOLE_HAND] for low in range(len(SIGNS) - 3)]
        for straight in straights:
            is_one_end = ranks == (straight[-1:] if called.says_top else straight[:1] if called.says_bottom else ())
            if is_one_end or {straight[0], straight[-1]} == set(ranks):
                return straight
    return ranks


def read_at_table(position: Position, spelled: tuple[str, ...]) -> Cards | None:
    """No cards, but not None, for a spelling with two readings, so that the move may ask which is meant."""
    return _read(position.table_game, spelled)


@lru_cache(maxsize=1024)
def _read(game: TableGame[Any], spelled: tuple[str, ...]) -> Cards | None:
    try:
        return game.read_cards(spelled) if spelled else None
    except Ambiguous:
        is_each_a_card = all(is_suit_word(word) or are_playing_cards((word,)) for word in spelled)
        return () if is_each_a_card or len(spelled) == 1 else None
    except Refusal:
        return None


@lru_cache(maxsize=1024)
def are_playing_cards(spelled: tuple[str, ...]) -> bool:
    """As a test has them."""
    try:
        return bool(read_cards(spelled, stand_ins=True))
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous)


@slot(A_HAND)
def cards(line: Line, start: int) -> Iterator[Fill]:
    """Those of any table with a hand in play, up to each place where the next clause could begin."""
    if line.is_label(start) or line.is_mark(start) or not line.games_in_play:
        return
    for place in range(start, min(line.length, start + MOST_WORDS)):
        if line.words[place].quoted or line.keys[place] == STOP:
            return
        is_card_word = line.has(place, "card_word") or (place > start and _is_suit(line.words[place].text))
        if not is_card_word and (line.has(place, "weighty", "verb") or _is_only_a_name(line, place)):
            return
        after = place + 1
        is_an_end = after == line.length or line.phrases[after] or line.is_mark(after) or line.is_name(after)
        is_joint = line.has(place, "AND", "WITH") or (line.has(place, "joint") and line.is_name(after))
        is_whole = not (line.is_mark(place) or is_joint)
        if is_an_end and is_whole and _are_cards(line, words := card_words(line, start, after)):
            yield Fill(after, words, costs.FILLER if line.is_name(start) else 0)


def _are_cards(line: Line, words: CardWords) -> bool:
    """Or a total, or the name of a hand."""
    called = words.called
    if called.hand and not called.spelled:
        return True
    if (found := number_at(line, words.start)) and found.end == words.end:
        return True
    for game in line.games_in_play:
        if _read(game, called.spelled) is not None:
            return True
        with suppress(Refusal):
            if game.read_hand_name(rest := line.span(words.start, words.end)) and not rest:
                return True
    return called.hand is not None and all(is_suit_word(word) or word in SIGNS for word in called.spelled)


def _is_only_a_name(line: Line, place: int) -> bool:
    return line.is_name(place) and not are_playing_cards((line.words[place].text,))


@slot()
def laid(line: Line, start: int) -> Iterator[Fill]:
    """Playing cards, or the word that stands for them. The `a` of `with a +3` is no ace."""
    if (
        line.is_label(start)
        or line.has(start, "at_bonus")
        or (start and line.end_of(start - 1, "at_bonus") == start + 1)
    ):
        return
    if end := line.end_of(start, "NONE", "AUTO"):
        yield Fill(end, Called((line.words[start].text,)))
    cost = costs.NO_VERB if line.has(start, "articles") or line.is_name(start) else 0
    for place in range(start, min(line.length, start + MOST_WORDS)):
        word = line.words[place]
        is_joint = (word.text == "," and place > start) or line.has(place, "between_cards", "articles", "small_words")
        is_card = line.has(place, "ranks", "many_ranks", "numbers", "of_a_kind") or is_suit_word(word.text)
        is_card = is_card or are_playing_cards((word.text,))
        if word.quoted or not (is_card or is_joint):
            return
        called = card_words(line, start, place + 1).called if is_card else None
        if called and not called.hand and are_playing_cards(called.spelled):
            yield Fill(place + 1, called, cost)
