"""Cards as they are called out: `two queens`, `ace of spades`, `minus three triangles`."""

from functools import cache

from gm_tool.core.language.catalog import languages
from gm_tool.core.language.keywords import MIXED
from gm_tool.core.language.refusal import Ambiguous, Refusal
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import forms_in, means
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.card_spelling import is_suit_word, read_cards
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.position import Position
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import length, remove, tails, take, take_number

SIGNS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_LETTERS = frozenset("tjqkawdткдв")
WHOLE_HAND = 5
_HAND_NAMES = (say.PAIR, say.TWO_PAIRS, say.STRAIGHT, say.FLUSH, say.FULL_HOUSE)


@cache
def _ranks(entry: str) -> dict[str, str]:
    listed = (zip(SIGNS, forms_in(entry, language), strict=False) for language in languages())
    return {fold(form): sign for pairs in listed for sign, forms in pairs for form in forms.split("-")}


def _many(word: Word) -> str | None:
    return _ranks(say.MANY_RANKS).get(fold(word.text))


def _lone_rank(word: Word) -> str | None:
    """`7`, `K`, or after a count `7s`."""
    text = word.text.removesuffix("'s").removesuffix("s")
    return text if text in SIGNS or text.lower() in _LETTERS else None


def is_rank_word(word: Word) -> bool:
    return fold(word.text) in _ranks(say.RANKS) or _many(word) is not None


def _take_count(words: Words) -> int | None:
    """The `pair` of `pair of jacks`, or the `three` of `three sevens`."""
    for entry, count in say.OF_A_KIND.items():
        rest = words.copy()
        if take(rest, entry):
            take(rest, say.BETWEEN_CARDS)
            # The Russian and Polish for three of a kind is also the three.
            if not is_rank_word(words.left[0]) or (rest and _many(rest.left[0])):
                words.left = rest.left
                return count
    rest = words.copy()
    amount = take_number(rest)
    if amount is None or amount.has_sign or amount.number not in say.OF_A_KIND.values() or not rest:
        return None
    if _many(rest.left[0]) or (not words.at_number() and len(rest.left) == 1 and _lone_rank(rest.left[0])):
        words.left = rest.left
        return amount.number
    return None


def _take_ranks(words: Words, count: int | None, is_suited: bool = False) -> list[str]:
    word = words.left[0]
    if rank := _many(word):
        words.cut(1)
        # In `против восьмёрки бубен` it is one card, declined.
        is_one = is_suited or any(map(_is_suit, words.left))
        return [rank] * (count or (1 if is_one else 2))
    if not word.text.lstrip("+-−").isdigit() and (amount := take_number(words)):
        return [str(amount)] * (count or 1)
    words.cut(1)
    # `As` is the ace of spades, unless a suit follows.
    is_spelling = fold(word.text) == "as" and not (words and is_suit_word(words.left[0].text))
    rank = None if is_spelling and word.text != "as" else _ranks(say.RANKS).get(fold(word.text))
    is_repeated = bool(words) and words.left[0].text == word.text
    if count and not is_repeated and (rank := rank or _lone_rank(word)):
        return [rank] * count
    return [rank or word.text]


def _is_suit(word: Word) -> bool:
    return len(word.text) > 2 and is_suit_word(word.text)


def _drop_article(words: Words) -> None:
    """The `a` of `a king` or `a 4 of hearts` is no ace."""
    rest = words.copy()
    if take(rest, say.ARTICLES) and rest:
        is_word = is_rank_word(rest.left[0]) or length(rest.left, *say.NUMBERS, say.PLUS, say.MINUS)
        if is_word or rest.left[0].text[0] in "+-−" or length(rest.left[1:], say.BEFORE_SUIT):
            words.left = rest.left


