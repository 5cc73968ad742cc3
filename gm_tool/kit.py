"""The package's public Python surface: what a table game written outside it may rely on in every later version."""

from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.card_spelling import read_cards
from gm_tool.core.model.game import ScoredHand, TableGame
from gm_tool.core.model.guide import Entry, Guide, Section
from gm_tool.core.model.playing_cards import check_in_deck, face, full_deck, rank_of, suit_of
from gm_tool.core.model.report import Face
from gm_tool.core.model.rules import TableRules
from gm_tool.core.table.phases import FIRST_BETTING, SECOND_BETTING, Showdown
from gm_tool.core.table.verdict import judgement, read_rivals

Reading = ScoredHand

__all__ = [
    "FIRST_BETTING",
    "SECOND_BETTING",
    "Entry",
    "Face",
    "Guide",
    "Illegal",
    "Reading",
    "Section",
    "Showdown",
    "TableGame",
    "TableRules",
    "check_in_deck",
    "face",
    "full_deck",
    "judgement",
    "rank_of",
    "read_cards",
    "read_rivals",
    "suit_of",
]
