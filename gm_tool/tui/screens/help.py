"""F1: help for this very moment, then for everything else."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.model.command import Command, Topic
from gm_tool.session.commands.completion import complete
from gm_tool.session.commands.help import SPOKEN_HELP, card_spellings, topics_in_use, where_to_ask
from gm_tool.session.session import Session
from gm_tool.tui.drawing.text import ACCENT, BLANK, MUTED, STRONG, TYPED, prose, styled, wrapped
from gm_tool.tui.screens.page import Page
from gm_tool.tui.widgets.panel import Panel

FLOOR_KEYS = "F9 Ctrl+T"
KEYS = (
    ("Tab", mark("Complete the word. In an empty bar, go through the moves on offer.")),
    ("↑ ↓", mark("Earlier lines.")),
    ("Esc", mark("Clear the bar.")),
    ("PgDn PgUp", mark("Scroll a panel that has more to show. PgUp also opens the whole log.")),
    ("F2", mark("A pressure test as a form.")),
    ("F3", mark("The rules in force, and their printed sheet.")),
    ("F4", mark("Hide every secret at once: cards, notes and earlier lines.")),
    ("F5", mark("The ledger: who won, lost and owes what.")),
    ("F6", mark("Turn the virtual cards face up, or down again.")),
    ("F7", mark("The characters with their stats.")),
    ("F8", mark("Cards on the players' phones.")),
    (FLOOR_KEYS, mark("With several tables: the next one, and all of them at a glance.")),
    ("Ctrl+R", mark("Hand the laptop round: each player sees only their own virtual cards, and ticks their choice.")),
    ("Ctrl+Z Ctrl+Y", mark("Undo and redo.")),
    ("Ctrl+P", mark("Find a command.")),
    ("Ctrl+O", mark("Switch to another session, or start one.")),
    ("Ctrl+Q F10", mark("Quit. Everything is saved already.")),
)
KEPT_KEYS = mark(
    "On a Mac, hold fn with the F keys. Where the terminal keeps a key for itself, "
    "type `help`, `rules`, `ledger`, `menu` or `quit`."
)


def help_for_now(session: Session, typed: str) -> Page:
    return Page(Panel(_("Help"), partial(_lines, session, complete(session, typed).command)))


def help_text(text: str) -> Page:
    def lines(width: int, height: int) -> Iterator[Content]:
        return (line for paragraph in text.splitlines() for line in wrapped(prose(paragraph), width))

    return Page(Panel(_("Help"), lines))


def _described(command: Command, width: int) -> Iterator[Content]:
    form, example = styled(_(command.form), STRONG), styled(_(command.example), TYPED)
    gap = width - form.cell_length - example.cell_length
    if form.plain == example.plain:
        yield example
    elif gap > 1:
        yield Content.assemble(form, " " * gap, example)
    else:
        yield from wrapped(form, width)
        yield from wrapped(example, width, "  ")
    yield from wrapped(prose(_(command.summary), MUTED), width, "  ")


def _lines(session: Session, typed: Command | None, width: int, height: int) -> Iterator[Content]:
    commands, prompt = session.commands(), session.prompt()
    topics = topics_in_use(session.state)
    yield from wrapped(styled(prompt.text, ACCENT), width)
    moves = (commands.find(offer.move) for offer in prompt.offers)
    for command in {each.name: each for each in (typed, *moves) if each}.values():
        yield from _described(command, width)
    yield from wrapped(prose(_(SPOKEN_HELP)), width)
    yield from (BLANK, styled(_("Writing cards"), ACCENT))
    for line in card_spellings(session.state):
        yield from wrapped(prose(line), width)
    yield from (BLANK, styled(_("Keys"), ACCENT))
    for key, meaning in KEYS:
        if key != FLOOR_KEYS or Topic.TABLES in topics:
            yield from wrapped(_(meaning), width, styled(f"{key:<15}", TYPED))
    yield from wrapped(prose(_(KEPT_KEYS), MUTED), width)
    yield from wrapped(prose(where_to_ask(session.state), MUTED), width)
    for topic in topics:
        yield from (BLANK, styled(_(topic.value), ACCENT))
        for command in commands:
            if command.topic == topic:
                yield from _described(command, width)
