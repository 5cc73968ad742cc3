"""Decks and rankings that cannot be played. Each problem comes with the path of its key, and says its cure."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.text import fold, shorten, whole_number
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.rules import in_language
from gm_tool.games.rankings import keys
from gm_tool.games.rankings.building import deck_of, ranking_of
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.keys import DeckKey, OwnDeck, RankingKey, Totals, listed, words_of
from gm_tool.games.rankings.own_decks import ranks_listed, suit_names, suits_listed
from gm_tool.games.rankings.poker import scores
from gm_tool.games.rankings.ranking import Layout
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.rankings.totals.patterns import Pattern, ways_listed
from gm_tool.games.rankings.totals.text import BUST, PLAIN

Problems = Iterator[tuple[str, str]]

LONGEST_RANK = 12
MOST_IN_POKER = {"poker": 13, "ace-to-five": 13, "deuce-to-seven": 9}
"""In deuce-to-seven every choice of five has to be tried."""
MOST_TO_SELECT_FROM = 10
_NAME = re.compile(r"[^\W\d_]+")


def problems(deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
    if found := list(deck_problems(deck)):
        yield from found
    elif layout.selects and layout.most > MOST_TO_SELECT_FROM:
        yield "steps", _("A selection is made from at most {limit} cards. Deal fewer.", limit=MOST_TO_SELECT_FROM)
    elif isinstance(key, Totals):
        yield from _totals_problems(deck, key, layout)
    else:
        yield from _poker_problems(deck, key, layout)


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


def _poker_problems(key: DeckKey, kind: str, layout: Layout) -> Problems:
    if key == "sabacc" or (isinstance(key, OwnDeck) and not _suits_poker(key)):
        said = _(
            "Poker hands need playing cards, or a deck of 2 to {suits} suits and 5 to {ranks} ranks, with no copies "
            "and no extra cards. Change the deck, or rank by a total.",
            suits=scores.MOST_SUITS,
            ranks=scores.MOST_RANKS,
        )
        yield "ranking", said
    held = (layout.most if layout.selects else layout.fewest) + layout.board
    if layout.hole_cards > min(layout.fewest, HAND_SIZE):
        most = min(layout.fewest, HAND_SIZE)
        yield "hole_cards", _("hole_cards can be {most} at most. Lower it, or deal more cards.", most=most)
    elif layout.hole_cards and layout.hole_cards + layout.board < HAND_SIZE:
        said = _(
            "{own} of a player's own cards and {board} on the board do not make five. Raise hole_cards, or lay more.",
            own=layout.hole_cards,
            board=layout.board,
        )
        yield "hole_cards", said
    elif held < HAND_SIZE:
        said = _(
            "A poker hand needs 5 cards, and the steps give a player {count}, the board included. "
            "Deal more, or rank by a total.",
            count=held,
        )
        yield "ranking", said
    elif layout.most + layout.board > MOST_IN_POKER[kind]:
        said = _("The best five are chosen from at most {limit} cards. Deal fewer.", limit=MOST_IN_POKER[kind])
        yield "ranking", said


def _suits_poker(key: OwnDeck) -> bool:
    has_ranks = HAND_SIZE <= len(ranks_listed(key.ranks)) <= scores.MOST_RANKS
    return has_ranks and 2 <= len(key.suits) <= scores.MOST_SUITS and key.copies == 1 and not words_of(key.extra)


def _totals_problems(deck: DeckKey, key: Totals, layout: Layout) -> Problems:
    if unknown := list(_unknown_cards(deck_of(deck), key)):
        yield from unknown
        return
    ranking = ranking_of(deck, key, layout)
    assert isinstance(ranking, TotalsJudge)
    if found := list(_counting_problems(ranking)):
        yield from found
        return
    names = Counter(pattern.id for pattern in ranking.patterns) + Counter([PLAIN, BUST])
    for index, pattern in enumerate(ranking.patterns):
        if names[pattern.id] > 1:
            said = _("The name {name} is taken. Give each hand its own.", name=in_language(pattern.hand.name))
            yield f"ranking.hands.{index}", said
        elif problem := _pattern_problem(ranking, pattern):
            yield f"ranking.hands.{index}", problem


def _unknown_cards(deck: Deck, key: Totals) -> Problems:
    named = [("ranking.values", word) for word in key.values]
    named += [("ranking.any_suit", word) for word in words_of(key.any_suit)]
    for index, hand in enumerate(key.hands):
        ways = ways_listed(hand.cards) + ways_listed(hand.holds)
        named += [(f"ranking.hands.{index}", word) for way in ways for word in way]
    for path, word in dict.fromkeys(named):
        if not deck.named(word):
            ranks = shorten(deck.spell(deck.ranks), 120)
            yield path, _("This deck has no {card}. Its ranks are {ranks}.", card=shorten(word), ranks=ranks)


def _counting_problems(ranking: TotalsJudge) -> Problems:
    key, layout, deck = ranking.key, ranking.layout, ranking.deck
    if worthless := [rank for rank in deck.ranks if not ranking.points[rank]]:
        said = _(
            "Give a value to {cards}, as in `values: {example}`.",
            cards=and_list(worthless),
            example=f"{{{worthless[0]}: 10}}",
        )
        yield "ranking.values" if key.values else "ranking", said
    if layout.hole_cards:
        yield "hole_cards", _("hole_cards is for poker hands. Leave it out: a total takes every card.")
    if not layout.most + layout.board:
        yield "ranking", _("The steps give a player no cards to add up. Add a step such as `deal: 2`.")
    if key.target == ():
        yield "ranking.target", _("Give a target, as in `target: 21`.")
    if key.target == "dice" and not (layout.dice and all(dice.total is not None for dice in layout.dice)):
        yield "ranking.target", _("The target is the dice's, but no step rolls a die with numbers. Add one.")
    if "over" in listed(key.bust) and key.target in ("highest", "lowest"):
        yield "ranking.bust", _("`bust: over` needs a target to go over, as in `target: 21`.")
    if ranking.asks_suited and not (layout.dice and all(dice.suit in deck.suit_names for dice in layout.dice)):
        yield "ranking.ties", _("The rolled suit breaks ties, but no step rolls a die with this deck's suits. Add one.")
    if key.sum_of in ("suit", "suit-or-rank") and not deck.suits:
        yield "ranking.sum_of", _("This deck has no suits to add up. Give it some, or leave sum_of out.")


def _pattern_problem(ranking: TotalsJudge, pattern: Pattern) -> str:
    from gm_tool.games.rankings.totals.examples import Search, SearchTooLong  # Few presets name hands.

    name, layout = in_language(pattern.hand.name), ranking.layout
    if not pattern.looks_at_cards and not pattern.totals and ranking.key.bust != ():
        return _("Every hand would be {name}, and a named hand is never bust. Say what it is made of.", name=name)
    search = Search(ranking, pattern)
    try:
        if (not pattern.totals or any(total in ranking.reach() for total in pattern.totals)) and search.example():
            return ""
    except SearchTooLong:
        return ""
    if search.taken_by:
        better = in_language(search.taken_by.hand.name)
        return _("No hand can be {name}: it would always count as {better}. List it earlier.", name=name, better=better)
    fewest, most = layout.fewest + layout.board, layout.most + layout.board
    return _(
        "No hand can be {name}, with this deck and a hand size of {size}. Change what it needs, or the steps.",
        name=name,
        size=f"{fewest}–{most}" if fewest < most else most,
    )
