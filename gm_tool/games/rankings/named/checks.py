"""Named hands that cannot be played. Each problem comes with the path of its key, and says its cure."""

from collections import Counter
from collections.abc import Collection

from gm_tool.core.language.catalog import _
from gm_tool.core.language.text import shorten
from gm_tool.core.model.rules import Problems, in_language
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.keys import Totals, words_of
from gm_tool.games.rankings.named.examples import Search, SearchTooLong
from gm_tool.games.rankings.named.judge import NamedHandsJudge
from gm_tool.games.rankings.named.patterns import Pattern, ways_listed


def unknown_cards(deck: Deck, key: Totals) -> Problems:
    named = [("ranking.values", word) for word in key.values]
    named += [("ranking.any_suit", word) for word in words_of(key.any_suit)]
    for index, hand in enumerate(key.hands):
        ways = ways_listed(hand.cards) + ways_listed(hand.holds)
        named += [(f"ranking.hands.{index}", word) for way in ways for word in way]
    for path, word in dict.fromkeys(named):
        if not deck.named(word):
            ranks = shorten(deck.spell(deck.ranks), 120)
            yield path, _("This deck has no {card}. Its ranks are {ranks}.", card=shorten(word), ranks=ranks)


def named_hand_problems(ranking: NamedHandsJudge, reserved: Collection[str] = ()) -> Problems:
    """`reserved` are the ranks that the judge gives to hands with no name."""
    names = Counter(pattern.id for pattern in ranking.patterns) + Counter(reserved)
    for index, pattern in enumerate(ranking.patterns):
        if names[pattern.id] > 1:
            said = _("The name {name} is taken. Give each hand its own.", name=in_language(pattern.hand.name))
            yield f"ranking.hands.{index}", said
        elif pattern.hand.pays and not pattern.payoff:
            yield f"ranking.hands.{index}.pays", _("Write the odds in whole numbers, as in `pays: 3 to 2`.")
        elif problem := _pattern_problem(ranking, pattern):
            yield f"ranking.hands.{index}", problem


def _pattern_problem(ranking: NamedHandsJudge, pattern: Pattern) -> str:
    name, layout = in_language(pattern.hand.name), ranking.layout
    if not pattern.looks_at_cards and not pattern.totals and ranking.can_bust:
        return _("Every hand would be {name}, and a named hand is never bust. Say what it is made of.", name=name)
    search = Search(ranking, pattern)
    try:
        if ranking.may_reach(pattern) and search.example():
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
