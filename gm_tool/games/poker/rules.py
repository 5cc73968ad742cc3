"""Poker's preset keys."""

from typing import Annotated, Literal

from msgspec import Meta

from gm_tool.core.cards import HAND_SIZE, Cards
from gm_tool.core.language import mark
from gm_tool.core.playing_cards import full_deck
from gm_tool.core.rules import TableRules

LOWEST_RANKS = {32: 7, 36: 6, 52: 2, 54: 2}


class PokerRules(TableRules, frozen=True):
    deck: Annotated[Literal[32, 36, 52, 54], Meta(description=mark("The cards in the deck; 54 has two jokers"))] = 52
    max_draw: Annotated[int, Meta(ge=0, le=HAND_SIZE, description=mark("The most cards that a player may swap"))] = 5
    flush_beats_full_house: Annotated[bool, Meta(description=mark("Whether a flush ranks above a full house"))] = False

    @property
    def lowest_rank(self) -> int:
        return LOWEST_RANKS[self.deck]

    @property
    def jokers(self) -> int:
        return 2 if self.deck == 54 else 0

    @property
    def cards(self) -> Cards:
        return full_deck(self.lowest_rank, self.jokers)