def _with_suits_after(spelled: list[str]) -> list[str]:
    """For `hearts: A Q 9`, for `пиковый туз и червовая дама`, and for `aces of spades and hearts`."""
    suits = [len(word) > 2 and is_suit_word(word) for word in spelled]
    if len(suits) > 2 and suits == [True, False] * (len(suits) // 2):
        return [word for pair in zip(spelled[1::2], spelled[::2], strict=True) for word in pair]
    if suits[:1] == [True] and not any(suits[1:]):
        return [*spelled[1:], spelled[0]]
    mended: list[str] = []
    for place, word in enumerate(spelled):
        mended += [mended[-2], word] if place > 1 and suits[place] and suits[place - 1] else [word]
    return mended


def card_words(words: Words) -> list[str]:
    """The spelling of the cards that are called out. Words that it does not know stay as they are."""
    words, spelled = words.copy(), list[str]()
    remove(words, ",", ":", say.LONE_CARD)
    if len(words.left) > 2 and _is_suit(words.left[1]) and not _is_suit(words.left[-1]):
        take(words, say.SMALL_WORDS)  # `in hearts: A Q 9`
    if remove(words, say.TWO_PAIRS):
        remove(words, say.BETWEEN_CARDS)
        if len(words.left) == 2:
            return [*_take_ranks(words, 2), *(_take_ranks(words, 2) if words else ())]
    while words:
        _drop_article(words)
        count = _take_count(words)
        if words and (count or not take(words, say.BETWEEN_CARDS)):
            spelled += _take_ranks(
                words, count, is_suited=any(len(word) > 2 and is_suit_word(word) for word in spelled)
            )
    return _with_suits_after(spelled)


def are_playing_cards(spelled: list[str]) -> bool:
    """As a test has them. A spelling with two readings counts, so that the move may ask which is meant."""
    try:
        return bool(read_cards(spelled, stand_ins=True))
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous)


def read_at_table(position: Position, spelled: list[str]) -> Cards | None:
    """No cards, but not None, for a spelling with two readings."""
    try:
        return position.table_game.read_cards(spelled) if spelled else None
    except Ambiguous:
        return ()
    except Refusal:
        return None


def _named_ranks(words: Words) -> list[str]:
    """The ranks that are all that is said, each once."""
    rest = words.copy()
    remove(rest, say.BETWEEN_RANKS, say.BETWEEN_CARDS, say.ARTICLES, say.NO_SUITS, MIXED, ",", ":", "-")
    ranks = []
    while rest:
        ranks += _take_ranks(rest, count=1)
    return ranks if set(ranks) <= set(SIGNS) else []


def _in_short(words: Words) -> list[str] | None:
    """`jacks full of sixes`, `a straight to the nine`"""
    rest = words.copy()
    if remove(rest, say.FULL_HOUSE) and len(ranks := _named_ranks(rest)) == 2:
        return [ranks[0]] * 3 + [ranks[1]] * 2
    rest = words.copy()
    if not remove(rest, say.STRAIGHT) or not (ranks := _named_ranks(rest)):
        return None
    straights = [list(("A", *SIGNS)[low : low + WHOLE_HAND]) for low in range(len(SIGNS) - 3)]
    if len(ranks) == 2:
        return next((each for each in straights if {each[0], each[-1]} == set(ranks)), None)
    is_top = len(ranks) == 1 and remove(rest, say.UP_TO)
    return next((each for each in straights if is_top and each[-1] == ranks[0]), None)


def names_a_hand(words: Words) -> bool:
    """As `a pair of aces` does, rather than listing its cards."""
    has_name = remove(words.copy(), *say.OF_A_KIND, say.TWO_PAIRS, say.STRAIGHT, say.FULL_HOUSE)
    return has_name or (any(map(_many, words.left)) and not any(map(_is_suit, words.left)))


def ends_in_a_hands_name(words: Words) -> bool:
    """As `Boris has two pair` does, with no ranks after it."""
    return any(length(tail.left, *_HAND_NAMES) == len(tail.left) for tail in tails(words))


def _without_hyphens(words: Words) -> Words:
    """For `nine-high`."""
    parted = []
    for word in words.left:
        rank, _hyphen, after = word.text.rpartition("-")
        is_high = rank and means(after, say.UP_TO)
        parted += [word._replace(text=rank), word._replace(text=after)] if is_high else [word]
    return Words(words.line, parted)


def table_cards(position: Position, words: Words) -> str | None:
    """Their spelling, if the words are wholly cards of the table's game. A hand that is named must be given whole."""
    if any(word.quoted for word in words.left):
        return None
    words = _without_hyphens(words)
    in_short = _in_short(words)
    if len(words.left) > 2 and length(words.left[2:], say.FLUSH):
        take(words, say.ARTICLES)  # `a heart flush`
    is_flush = remove(words, say.FLUSH)
    is_named = remove(words, say.STRAIGHT, say.FULL_HOUSE) or is_flush
    remove(words, MIXED, say.NO_SUITS)
    spelled = in_short or card_words(words)
    cards = read_at_table(position, spelled)
    if cards is None or (is_named and len(cards) < WHOLE_HAND):
        return None
    if is_flush and not all(position.table_game.face(card).suit for card in cards):
        return None
    return " ".join(spelled)
