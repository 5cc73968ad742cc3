"""The ledger's history: the evening's hands, scenes and tests, each with what was said."""

from datetime import datetime

from msgspec import Struct, field

from gm_tool.catalogue.presets import title_of
from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.text import first_of
from gm_tool.core.model.event import Event, Narration
from gm_tool.core.model.game import SideGame
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Result
from gm_tool.core.model.scene import Scene
from gm_tool.core.table.hand_events import HandBegan, Misdealt
from gm_tool.core.table.payout_events import PaidOut

# What follows a side game's name in the tags of the events that open a test, lay in it, and open a scene.
DECLARED, LAID, SCENE_BEGAN = "declared", "laid", "scene-began"
MOST_NAMED = 12


class Chapter(Struct):
    """A past hand, scene or test."""

    at: datetime
    title: str
    outcome: str = ""
    lines: list[tuple[datetime, str]] = field(default_factory=list)
    table: str | None = None
    """Where a hand was played."""
    scene: str | None = None
    """The one that a test was part of, or that this chapter is."""
    about: str | None = None
    hand: int | None = None
    table_id: TableId | None = None
    """Unlike its name, this still finds the hand's table after a renaming."""


class Chronicle:
    """Sorts what was said into hands, scenes and tests, even where one falls in the middle of another."""

    def __init__(self) -> None:
        self.chapters: list[Chapter] = []
        self.tested: set[str] = set()
        """The names of those who made a test, or stood against one."""
        self._hands: dict[TableId, Chapter] = {}
        """Those still being played."""
        self._decided: set[TableId] = set()
        self._scene: Chapter | None = None
        self._test_lines: list[tuple[datetime, str]] = []
        """Of the test that is open."""
        self._has_laid = False

    def enter(self, event: Event, position: Position, narration: Narration, at: datetime) -> None:
        game, _dot, kind = str(event.__struct_config__.tag).partition(".")
        if game in position.state.side_chosen:
            is_of_a_test = self._enter_test(game, kind, position, narration, at)
        else:
            is_of_a_test = False
            self._enter_hand(event, position, narration, at)
        is_of_the_story = game in position.state.side_chosen or not position.state.hand
        self._enter_scene(kind, position, narration.say if is_of_the_story and not is_of_a_test else "", at)

    def _enter_hand(self, event: Event, position: Position, narration: Narration, at: datetime) -> None:
        table = position.state.table
        if isinstance(event, HandBegan):
            title = _("Hand {number}, {game}", number=event.number, game=title_of(table.preset))
            self._hands[event.table] = Chapter(
                at, title, _("still being played"), table=table.name, hand=event.number, table_id=event.table
            )
            self._decided.discard(event.table)
            self.chapters.append(self._hands[event.table])
        if (hand := self._hands.get(event.table)) and narration.say:
            hand.lines.append((at, narration.say))
            if isinstance(event, PaidOut | Misdealt):
                hand.outcome = f"{hand.outcome} {narration.say}" if event.table in self._decided else narration.say
                self._decided.add(event.table)
        if table.hand is None:
            self._hands.pop(event.table, None)

    def _enter_test(self, name: str, kind: str, position: Position, narration: Narration, at: datetime) -> bool:
        """Whether what was said belongs to a test."""
        game = position.find_game(name)
        is_open = isinstance(game, SideGame) and game.prompt(position) is not None
        goes_on = self._has_laid if narration.result else is_open and kind != DECLARED
        if not goes_on:
            # The earlier lines lead to no result: their test was replaced, or dropped.
            self._test_lines = []
        self._has_laid = kind == LAID or (goes_on and self._has_laid and not narration.result)
        if narration.say and (is_open or narration.result):
            self._test_lines.append((at, narration.say))
        if narration.result:
            self._close_test(_(game.title), position.state.scene, narration.result, narration.say, at)
        return is_open or narration.result is not None

    def _close_test(self, game: str, scene: Scene | None, result: Result, said: str, at: datetime) -> None:
        report, names = result.report, [row.label for row in result.report.rows]
        within = _("Round {round}", round=scene.round) if scene else game
        title = ", ".join(filter(None, [f"{within}: {' – '.join(names)}", report.subject]))
        # What is said before the headline belongs with it, such as that this corrects an earlier verdict.
        preface, found, _working = said.partition(report.headline)
        outcome = preface + found if found else report.headline
        scene_name, about = scene.name if scene else None, report.subject or None
        self.chapters.append(Chapter(at, title, outcome, self._test_lines, scene=scene_name, about=about))
        self.tested.update(names)
        self._test_lines = []

    def _enter_scene(self, kind: str, position: Position, said: str, at: datetime) -> None:
        scene = position.state.scene
        if scene and kind == SCENE_BEGAN:
            self._scene = Chapter(at, _("Scene: {scene}", scene=scene.name), scene=scene.name)
            self.chapters.append(self._scene)
        if self._scene and said:
            self._scene.lines.append((at, said))
        if self._scene and scene:
            names = first_of(list(map(position.name, scene.order)), MOST_NAMED)
            self._scene.outcome = _n("{count} round: {names}.", "{count} rounds: {names}.", scene.round, names=names)
        else:
            self._scene = None
