"""Poker's three rankings, as a preset names them."""

from collections.abc import Iterable
from typing import Self, cast

from gm_tool.core.language.catalog import _
from gm_tool.core.model.cards import HAND_SIZE
from gm_tool.core.model.guide import Section
from gm_tool.core.model.rules import Problems
from gm_tool.games.rankings.decks import deck_of, ranks_listed
from gm_tool.games.rankings.heuristic import Heuristic
from gm_tool.games.rankings.judge import Dice, Layout
from gm_tool.games.rankings.keys import DeckKey, OwnDeck, RankingKey, words_of
from gm_tool.games.rankings.poker import scores
from gm_tool.games.rankings.poker.guide import poker_sections
from gm_tool.games.rankings.poker.heuristic import PokerHeuristic
from gm_tool.games.rankings.poker.judge import PokerJudge
from gm_tool.games.rankings.poker.scores import PokerKind
from gm_tool.games.rankings.ranking import GuideTerms, Ranking, RankingKeys

MOST_IN_POKER = {"poker": 13, "ace-to-five": 13, "deuce-to-seven": 9}
"""In deuce-to-seven every choice of five has to be tried."""


class PokerRanking(PokerJudge, Ranking):
    @classmethod
    def is_named_by(cls, key: RankingKey) -> bool:
        return isinstance(key, str) and key in MOST_IN_POKER

    @classmethod
    def from_keys(cls, keys: RankingKeys, layout: Layout) -> Self:
        return cls(deck_of(keys.deck), cast(PokerKind, keys.ranking), layout, keys.flush_beats_full_house)

    @classmethod
    def problems(cls, deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
        return _poker_problems(deck, str(key), layout)

    def guide(self, terms: GuideTerms) -> Iterable[Section]:
        return poker_sections(self, terms.verdict)

    @property
    def aim(self) -> str:
        if self.lowest_wins:
            return _("Hold the lowest five cards, or bet until everyone else folds.")
        return _("Hold the best five cards, or bet until everyone else folds.")

    def heuristic(self, dice: Dice | None) -> Heuristic:
        return PokerHeuristic(self)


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
