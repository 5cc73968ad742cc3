"""A ranking by totals, as a preset writes it, with the mistakes that can be made there."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.language.text import shorten
from gm_tool.core.model.guide import ASSUMED, Section
from gm_tool.core.model.rules import Problems, in_language
from gm_tool.games.rankings.decks import Deck, deck_of
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.keys import DeckKey, RankingKey, Totals, listed, words_of
from gm_tool.games.rankings.ranking import GuideTerms, Ranking, RankingKeys
from gm_tool.games.rankings.totals import guide
from gm_tool.games.rankings.totals.examples import Search, SearchTooLong
from gm_tool.games.rankings.totals.heuristic import TotalsHeuristic
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.rankings.totals.patterns import Pattern, ways_listed
from gm_tool.games.rankings.totals.text import BUST, PLAIN


class TotalsRanking(TotalsJudge, Ranking):
    @classmethod
    def is_named_by(cls, key: RankingKey) -> bool:
        return isinstance(key, Totals)

    @classmethod
    def from_keys(cls, keys: RankingKeys, layout: Layout) -> Self:
        assert isinstance(keys.ranking, Totals)
        return cls(deck_of(keys.deck, _suits_matter(deck_of(keys.deck), keys.ranking)), keys.ranking, layout)

    @classmethod
    def problems(cls, deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
        assert isinstance(key, Totals)
        if unknown := list(_unknown_cards(deck_of(deck), key)):
            yield from unknown
            return
        ranking = cls.from_keys(RankingKeys(deck, key), layout)
        yield from list(_counting_problems(ranking)) or _named_hand_problems(ranking)

    def guide(self, terms: GuideTerms) -> Iterator[Section]:
        dice, hands = guide.example_roll(self), guide.named_hands(self)
        yield guide.pieces(self)
        yield replace(hands, title=hands.title + ASSUMED) if {"ranking", "hands"} & set(terms.assumed) else hands
        yield guide.who_wins(self, dice, terms.equal_hands)
        if self.layout.selects:
            yield guide.selecting_example(self, dice, terms.improves)

    @property
    def selection_advice(self) -> str:
        return _("Aim for the target, then for the suit.") if self.asks_suited and self.key.target == "dice" else ""

    def heuristic(self, dice: Dice | None) -> Heuristic:
        return TotalsHeuristic(self, dice)


def _suits_matter(deck: Deck, key: Totals) -> bool:
    if "suit" in key.ties or key.sum_of in ("suit", "suit-or-rank") or any(hand.same_suit for hand in key.hands):
        return True
    named = [*key.values, *(word for hand in key.hands for word in words_of(hand.cards) + words_of(hand.holds))]
    return any(deck.suit_of(card) for word in named for card in deck.named(word))


def _named_hand_problems(ranking: TotalsJudge) -> Problems:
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
