"""All the panels together, each as high as it needs to be."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.widget import Widget

from gm_tool.session.view import View
from gm_tool.tui.base_app import TALL, WIDE
from gm_tool.tui.demo import Lesson
from gm_tool.tui.panels.calculator import CalculatorPanel
from gm_tool.tui.panels.coach import CoachPanel
from gm_tool.tui.panels.deck import DeckPanel
from gm_tool.tui.panels.log import LogPanel
from gm_tool.tui.panels.pot import PotPanel
from gm_tool.tui.panels.prompt import PromptLine
from gm_tool.tui.panels.roster import RosterPanel
from gm_tool.tui.panels.tasks import TasksPanel

SIDE_WIDTH, ROOMY_SIDE_WIDTH = 28, 36
CALCULATOR_LINES, ROOMY_CALCULATOR_LINES = 6, 11
FEWEST_CALCULATOR_LINES = 4
# Enough for the usual hand, so that the panels keep still while it is played.
USUAL_POT_LINES, USUAL_DECK_LINES, ROOMY_DECK_LINES = 3, 2, 4


class Board(Widget):
    """On a low terminal a panel has only a rule above it; on a tall one, a frame. A wide one has the log aside."""

    def __init__(self) -> None:
        super().__init__()
        self.roster, self.pot, self.deck, self.tasks = RosterPanel(), PotPanel(), DeckPanel(), TasksPanel()
        self.calculator, self.log_panel = CalculatorPanel(), LogPanel()
        self.coach, self.prompt = CoachPanel(), PromptLine()
        self._side = Container(self.pot, self.deck, self.tasks, id="side")
        self._top = Container(self.roster, self._side, id="top")
        self._sizes: object = None

    def compose(self) -> ComposeResult:
        yield Container(Container(self._top, self.calculator, id="main"), self.log_panel, id="panels")
        yield self.coach
        yield self.prompt

    def show(self, view: View, lesson: Lesson | None, room: Size) -> None:
        is_wide, is_tall = room.width >= WIDE, self.app.size.height >= TALL
        frame, margins = (2, 4) if is_tall else (1, 2)
        side = ROOMY_SIDE_WIDTH if 100 <= room.width < WIDE or room.width >= WIDE + 30 else SIDE_WIDTH + margins - 2
        self.roster.show_view(view)
        self.pot.show_view(view, side - margins)
        self.deck.show_view(view, side - margins, is_roomy=is_tall)
        self.tasks.show_view(view)
        self.coach.show_lesson(lesson, room.width - margins)
        self.prompt.show(view.prompt, room.width - 2)

        deck = max(self.deck.wanted_height, ROOMY_DECK_LINES if is_tall else USUAL_DECK_LINES)
        tasks, coach = (lines and lines + frame for lines in (self.tasks.wanted_height, self.coach.wanted_height))
        left = room.height - self.prompt.wanted_height - coach
        log = 0 if is_wide else frame + 1
        most = left - log - FEWEST_CALCULATOR_LINES - frame
        wanted = max(self.roster.wanted_height, max(self.pot.wanted_height, USUAL_POT_LINES) + deck + frame + tasks)
        top = min(wanted + frame, most)
        if wanted + frame > most:
            deck = self.deck.wanted_height
        calculator = min((ROOMY_CALCULATOR_LINES if is_tall else CALCULATOR_LINES) + frame, left - top - log)
        sizes = {
            self._top: top,
            self.deck: deck + frame,
            self.tasks: tasks,
            self.calculator: left - top if is_wide else calculator,
            self.coach: coach,
            self.prompt: self.prompt.wanted_height,
        }
        if (sizes, side) != self._sizes:
            self._sizes = (sizes, side)
            self._side.styles.width = side
            for widget, height in sizes.items():
                widget.styles.height = max(0, height)
