"""The ledger's history: the evening's hands, matches, reported results, scenes and tests, each with what was said."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from gm_tool.catalogue.presets import title_of
from gm_tool.core.language.catalog import _, _n
from gm_tool.core.language.text import first_of
from gm_tool.core.model.game import SideGame
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import TableId
from gm_tool.core.model.position import Position
from gm_tool.core.model.report import Result
from gm_tool.core.model.state import ONLOOKER
from gm_tool.core.people.debt_events import Lost
from gm_tool.core.table.hand_events import HandBegan, Misdealt
from gm_tool.core.table.match_events import MatchEnded
from gm_tool.core.table.payout_events import PaidOut
from gm_tool.session.history.correction_events import MatchCorrected
from gm_tool.session.ledger.entries import Entry, HandKey
from gm_tool.session.ledger.results import is_same_report
from gm_tool.session.views.builder import view_of
from gm_tool.session.views.characters import characters_of

# What follows a side game's name in the tags of the events that open a test, lay in it, and open a scene.
DECLARED, LAID, SCENE_BEGAN = "declared", "laid", "scene-began"
MOST_NAMED = 12


class Chapter(Struct):
    at: datetime
    title: str
    outcome: str = ""
    lines: list[tuple[datetime, str]] = field(default_factory=list)
    table: str | None = None
    """Where it was played. A test or a scene has one only once there are several."""
    scene: str | None = None
    """The one that a test was part of, or that this chapter is."""
    about: str | None = None
    hand: int | None = None
    table_id: TableId | None = None
    """Unlike its name, this still finds the hand's table after a renaming."""
    kind: Literal["hand", "match", "reported", "scene", "test"] = "hand"
    corrected: bool = False

    def mark_corrected(self) -> None:
        if not self.corrected:
            self.title, self.corrected = _("{hand} (corrected)", hand=self.title), True


class PlayedScene(Struct):
    chapter: Chapter
    latest: Position
    """At its end, or now if it goes on."""
    rounds: int = 1
    tests: int = 0
    people: dict[PersonId, None] = field(default_factory=dict)
    """All who were ever in it, in the order of their coming."""

    @property
    def out(self) -> list[PersonId]:
        """Those of its people who had lost their turns by then."""
        names = {each.name for each in characters_of(view_of(self.latest, ONLOOKER)) if each.is_out}
        return [who for who in self.people if self.latest.name(who) in names]


class OpenTest(Struct):
    lines: list[tuple[datetime, str]] = field(default_factory=list)
    has_laid: bool = False


