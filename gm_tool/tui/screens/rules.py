"""F3: the rules in force, from the same description as the printed sheet."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.content import Content

from gm_tool.catalogue.games import find_game
from gm_tool.catalogue.presets import as_played, rules_of
from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.keywords import VS
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.guide import Entry, Guide, keys_legend, picture_text, text_legend
from gm_tool.core.model.state import State
from gm_tool.core.model.table import Preset
from gm_tool.sheets.printouts import sheet_printout
from gm_tool.tui.background import Background
from gm_tool.tui.drawing.cards import inline, inline_dice
from gm_tool.tui.drawing.reports import report_lines
from gm_tool.tui.drawing.text import ACCENT, BLANK, MUTED, SPACE, STRONG, TYPED, prose, styled, wrapped
from gm_tool.tui.screens.exports import format_chooser
from gm_tool.tui.screens.page import Page
from gm_tool.tui.widgets.buttons import Key
from gm_tool.tui.widgets.panel import Drawing, Panel


class RulesScreen(Page):
    BINDINGS = [
        Binding("tab,right", "next_game(1)", priority=True),
        Binding("shift+tab,left", "next_game(-1)", priority=True),
        Binding("f2,ctrl+s,ctrl+ы", "print", priority=True),
        Binding("f7", "tables", priority=True),
    ]

    def __init__(self, state: State, first: str) -> None:
        """`first` is the slot of the game to begin with."""
        super().__init__(
            Panel(),
            Key("Tab", _p("key", "Other game"), "screen.next_game(1)"),
            Key("^S", _p("key", "Print"), "screen.print"),
            Key("F7", _p("key", "Chances"), "screen.tables"),
        )
        self._presets = [as_played(state, state.presets[name]) for name in state.chosen.values()]
        self._place = list(state.chosen).index(first)
        self._background = Background()
        self.action_next_game(0)

    @property
    def _preset(self) -> Preset:
        return self._presets[self._place]

    def action_next_game(self, step: int) -> None:
        self._place = (self._place + step) % len(self._presets)
        guide = find_game(self._preset.game).guide(rules_of(self._preset))
        self.panel.show(guide.title, partial(_lines, guide))

    async def action_print(self) -> None:
        await self.app.push_screen(format_chooser(sheet_printout(self._preset)))

    async def action_tables(self) -> None:
        panel = Panel(_("Working out the odds…"))
        self._background.start(self._tables, lambda tables: panel.show(_p("key", "Chances"), tables))
        await self.app.push_screen(Page(panel))

    def _tables(self) -> Drawing:
        found = (find_game(preset.game).reference_tables(rules_of(preset)) for preset in self._presets)
        return partial(report_lines, list(filter(None, found)))


def _entry(guide: Guide, entry: Entry) -> Content:
    term = f"{entry.term}:" if entry.term and entry.text else entry.term
    against = [styled(local(VS), MUTED), inline(entry.against)] if entry.against else []
    spare = Content.assemble("(", inline(entry.spare), ")") if entry.spare else BLANK
    scale = styled(picture_text(entry)) if entry.scale else BLANK
    picture = [inline_dice(entry.dice), inline(entry.cards), spare, *against, scale, styled(entry.caption)]
    words = SPACE.join(filter(None, [styled(term, STRONG), styled(entry.text, STRONG if entry.strong else "")]))
    marked = Content.assemble(words, (guide.mark_of(entry), ACCENT))
    return SPACE.join(filter(None, [marked, *picture, *(styled(f"[{local(key)}]", TYPED) for key in entry.keys)]))


def _lines(guide: Guide, width: int, height: int) -> Iterator[Content]:
    yield from wrapped(guide.aim, width)
    yield from wrapped(Content(" · ").join(_entry(guide, fact) for fact in guide.facts), width)
    for section in guide.sections:
        yield from (BLANK, styled(section.title, ACCENT))
        for place, entry in enumerate(section.entries):
            yield from wrapped(_entry(guide, entry), width, f"{section.bullet(place)} ")
    if guide.notes:
        yield from (BLANK, styled(_("House notes"), ACCENT), *wrapped(guide.notes, width))
    yield BLANK
    for line in (*text_legend(guide), keys_legend()):
        yield from wrapped(prose(line, MUTED), width)
