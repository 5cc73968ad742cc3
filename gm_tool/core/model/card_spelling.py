"""Reading playing cards as English, Russian and Polish players write them."""

import re
from collections.abc import Iterator, Sequence

from gm_tool.core.language.catalog import _, mark, or_list
from gm_tool.core.language.keywords import CLUBS, DIAMONDS, HEARTS, MYSELF, SPADES
from gm_tool.core.language.refusal import Ambiguous, Illegal, Unreadable
from gm_tool.core.language.text import fold, shorten
from gm_tool.core.language.vocabulary import means
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.playing_cards import JOKER, lacks_suit, spell, suit_of

CARD_HELP = (
    mark("Playing cards: `Ah` is A♥, `10d` or `Td` is 10♦, `Qs` is Q♠, `7c` is 7♣, and `X` is a joker."),
    mark("`K94h` is three hearts. `JJ972` leaves the suits out."),
)
MOST_CARDS = 64
MOST_READINGS = 16

_RUSSIAN_RANKS = {"т": "A", "к": "K", "д": "Q", "в": "J"}
_RANKS = {
    **{rank.lower(): rank for rank in "23456789TJQKA"},
    **_RUSSIAN_RANKS,
    "10": "T",
    "d": "Q",
    "w": "J",
    "а": "A",
}
_SUITS = {sign: signs[0] for signs in ("s♠♤п", "h♥♡❤ч", "d♦♢б", "c♣♧т") for sign in signs}
_SYMBOLS = "♠♤♥♡❤♦♢♣♧"
_SUIT_NAMES = {SPADES: "♠", HEARTS: "♥", DIAMONDS: "♦", CLUBS: "♣"}
_RANK_WORDS = {"as": "A", "krol": "K", "dama": "Q", "walet": "J"}
_JOKER_SIGNS = "xх*"
_JOKER_WORD = "(?i)joker|d[żz]oker|джокер"
_STAND_IN = rf"(?i)([{_JOKER_SIGNS}]=(?:10|.).?)"
_SIGN = re.compile("10|.")


def read_cards(words: Sequence[str], stand_ins: bool = False) -> Cards:
    """One hand. With `stand_ins`, `X=Ah` is allowed, and comes back spelled just so."""
    groups = list(_groups(words))
    if sum(map(len, groups)) > 3 * MOST_CARDS:
        raise Illegal(_("That is more cards than a deck holds."))
    _refuse_latin_ten_among_russian(" ".join(groups))
    hands: list[Cards] = [()]
    for group in groups:
        readings = _stand_in(group, stand_ins) if "=" in group else _readings(group)
        longer = [hand + reading for hand in hands for reading in readings]
        # If every reading repeats a card, one is kept, so that the repeat can be refused by name.
        hands = [hand for hand in longer if not _repeats(hand)][:MOST_READINGS] or longer[:1]
    if len(hands) > 1:
        shown = (_without_partial_suits(hands) or hands)[:2]
        raise Ambiguous(
            _("A capital D may be diamonds or a Polish queen."),
            _("Write {readings}.", readings=or_list(f"`{' '.join(hand)}`" for hand in shown)),
        )
    bare = [card for card in hands[0] if lacks_suit(card)]
    if bare and any(len(card) == 2 for card in hands[0]):
        raise Unreadable(_("No suit is given for {cards}. Give suits to all the cards, or to none.", cards=spell(bare)))
    return hands[0]


def is_suit_word(word: str) -> bool:
    """Whether the word gives its suit to the ranks before it, as `kier` does."""
    return _suit_sign(_without_emoji_marks(word)) is not None


def _suit_sign(word: str) -> str | None:
    small = word.lower()
    if small in _SUITS and small not in _RANKS:
        return small
    if not word.isalpha() or len(word) < 3:
        return None
    return next((sign for name, sign in _SUIT_NAMES.items() if means(word, name) or small == name[:-1]), None)


def _without_emoji_marks(word: str) -> str:
    return word.replace("\ufe0f", "").replace("\ufe0e", "")


def _groups(words: Sequence[str]) -> Iterator[str]:
    """The words in one form: a suit follows its ranks, and a joker is an X."""
    joined: list[str] = []
    for typed in words:
        word = re.sub(_JOKER_WORD, JOKER, _without_emoji_marks(typed))
        if joined and (suit := _suit_sign(word)):
            _cover(joined, suit, is_english=f"{word.lower().removesuffix('s')}s" in _SUIT_NAMES)
        elif word and word[0] in _SYMBOLS and word[1:].lower() in _RANKS:
            joined.append(word[1:] + word[0])
        else:
            joined.append(word)
    for word in joined:
        yield from filter(None, re.split(_STAND_IN, word))


