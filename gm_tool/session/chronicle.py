"""The ledger's history: the evening's hands and tests, each with what was said."""

from collections import defaultdict
from datetime import datetime

from msgspec import Struct, field

from gm_tool.core.event import Event, Telling
from gm_tool.core.game import SideGame
from gm_tool.core.language import _
from gm_tool.core.person import TableId
from gm_tool.core.position import Position
from gm_tool.core.table.hand_events import HandBegan, Misdealt
from gm_tool.core.table.payout_events import PaidOut
from gm_tool.session.presets import title_of


class Chapter(Struct):
    """A past hand or test."""

    at: datetime
    title: str
    outcome: str = ""
    lines: list[tuple[datetime, str]] = field(default_factory=list)
    table: str | None = None
    """Where a hand was played."""


class Chronicle:
    """Sorts what was said into hands and tests, even where a test falls in the middle of a hand."""

    def __init__(self) -> None:
        self.chapters: list[Chapter] = []
        self._hands: dict[TableId, Chapter] = {}
        """Those still being played."""
        self._decided: set[TableId] = set()
        self._side_lines: dict[str, list[tuple[datetime, str]]] = defaultdict(list)

    def enter(self, event: Event, position: Position, telling: Telling, at: datetime) -> None:
        game = str(event.__struct_config__.tag).partition(".")[0]
        if game in position.state.chosen:
            self._enter_side_game(game, position, telling, at)
            return
        table = position.state.table
        if isinstance(event, HandBegan):
            title = _("Hand {number}, {game}", number=event.number, game=title_of(table.preset))
            self._hands[event.table] = Chapter(at, title, _("still being played"), table=table.name)
            self._decided.discard(event.table)
            self.chapters.append(self._hands[event.table])
        if (hand := self._hands.get(event.table)) and telling.say:
            hand.lines.append((at, telling.say))
            if isinstance(event, PaidOut | Misdealt):
                hand.outcome = f"{hand.outcome} {telling.say}" if event.table in self._decided else telling.say
                self._decided.add(event.table)
        if table.hand is None:
            self._hands.pop(event.table, None)

    def _enter_side_game(self, name: str, position: Position, telling: Telling, at: datetime) -> None:
        game = position.find_game(name)
        if telling.say:
            self._side_lines[name].append((at, telling.say))
        if telling.result:
            report = telling.result.report
            title = f"{_(game.title)}: {' – '.join(row.label for row in report.rows)}"
            # What is said before the headline belongs with it, such as that this corrects an earlier verdict.
            preface, found, _working = telling.say.partition(report.headline)
            outcome = preface + found if found else report.headline
            self.chapters.append(Chapter(at, title, outcome, self._side_lines.pop(name, [])))
        elif isinstance(game, SideGame) and game.prompt(position) is None:
            # Nothing is under way, so these lines lead to no result: a test that was dropped, say.
            self._side_lines.pop(name, None)
