"""Writes the tables of docs/commands.md from the table of commands: python -m tools.commands_page"""

from collections.abc import Iterator
from pathlib import Path

from gm_tool.catalogue.games import find_game, shipped_games
from gm_tool.core.language.vocabulary import spellings
from gm_tool.core.model.command import Command, Topic
from gm_tool.session.commands.calculator import Calculator
from gm_tool.session.commands.dispatch import SHARED_COMMANDS
from gm_tool.session.commands.phones import phone_commands
from gm_tool.session.commands.undo import recall_commands
from gm_tool.storage.preferences import Preferences
from gm_tool.tui.app import GmApp
from gm_tool.tui.commands import screen_commands

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
MARK = "<!-- The rest is written by: python -m tools.commands_page -->\n"


def every_command() -> list[Command]:
    """One that the screen has a page for is listed once, as a script has it."""
    commands = [
        *SHARED_COMMANDS,
        *(command for name in shipped_games() for command in find_game(name).commands),
        *Calculator(b"").commands(),
        *recall_commands(None),  # type: ignore[arg-type]  # They are listed here, never run.
        *phone_commands(None),  # type: ignore[arg-type]
        *screen_commands(GmApp(Preferences())),
    ]
    first: dict[tuple[str, str], Command] = {}
    for command in commands:
        first.setdefault((command.form, command.summary), command)
    return list(first.values())


def _lines() -> Iterator[str]:
    commands = every_command()
    for topic in Topic:
        yield from (
            "",
            f"## {topic.value}",
            "",
            "| Command | What it does | Example | Also typed as |",
            "|---" * 4 + "|",
        )
        for each in commands:
            if each.topic == topic:
                others = ", ".join(filter(None, [each.short, *spellings(each.name)[1:]]))
                cells = (f"`{each.form}`", each.summary, f"`{each.example}`", others)
                yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    yield from ("", "## Words inside commands", "", "| Word | Also typed as |", "|---|---|")
    for word in sorted({word for each in commands for word in each.keywords}):
        if others := ", ".join(spellings(word)[1:]):
            yield f"| `{word}` | {others} |"


def current_page() -> str:
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8", newline="\n")