def _cover(groups: list[str], suit: str, is_english: bool) -> None:
    """Give the suit to the last group, and to those before it that have none."""
    groups[-1] = _as_ranks(groups[-1]) + suit
    has_bare = False
    for place in reversed(range(len(groups) - 1)):
        group = groups[place]
        if group == JOKER:
            continue
        # In `As K kier` the ace is of spades, but `as K 9 kier` is three hearts.
        is_rank_word = fold(group) in _RANK_WORDS and (fold(group) != "as" or (has_bare and not is_english))
        if not (is_rank_word or _is_bare(group)):
            return
        groups[place], has_bare = _as_ranks(group) + suit, True


def _as_ranks(group: str) -> str:
    """Before a suit word, D can only be a queen, and `as` an ace."""
    if fold(group) in _RANK_WORDS:
        return _RANK_WORDS[fold(group)]
    ranks = re.sub("[Dd]", "Q", group)
    # A word that is no card is refused as it was typed.
    is_readable = "=" in ranks or any(_continuations(_SIGN.findall(ranks), (), ()))
    return ranks if is_readable else group


def _is_bare(group: str) -> bool:
    """Ranks with no suit. `Kat` and the Polish `ja` are more likely whoever holds the cards."""
    if len(group) > 1 and group.isalpha() and (group.istitle() or means(group, MYSELF)):
        return False
    readings = [] if "=" in group else list(_continuations(_SIGN.findall(group), (), ()))
    return bool(readings) and all(any(map(lacks_suit, cards)) for cards in readings)


def _refuse_latin_ten_among_russian(text: str) -> None:
    # A small т straight after a rank is clubs, and no rank.
    ranks = re.sub("(?<=[0-9TJQKAWDtjqkaw])т", "", text).lower()
    if "t" in ranks and any(letter in ranks for letter in _RUSSIAN_RANKS):
        raise Ambiguous(
            _("A Latin T among Russian letters may be a ten or an ace. Write `10` for a ten, `A` for an ace.")
        )


def _stand_in(group: str, allowed: bool) -> list[Cards]:
    if not allowed:
        raise Unreadable(_("A joker chooses its own card here. Write a plain `X`."))
    if re.fullmatch(_STAND_IN, group):
        card, *more = _readings(group[2:])[0]
        if suit_of(card) and not more:
            return [(f"{JOKER}={card}",)]
    raise Unreadable(_("A joker stands for one card, with its suit, as in `X=Ah`."))


def _readings(group: str) -> list[Cards]:
    signs = _SIGN.findall(group)
    if len(signs) == 2 and signs[0].lower() in _RANKS and signs[1] == "D":
        signs[1] = "d"
    readings = list(dict.fromkeys(_continuations(signs, (), ())))
    if not readings:
        raise Unreadable(
            _("{word} is no card.", word=shorten(group)),
            _("Write a rank and a suit, as in `Ah`, `10d` or `K94s`, and `X` for a joker."),
        )
    # `K♦ J 9 2` has suits on only some cards, so it gives way to `K Q J 9 2`.
    return _without_partial_suits(readings) or readings[:1]


def _without_partial_suits(readings: list[Cards]) -> list[Cards]:
    return [cards for cards in readings if not any(map(lacks_suit, cards)) or not any(map(suit_of, cards))]


def _continuations(signs: list[str], done: Cards, waiting: Cards) -> Iterator[Cards]:
    """Every way to read `signs`, after the cards `done` and the ranks still `waiting` for a suit."""
    if not signs:
        yield done + waiting
        return
    sign, rest = signs[0], signs[1:]
    small = sign.lower()
    after_rank = bool(waiting) and waiting[-1] != JOKER
    is_suit = after_rank and small in _SUITS and sign != "Т"
    if is_suit:
        suited = tuple(rank if rank == JOKER else rank + _SUITS[small] for rank in waiting)
        # Giving up on a repeat keeps a long run of D's from doubling the work with each one.
        if not (sign == "D" and _repeats(done + suited) and "D" in rest):
            yield from _continuations(rest, done + suited, ())
    if small in _JOKER_SIGNS:
        yield from _continuations(rest, done, (*waiting, JOKER))
    elif small in _RANKS and (not is_suit or (sign == "D" and not _repeats(done))):
        yield from _continuations(rest, done, (*waiting, _RANKS[small]))


def _repeats(cards: Cards) -> bool:
    suited = [card for card in cards if len(card) == 2]
    return len(set(suited)) < len(suited)
