"""All the panels together, each as high as it needs to be, and the small ones that only show a few lines."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from gm_tool.core.language.catalog import _, current_language
from gm_tool.core.model.report import Prompt, Row
from gm_tool.session.views.view import TableView, View
from gm_tool.tui.base_app import TALL, WIDE
from gm_tool.tui.coach import Lesson
from gm_tool.tui.drawing.cards import dice_pictures, inline_dice, labelled
from gm_tool.tui.drawing.reports import bar
from gm_tool.tui.drawing.text import fitted, styled, wrapped
from gm_tool.tui.panels.calculator import CalculatorPanel, Display
from gm_tool.tui.panels.log import LogPanel
from gm_tool.tui.panels.pot import PotPanel
from gm_tool.tui.panels.prompt import PromptLine
from gm_tool.tui.panels.roster import RosterPanel
from gm_tool.tui.welcome import Question
from gm_tool.tui.widgets.buttons import button
from gm_tool.tui.widgets.panel import Panel


class CoachPanel(Panel):
    wanted_height = 0

    def show_lesson(self, lesson: Lesson | None, width: int) -> None:
        self.display = lesson is not None
        lines: list[Content] = []
        if lesson:
            *lines, last = wrapped(styled(lesson.text, "bold $success"), width)
            to_type = button(lesson.line, f"screen.offer({lesson.line!r})")
            joined = Content.assemble(last, " ", to_type)
            lines += [joined] if joined.cell_length <= width else [last, to_type]
        self.wanted_height = len(lines)
        self.show(_("Try this: type it and press Enter"), lambda _width, _height: lines, (lesson, width))


class DeckPanel(Panel):
    wanted_height = least_height = usual_height = 0

    def show_view(self, view: View, width: int, is_roomy: bool) -> None:
        table = view.table
        middle = list(_middle(table, width, is_roomy))
        is_uncounted = table.hand is not None and table.hand.stock is None
        counts = view.deck[1:] if is_uncounted else view.deck
        lines = [*middle, *(line for text in counts for line in wrapped(text, width))]
        self.wanted_height, self.least_height = len(lines), max(int(table.virtual), len(middle))
        # The room for dice is kept free only where the app deals. With real cards the debts need it more.
        self.usual_height = (ROOMY_DECK_LINES if is_roomy else USUAL_DECK_LINES) if table.virtual else 0
        title = _("Deck: virtual") if table.virtual else _("Deck: real cards")
        self.show(title, lambda _width, _height: lines, (table.board, table.pile, table.dice, counts, width, is_roomy))


def _middle(table: TableView, width: int, is_roomy: bool) -> Iterator[Content]:
    yield from labelled(_("Board"), table.board, width)
    yield from labelled(_("Top discard"), table.pile, width)
    if table.dice:
        yield from dice_pictures(table.dice) if is_roomy else [inline_dice(table.dice)]


BAR_WIDTH = 6
MOST_IN_SIGHT = 3


class TasksPanel(Panel):
    wanted_height = 0

    def show_view(self, view: View) -> None:
        self.wanted_height = min(len(view.progress), MOST_IN_SIGHT)
        self.display = bool(view.progress)
        self.show(_("Tasks"), partial(_lines, view.progress), view.progress)


def _lines(tasks: Sequence[Row], width: int, height: int) -> Iterator[Content]:
    figures = max((len(task.text) for task in tasks), default=0)
    for task in reversed(tasks):
        name = fitted(task.label, width - BAR_WIDTH - figures - 2)
        yield Content.assemble(name, " ", bar(task.share or 0, BAR_WIDTH), f" {task.text:>{figures}}")


SIDE_WIDTH, ROOMY_SIDE_WIDTH, TASKS_WIDTH = 28, 36, 22
NARROWEST_MAIN = 82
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
        self._room, self._is_tall = Size(0, 0), False
        self._heights: dict[Widget, int] = {}
        self._calculated: object = None
        self._verdict_lines = 0
        self._is_asking = False

    def compose(self) -> ComposeResult:
        yield Container(Container(self._top, self.calculator, id="main"), self.log_panel, id="panels")
        yield self.coach
        yield self.prompt

    @property
    def _margins(self) -> int:
        return 4 if self._is_tall else 2

    @property
    def _text_width(self) -> int:
        """In a panel that has only the log beside it. The style sheet gives the same widths."""
        width = self._room.width
        return (max(NARROWEST_MAIN, width * 2 // 3) if width >= WIDE else width) - self._margins

    def show(self, view: View, prompt: Prompt, lesson: Lesson | None, question: Question | None, room: Size) -> None:
        self._room, self._is_tall = room, self.app.size.height >= TALL
        is_roomy = 100 <= room.width < WIDE or room.width >= WIDE + 30
        side = ROOMY_SIDE_WIDTH if is_roomy else SIDE_WIDTH + self._margins - 2
        self._side.styles.width = side if view.shows_cards or is_roomy else TASKS_WIDTH
        self.pot.display = self.deck.display = view.shows_cards
        self._side.display = not question and (bool(view.progress) or view.shows_cards)
        self._is_asking = question is not None
        if question:
            self.roster.show_question(question, self._text_width)
        else:
            self.roster.show_view(view)
        self.pot.show_view(view, side - self._margins)
        self.deck.show_view(view, side - self._margins, is_roomy=self._is_tall)
        self.tasks.show_view(view)
        self.coach.show_lesson(lesson, room.width - self._margins)
        self.prompt.show(prompt, room.width - 2)

    def calculate(self, display: Display, about: object, is_preview: bool = False) -> None:
        """While it is the same display `about` the same thing, its odds are not worked out anew."""
        shown = (replace(display, to_come=None, preview=None), about, is_preview, current_language())
        if shown != self._calculated:
            self._calculated = shown
            self.calculator.show_display(display, is_preview)
        self._verdict_lines = display.height_at(self._text_width)
        self.lay_out()

    def lay_out(self) -> None:
        if (heights := self._heights_for(self._verdict_lines)) != self._heights:
            self._heights = heights
            for widget, height in heights.items():
                widget.styles.height = max(0, height)
        self.log_panel.display = self._room.width >= WIDE or self._left_for_log(heights) > 0

    def turn_page(self, pages: int) -> bool:
        """In the first panel that has more to show that way, if any has."""
        panels = [self.calculator, self.roster, self.pot] if self.roster.cast_filter is None else [self.roster]
        panel = next((each for each in panels if each.size and (each.has_more if pages > 0 else each.scrolled)), None)
        if panel:
            panel.turn_page(pages)
        return panel is not None

    def _left_for_log(self, heights: dict[Widget, int]) -> int:
        return self._room.height - sum(heights[each] for each in (self._top, self.calculator, self.coach, self.prompt))

    def _heights_for(self, verdict: int) -> dict[Widget, int]:
        """A verdict that needs more lines takes the log's, and then those of the debts, the deck and idle seats."""
        is_wide, frame = self._room.width >= WIDE, 2 if self._is_tall else 1
        tasks, coach = (panel.wanted_height + frame if panel.wanted_height else 0 for panel in (self.tasks, self.coach))
        left = self._room.height - self.prompt.wanted_height - coach
        log = 0 if is_wide else frame + 1
        deck = max(self.deck.wanted_height, self.deck.usual_height)
        wanted = max(self.roster.wanted_height + frame, tasks)
        least = max(self.roster.least_height + frame, tasks)
        if self._side.display and self.pot.display:
            least = max(least, self.pot.least_height + self.deck.least_height + 2 * frame)
            usual = USUAL_POT_LINES + (ROOMY_DECK_LINES if self._is_tall else USUAL_DECK_LINES)
            wanted = max(wanted, max(self.pot.wanted_height + deck, usual) + 2 * frame + tasks)
        top = min(wanted, max(least, left - verdict - frame), left - log - FEWEST_CALCULATOR_LINES - frame)
        if top < wanted:
            spare = top - self.pot.least_height - 2 * frame - tasks
            deck = max(self.deck.least_height, min(self.deck.wanted_height, spare))
        usual = ROOMY_CALCULATOR_LINES if self._is_tall else CALCULATOR_LINES
        calculator = max(min(usual + frame, left - top - log), verdict + frame)
        if is_wide or self._is_asking or left - top - calculator < log:
            calculator = left - top
        return {
            self._top: top,
            self.deck: deck + frame,
            self.tasks: tasks if self.pot.display else top,
            self.calculator: calculator,
            self.coach: coach,
            self.prompt: self.prompt.wanted_height,
        }