class Chronicle:
    """Sorts what was said into chapters, even where one falls in the middle of another, at any table."""

    def __init__(self) -> None:
        self.scenes: list[PlayedScene] = []
        self.tested: set[str] = set()
        """The names of those who made a test, or stood against one."""
        self._chapters: list[tuple[Chapter, dict[PersonId, None]]] = []
        self._hands: dict[HandKey, Chapter] = {}
        self._matches: dict[HandKey, Chapter] = {}
        """By their last hands."""
        self._result: tuple[Chapter, dict[PersonId, None]]
        """The match or reported result whose losses are being entered."""
        self._open_hands: dict[TableId, Chapter] = {}
        self._decided: set[TableId] = set()
        self._open_scenes: dict[TableId, PlayedScene] = {}
        self._open_tests: dict[TableId, OpenTest] = {}

    def chapters(self, only: PersonId | None = None) -> list[Chapter]:
        return [chapter for chapter, people in self._chapters if only is None or only in people]

    def enter(self, entry: Entry) -> None:
        event, state = entry.event, entry.after
        game, _dot, kind = str(event.__struct_config__.tag).partition(".")
        is_of_a_test = game in state.side_chosen and self._enter_test(game, kind, entry)
        if isinstance(event, MatchCorrected):
            self._correct_match(self._matches[event.table, event.last_hand], entry)
        elif entry.corrects:
            self._correct(self._hands[entry.corrects], entry)
        elif isinstance(event, MatchEnded | Lost):
            self._enter_result(event, entry)
        elif game not in state.side_chosen:
            self._enter_hand(entry)
        is_of_the_story = game in state.side_chosen or not (state.hand or entry.corrects)
        self._enter_scene(kind, entry, entry.narration.say if is_of_the_story and not is_of_a_test else "")

    def _add(self, chapter: Chapter, people: Iterable[PersonId]) -> Chapter:
        self._chapters.append((chapter, dict.fromkeys(people)))
        return chapter

    def _enter_hand(self, entry: Entry) -> None:
        event, table, said = entry.event, entry.after.table, entry.narration.say
        if isinstance(event, HandBegan):
            title = _("Hand {number}, {game}", number=event.number, game=title_of(table.preset))
            began = Chapter(
                entry.at, title, _("still being played"), table=table.name, hand=event.number, table_id=event.table
            )
            self._open_hands[event.table] = self._hands[event.table, event.number] = self._add(began, event.players)
            self._decided.discard(event.table)
        if (hand := self._open_hands.get(event.table)) and said:
            hand.lines.append((entry.at, said))
            if isinstance(event, PaidOut | Misdealt):
                hand.outcome = f"{hand.outcome} {said}" if event.table in self._decided else said
                self._decided.add(event.table)
        if table.hand is None:
            self._open_hands.pop(event.table, None)

    def _correct(self, hand: Chapter, entry: Entry) -> None:
        """The chapter tells the hand as it should have gone, and ends with how the difference was booked."""
        if entry.replayed:
            hand.mark_corrected()
            hand.lines = [(hand.at, each.narration.say) for each in entry.replayed if each.narration.say]
            hand.outcome = " ".join(each.narration.say for each in entry.replayed if isinstance(each.event, PaidOut))
        if entry.narration.say:
            hand.lines.append((entry.at, entry.narration.say))

    def _correct_match(self, match: Chapter, entry: Entry) -> None:
        match.mark_corrected()
        match.outcome, match.lines = entry.narration.say, [(entry.at, entry.narration.say)]
        self._result = next(each for each in self._chapters if each[0] is match)

    def _enter_result(self, event: MatchEnded | Lost, entry: Entry) -> None:
        table, said = entry.after.table, entry.narration.say
        if isinstance(event, MatchEnded):
            title = _("Match, {game}", game=title_of(table.preset))
            match = self._add(Chapter(entry.at, title, table=table.name, kind="match"), event.scores)
            self._matches.setdefault((event.table, table.hands_played), match)
            self._result = self._chapters[-1]
        elif event.cause != "match" and not is_same_report(entry):
            self._add(Chapter(entry.at, _("Reported result"), kind="reported"), ())
            self._result = self._chapters[-1]
        chapter, people = self._result
        if isinstance(event, Lost):
            people.update(dict.fromkeys([event.loser, event.winner]))
        chapter.outcome = f"{chapter.outcome} {said}".strip()
        chapter.lines.append((entry.at, said))

    def _enter_test(self, name: str, kind: str, entry: Entry) -> bool:
        """Whether what was said belongs to a test."""
        game, said, result = entry.position.find_game(name), entry.narration.say, entry.narration.result
        test = self._open_tests.setdefault(entry.event.table, OpenTest())
        is_open = isinstance(game, SideGame) and game.status(entry.position) is not None
        is_verdict = result is not None and result.kind == "test"
        goes_on = test.has_laid if is_verdict else is_open and kind != DECLARED
        if not goes_on:
            # The earlier lines lead to no result: their test was replaced, or dropped.
            test.lines = []
        test.has_laid = kind == LAID or (goes_on and test.has_laid and not is_verdict)
        if said and (is_open or is_verdict):
            test.lines.append((entry.at, said))
        if result and is_verdict:
            self._close_test(_(game.title), result, test.lines, entry)
            test.lines = []
        return is_open or is_verdict

    def _close_test(self, game: str, result: Result, lines: list[tuple[datetime, str]], entry: Entry) -> None:
        report, scene, names = result.report, entry.after.scene, [row.label for row in result.report.rows]
        within = _("Round {round}", round=scene.round) if scene else game
        title = ", ".join(filter(None, [f"{within}: {' – '.join(names)}", report.subject]))
        # What is said before the headline belongs with it, such as that this corrects an earlier verdict.
        preface, found, _working = entry.narration.say.partition(report.headline)
        outcome = preface + found if found else report.headline
        scene_name, about = scene.name if scene else None, report.subject or None
        people = (entry.after.people.by_name.get(name.casefold()) for name in names)
        chapter = Chapter(entry.at, title, outcome, lines, _table_among_several(entry), scene_name, about, kind="test")
        chapter.corrected = result.is_correction
        self._add(chapter, (who for who in people if who is not None))
        self.tested.update(names)
        if (played := self._open_scenes.get(entry.event.table)) and not chapter.corrected:
            played.tests += 1

    def _enter_scene(self, kind: str, entry: Entry, said: str) -> None:
        table = entry.event.table
        scene = entry.after.scene if table in entry.after.tables else None
        if scene and kind == SCENE_BEGAN:
            title = _("Scene: {scene}", scene=scene.name)
            chapter = Chapter(entry.at, title, table=_table_among_several(entry), scene=scene.name, kind="scene")
            began = PlayedScene(chapter, entry.position)
            self._open_scenes[table] = began
            self.scenes.append(began)
            self._chapters.append((began.chapter, began.people))
        if (played := self._open_scenes.get(table)) is None:
            return
        if said:
            played.chapter.lines.append((entry.at, said))
        if scene is None:
            del self._open_scenes[table]
            return
        played.rounds, played.latest = scene.round, entry.position
        played.people.update(dict.fromkeys(scene.order))
        names = first_of(list(map(entry.position.name, scene.order)), MOST_NAMED)
        played.chapter.outcome = _n("{count} round: {names}.", "{count} rounds: {names}.", scene.round, names=names)


def _table_among_several(entry: Entry) -> str | None:
    return entry.after.table.name if entry.after.tables_opened > 1 else None
