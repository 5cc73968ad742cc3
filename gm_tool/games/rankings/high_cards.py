"""The ranking `target: none`: named hands, and then the highest cards. Nothing is added up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Self

from gm_tool.core.language.catalog import _
from gm_tool.core.model.cards import Card, Cards, without
from gm_tool.core.model.game import ScoredHand
from gm_tool.core.model.guide import Entry, Section
from gm_tool.core.model.hand import Announcement
from gm_tool.core.model.rules import Problems
from gm_tool.core.table.verdict import UNTOLD
from gm_tool.games.rankings.decks import deck_of
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Layout, Score
from gm_tool.games.rankings.keys import DeckKey, RankingKey, Totals
from gm_tool.games.rankings.named import guide
from gm_tool.games.rankings.named.checks import named_hand_problems, unknown_cards
from gm_tool.games.rankings.named.judge import NamedHandsJudge, needs_suits
from gm_tool.games.rankings.named.patterns import Pattern
from gm_tool.games.rankings.named.text import deciding_set, place_name
from gm_tool.games.rankings.ranking import GuideTerms, Ranking, RankingKeys

UNNAMED = "high-card"
"""The `rank` of a hand that the preset does not name."""


class HighCardsRanking(NamedHandsJudge, Ranking):
    has_low_ace = True

    @classmethod
    def is_named_by(cls, key: RankingKey) -> bool:
        return isinstance(key, Totals) and key.target == "none"

    @classmethod
    def from_keys(cls, keys: RankingKeys, layout: Layout) -> Self:
        assert isinstance(keys.ranking, Totals)
        return cls(deck_of(keys.deck, needs_suits(deck_of(keys.deck), keys.ranking)), keys.ranking, layout)

    @classmethod
    def problems(cls, deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
        assert isinstance(key, Totals)
        if layout.hole_cards:
            yield "hole_cards", _("hole_cards is for poker hands. Leave it out.")
        found = [*_keys_for_totals(key), *unknown_cards(deck_of(deck), key)]
        yield from found or named_hand_problems(cls.from_keys(RankingKeys(deck, key), layout))

    def _best_match(self, cards: Sequence[Card]) -> tuple[Pattern | None, tuple[int, ...]]:
        """The first named hand that the cards make, and the places of its sets and run."""
        for pattern in self.patterns:
            if (places := pattern.match(cards)) is not None:
                return pattern, places
        return None, ()

    def pattern_of(self, cards: Sequence[Card], dice: Dice | None) -> Pattern | None:
        return self._best_match(cards)[0]

    def _other_places(self, cards: Sequence[Card], pattern: Pattern | None, places: Sequence[int]) -> list[int]:
        """Of the cards that are in neither a set nor the run, the highest first."""
        left = Counter(map(self.deck.place_of, cards))
        if pattern:
            left -= Counter(pattern.places_used(places))
        return sorted(left.elements(), reverse=True)

    def strength(self, cards: Sequence[Card], board: Sequence[Card] = (), dice: Dice | None = None) -> Score:
        cards = (*cards, *board)
        pattern, places = self._best_match(cards)
        standing = len(self.patterns) - self.patterns.index(pattern) if pattern else 0
        return (standing, *places, *self._other_places(cards, pattern, places))

    @property
    def effort(self) -> int:
        return (self.layout.usual + self.layout.board) * (2 + 2 * len(self.patterns))

    def read(
        self, name: str, cards: Cards, board: Cards = (), dice: Dice | None = None, may_be_partial: bool = False
    ) -> ScoredHand:
        scored = super().read(name, cards, board, dice)
        self.deck.check_suits(cards + board)
        pattern, places = self._best_match(cards + board)
        facts: dict[str, Any] = {
            "rank": pattern.id if pattern else UNNAMED,
            "made_of": [abs(place) for place in places],
            "others": self._other_places(cards + board, pattern, places),
        }
        return ScoredHand(name, cards, scored.score, scored.facts | facts)

    def read_announced(self, name: str, announced: Announcement, dice: Dice | None = None) -> ScoredHand:
        if not announced.rank:
            return super().read_announced(name, announced, dice)
        pattern, standing = self.pattern_announced(announced)
        return ScoredHand(name, (), (standing,), {"rank": pattern.id, "made_of": [], "others": [], UNTOLD: True})

    def _name(self, scored: ScoredHand) -> str:
        return self.ranks.get(scored.facts["rank"], _("high card"))

    def _pattern(self, scored: ScoredHand) -> Pattern | None:
        return next((pattern for pattern in self.patterns if pattern.id == scored.facts["rank"]), None)

    def describe(self, scored: ScoredHand) -> str:
        pattern, made_of = self._pattern(scored), scored.facts["made_of"]
        places = pattern.top_places(made_of) if pattern and made_of else scored.facts["others"][:1]
        cards = " ".join(place_name(self.deck, place) for place in places)
        return f"{self._name(scored)} ({cards})" if cards else self._name(scored)

    def explain(self, best: ScoredHand, other: ScoredHand) -> str:
        hand, pattern = self._name(best), self._pattern(best)
        if best.score[0] != other.score[0]:
            return _("{hand} ranks above {other}", hand=hand, other=self._name(other))
        if pattern and (reason := deciding_set(self.deck, pattern, best.facts["made_of"], other.facts["made_of"])):
            return reason
        level, mine, theirs = _("both have {hand}", hand=hand), best.facts["others"], other.facts["others"]
        for place, rival in zip(mine, theirs, strict=False):
            if place != rival:
                cards = {"mine": place_name(self.deck, place), "other": place_name(self.deck, rival)}
                return _("{level}; the highest card decides, {mine} against {other}", level=level, **cards)
        if len(mine) != len(theirs):
            sizes = {"mine": len(best.cards), "other": len(other.cards)}
            return _("{level}; more cards win, {mine} against {other}", level=level, **sizes)
        return _("{level}, and nothing parts them", level=level)

    def guide(self, terms: GuideTerms) -> Iterator[Section]:
        yield guide.pieces(self)
        yield guide.named_hands(self, terms.assumed)
        order = _("The highest cards are compared, then the next.")
        entries = [*guide.within_a_name(self), Entry(_("Other cards"), order)]
        if any(pattern.hand.run and pattern.ace for pattern in self.patterns):
            entries.append(Entry(_("An ace"), _("It is high, and may also begin the lowest run.")))
        yield Section(_("Who wins"), (*entries, terms.equal_hands))

    def heuristic(self, dice: Dice | None) -> Heuristic:
        return HighCardsHeuristic(self)


class HighCardsHeuristic(Heuristic):
    """It keeps a named hand and high cards, and changes the rest."""

    ranking: NamedHandsJudge

    def __init__(self, ranking: NamedHandsJudge) -> None:
        super().__init__(ranking, None)
        places = sorted(map(ranking.deck.place_of, ranking.deck.cards))
        self._high = places[len(places) * 3 // 4]

    def spare(self, cards: Cards, board: Cards) -> Cards:
        pattern, place_of = self.ranking.pattern_of(cards + board, None), self.ranking.deck.place_of
        if pattern and pattern.hand.same_suit:
            return ()
        spare: Cards = ()
        for card in sorted(cards, key=place_of):
            is_needed = pattern and pattern.match(without(cards, (*spare, card)) + board) is None
            if place_of(card) < self._high and not is_needed:
                spare += (card,)
        return spare


def _keys_for_totals(key: Totals) -> Problems:
    given = {"bust": key.bust != (), "values": key.values, "sum_of": key.sum_of != "all", "ties": key.ties}
    paths = [f"ranking.{name}" for name, value in given.items() if value]
    for index, hand in enumerate(key.hands):
        given = {"total": hand.total != (), "counts": hand.counts is not None}
        paths += [f"ranking.hands.{index}.{name}" for name, value in given.items() if value]
    for path in paths:
        yield path, _("With `target: none` nothing is added up. Remove `{key}`.", key=path.rpartition(".")[2])
