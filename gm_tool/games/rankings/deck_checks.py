"""Decks that cannot be played. Each problem comes with the path of its key, and says its cure."""

import re
from collections import Counter
from collections.abc import Iterable

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import fold, shorten, whole_number
from gm_tool.core.model.rules import Problems
from gm_tool.games.rankings import keys
from gm_tool.games.rankings.decks import Deck, deck_of, ranks_listed, suit_names, suits_listed
from gm_tool.games.rankings.keys import DeckKey, OwnDeck

LONGEST_RANK = 12
_NAME = re.compile(r"[^\W\d_]+")


def deck_problems(key: DeckKey) -> Problems:
    if isinstance(key, OwnDeck):
        yield from list(_listing_problems(key)) or _spelling_problems(deck_of(key))


def _spelling_problems(deck: Deck) -> Problems:
    spelled = {card: (deck.named(card), deck.named(deck.spell([card]))) for card in deck.cards}
    unclear = [deck.spell([card]) for card, readings in spelled.items() if readings != ((card,), (card,))]
    if unclear:
        yield "deck", _("{card} could be taken for another card. Rename a rank or a suit.", card=unclear[0])


def _listing_problems(key: OwnDeck) -> Problems:
    ranks, extra = ranks_listed(key.ranks), ranks_listed(key.extra)
    size = len(ranks) * max(len(key.suits), 1) * key.copies + len(extra)
    if not ranks:
        yield "deck.ranks", _("List the ranks, as in `ranks: 1..9`.")
    elif size > keys.MOST_CARDS:
        yield "deck", _("A deck has at most {limit} cards. List fewer ranks or copies.", limit=keys.MOST_CARDS)
        return
    for path, words in (("deck.ranks", ranks), ("deck.extra", extra)):
        for word in filter(_is_no_rank, words):
            said = _(
                "{word} cannot be a rank. Use a number, a span such as 1..9, or one word of up to {limit} letters.",
                word=shorten(word),
                limit=LONGEST_RANK,
            )
            yield path, said
    for twin in _twins([*ranks, *dict.fromkeys(extra)]):
        yield "deck.ranks", _("{name} is listed twice. Keep one; `copies` gives more of each card.", name=twin)
    yield from _suit_problems(key)


def _suit_problems(key: OwnDeck) -> Problems:
    for name in suit_names(key):
        if not _NAME.fullmatch(name):
            yield "deck.suits", _("A suit's name is one word of letters, unlike {name}.", name=shorten(name) or '""')
    signs = [suit.sign for suit in suits_listed(key) if suit.sign]
    for twin in _twins(suit_names(key)) + _twins(signs):
        yield "deck.suits", _("Two suits have {name}. Give each its own.", name=twin)
    for sign in signs:
        if re.search(r"[\d\s+\-,;:\"]", sign):
            yield "deck.suits", _("{sign} could not be typed as a suit's sign. Use a letter or a symbol.", sign=sign)


def _is_no_rank(word: str) -> bool:
    if (number := whole_number(word)) is not None:
        return abs(number) > keys.FARTHEST
    return not _NAME.fullmatch(word) or len(word) > LONGEST_RANK or word.lower() == "or"


def _twins(words: Iterable[str]) -> list[str]:
    counts = Counter(fold(word) if whole_number(word) is None else str(whole_number(word)) for word in words)
    return [word for word, count in counts.items() if count > 1]
