"""A ranking by totals, as a preset writes it, with the mistakes that can be made there."""

from collections.abc import Iterator
from typing import Self

from gm_tool.core.language.catalog import _, and_list
from gm_tool.core.model.guide import Section
from gm_tool.core.model.rules import Problems
from gm_tool.games.rankings.decks import deck_of
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.keys import DeckKey, RankingKey, Totals, listed
from gm_tool.games.rankings.named.checks import named_hand_problems, unknown_cards
from gm_tool.games.rankings.named.guide import named_hands, pieces
from gm_tool.games.rankings.named.judge import needs_suits
from gm_tool.games.rankings.ranking import GuideTerms, Ranking, RankingKeys
from gm_tool.games.rankings.totals import guide
from gm_tool.games.rankings.totals.heuristic import TotalsHeuristic
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.rankings.totals.text import BUST, PLAIN


class TotalsRanking(TotalsJudge, Ranking):
    @classmethod
    def is_named_by(cls, key: RankingKey) -> bool:
        return isinstance(key, Totals) and key.target != "none"

    @classmethod
    def from_keys(cls, keys: RankingKeys, layout: Layout) -> Self:
        assert isinstance(keys.ranking, Totals)
        return cls(deck_of(keys.deck, needs_suits(deck_of(keys.deck), keys.ranking)), keys.ranking, layout)

    @classmethod
    def problems(cls, deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
        assert isinstance(key, Totals)
        if unknown := list(unknown_cards(deck_of(deck), key)):
            yield from unknown
            return
        ranking = cls.from_keys(RankingKeys(deck, key), layout)
        yield from list(_counting_problems(ranking)) or named_hand_problems(ranking, (PLAIN, BUST))

    def guide(self, terms: GuideTerms) -> Iterator[Section]:
        dice = guide.example_roll(self)
        yield pieces(self, guide.counting(self), guide.dice_entries(self))
        yield named_hands(self, terms.assumed)
        yield guide.who_wins(self, dice, terms.equal_hands)
        if self.layout.selects:
            yield guide.selecting_example(self, dice, terms.improves)

    @property
    def selection_advice(self) -> str:
        return _("Aim for the target, then for the suit.") if self.asks_suited and self.key.target == "dice" else ""

    def heuristic(self, dice: Dice | None) -> Heuristic:
        return TotalsHeuristic(self, dice)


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
