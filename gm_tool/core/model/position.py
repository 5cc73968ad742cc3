"""A state together with the games that give it meaning."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from gm_tool.core.language.catalog import _, _n, and_list
from gm_tool.core.language.keywords import GM_WORD, HERO_WORD
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.hand import Hand, PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.rules import Rules, TableRules
from gm_tool.core.model.state import GM, HERO, TABLE_SLOT, State

if TYPE_CHECKING:
    from gm_tool.core.model.game import Game, TableGame

R = TypeVar("R", bound=Rules)
FindGame = Callable[[str], "Game[Any]"]


class Position:
    def __init__(self, state: State, find_game: FindGame) -> None:
        self.state = state
        self.find_game = find_game

    def looking_at(self, table: TableId) -> "Position":
        return Position(self.state.at(table), self.find_game)

    @property
    def hand(self) -> Hand:
        if self.state.hand is None:
            raise Illegal(_("No hand is being played. Start one with `deal`."))
        return self.state.hand

    @property
    def table_game(self) -> "TableGame[Any]":
        preset = self.state.table_preset
        return self.find_game(preset.game).as_table_game().for_preset(preset)

    @property
    def table_rules(self) -> TableRules:
        rules: TableRules = self.rules(self.table_game.rules_type)
        return rules

    def rules(self, kind: type[R], slot: str = TABLE_SLOT) -> R:
        return msgspec.convert(self.state.preset_in(slot).values, kind)

    def name(self, who: PersonId) -> str:
        if who == GM:
            return _("GM")
        return _("Hero") if who == HERO else self.state.people[who].name

    def key(self, who: PersonId) -> str:
        """The name in JSON, which is the same in every language."""
        if who == HERO:
            # Someone called `hero` must not get this side's whispers. No two names differ only in case.
            is_taken = any(person.name == HERO_WORD for person in self.state.people)
            return HERO_WORD.title() if is_taken else HERO_WORD
        return GM_WORD if who == GM else self.state.people[who].name

    def names(self, people: Iterable[PersonId]) -> str:
        return and_list(map(self.name, people))

    def amount(self, amount: int) -> str:
        """An amount in the hand's stakes: a bare number of chips, or so many wishes."""
        return wishes(amount) if self.hand.for_wishes else str(amount)


def wishes(count: int) -> str:
    return _n("{count} wish", "{count} wishes", count)


def chips(count: int) -> str:
    return _n("{count} chip", "{count} chips", count)
