"""Every kind of ranking, and the one that a preset asks for."""

from gm_tool.core.language.catalog import _
from gm_tool.core.model.rules import Problems
from gm_tool.games.rankings.deck_checks import deck_problems
from gm_tool.games.rankings.high_cards import HighCardsRanking
from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.keys import DeckKey, RankingKey
from gm_tool.games.rankings.poker.ranking import PokerRanking
from gm_tool.games.rankings.ranking import Ranking, RankingKeys
from gm_tool.games.rankings.totals.ranking import TotalsRanking

KINDS: tuple[type[Ranking], ...] = (PokerRanking, HighCardsRanking, TotalsRanking)
MOST_TO_SELECT_FROM = 10


def _kind_of(key: RankingKey) -> type[Ranking]:
    return next(kind for kind in KINDS if kind.is_named_by(key))


def ranking_of(deck: DeckKey, key: RankingKey, layout: Layout, flush_beats_full_house: bool = False) -> Ranking:
    """For keys in which `problems` finds none."""
    return _kind_of(key).from_keys(RankingKeys(deck, key, flush_beats_full_house), layout)


def adds_up(key: RankingKey) -> bool:
    return _kind_of(key).adds_up


def problems(deck: DeckKey, key: RankingKey, layout: Layout) -> Problems:
    """Each comes with the path of its key, and says its cure."""
    if found := list(deck_problems(deck)):
        yield from found
    elif layout.selects and layout.most > MOST_TO_SELECT_FROM:
        yield "steps", _("A selection is made from at most {limit} cards. Deal fewer.", limit=MOST_TO_SELECT_FROM)
    else:
        yield from _kind_of(key).problems(deck, key, layout)
