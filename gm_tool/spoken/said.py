"""One clause as it was matched: what filled its slots, and the moment at which it is said."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gm_tool.catalogue.games import side_games
from gm_tool.core.model.event import Event
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Option
from gm_tool.core.model.position import Position
from gm_tool.core.model.table import Table
from gm_tool.core.table import flow
from gm_tool.core.table.bet_range import BET, CALL, CHECK
from gm_tool.spoken.line import Line, Named
from gm_tool.spoken.matcher import Fields


class Moment:
    """A position, with what it asks of each player. That is worked out once, however many readings ask."""

    def __init__(self, position: Position, earlier: Sequence[Event], desk: str) -> None:
        self.position, self.earlier, self.desk = position, earlier, desk
        self._at_table: dict[PersonId | None, list[Option]] = {}
        self._in_test: dict[PersonId | None, bool] = {}

    def facing(self, who: PersonId | None) -> Position:
        """At the table where they sit."""
        state = self.position.state
        if who is None or state.table_of(who) == state.focus:
            return self.position
        return self.position.looking_at(state.table_of(who))

    def asks_at_table(self, who: PersonId | None) -> list[Option]:
        """The answers to the question on the screen, or with a name, to the one that faces that player."""
        if who not in self._at_table:
            position = self.facing(who)
            hand = position.state.hand
            mover = who if who is not None or hand is None else hand.turn
            if hand and hand.turn is not None and mover is not None and mover in hand.live:
                self._at_table[who] = list(flow.current_phase(position).legal(position, mover))
            else:
                self._at_table[who] = []
        return self._at_table[who]

    def asks_in_test(self, who: PersonId | None) -> bool:
        if who not in self._in_test:
            self._in_test[who] = _asks_in_test(self.facing(who), who)
        return self._in_test[who]

    def tables_with_tests(self) -> list[Table]:
        tables = self.position.state.tables
        return [table for number, table in tables.items() if _asks_in_test(self.position.looking_at(number), None)]


def _asks_in_test(position: Position, who: PersonId | None) -> bool:
    games = side_games(position.state)
    if who is not None:
        return any(game.legal(position, who) for game in games)
    return any((prompt := game.prompt(position)) and prompt.offers for game in games)


class Said:
    def __init__(self, line: Line, moment: Moment, fields: Fields, subjects: tuple[Named, ...]) -> None:
        self.line, self.moment, self.fields, self.subjects = line, moment, fields, subjects
        self.first = subjects[0].found.people[0] if subjects else None
        """A name that fits several people is refused only once it is put into an order."""
        self.position = moment.facing(self.first)
        self.state = self.position.state

    def get(self, field: str) -> Any:
        """What filled it first, or None."""
        return next((value for name, value in self.fields if name == field), None)

    def all(self, field: str) -> list[Any]:
        return [value for name, value in self.fields if name == field]

    def has(self, field: str) -> bool:
        return any(name == field for name, _value in self.fields)

    def is_passed_over(self, name: str) -> bool:
        """Whether a phrase of that list is among the words that were taken for talk."""
        spans = [aside.span for aside in self.all("aside")]
        places = (n for n, word in enumerate(self.line.words) if any(start <= word.start < end for start, end in spans))
        return any(self.line.has(place, name) for place in places)

    def about(self, subject: Named) -> "Said":
        return Said(self.line, self.moment, self.fields, (subject,))

    def within(self, fields: Fields) -> "Said":
        """For a slot that a template of its own has filled."""
        return Said(self.line, self.moment, fields, self.subjects)

    @property
    def options(self) -> list[Option]:
        return self.moment.asks_at_table(self.first)

    def awaits(self, move: str) -> bool:
        return any(option.move == move for option in self.options)

    @property
    def is_in_test(self) -> bool:
        return self.moment.asks_in_test(self.first)

    def game_has(self, command: str) -> bool:
        return any(each.name == command for each in self.position.table_game.commands)

    @cached_property
    def bettor(self) -> PersonId | None:
        """With real cards, the bet may pass over a step, and so need not be by whoever's turn it is."""
        hand = self.state.hand
        if self.subjects or hand is None:
            return self.first
        moves = (CHECK, CALL, BET)
        able = [who for who in hand.live if any(each.move in moves for each in flow.legal(self.position, who))]
        return able[0] if able and hand.turn not in able else hand.turn
