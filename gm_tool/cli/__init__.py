"""The command line. Each subcommand's module is imported only when it is run, to keep start-up quick."""

import importlib
import io
import sys

import click

from gm_tool import __version__
from gm_tool.cli.common import Command, choose_language
from gm_tool.core.language import _, mark

SUBCOMMANDS = {
    "open": "screens",
    "watch": "screens",
    "judge": "calculator",
    "odds": "calculator",
    "test": "calculator",
    "play": "play",
    "state": "reading",
    "log": "reading",
    "ledger": "printing",
    "sheet": "printing",
    "deck": "printing",
    "presets": "listing",
    "sessions": "listing",
    "backup": "safekeeping",
    "recover": "safekeeping",
    "completion": "shell",
}


class Group(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{SUBCOMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in SUBCOMMANDS}
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, _(each.help or "")) for name, each in commands.items() if each])


@click.group(
    "gm-tool",
    cls=Group,
    invoke_without_command=True,
    help=mark("Poker, Sabacc and pressure tests for a game master. With no command, it opens the screen."),
)
@click.version_option(__version__, prog_name="gm-tool", help=mark("Show the version."))
@click.option("--lang", hidden=True)
@click.pass_context
def gm_tool(context: click.Context, lang: str | None) -> None:
    if context.invoked_subcommand is None:
        from gm_tool.cli.screens import open_command

        open_command.main(["--lang", lang] if lang else [], "gm-tool")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 on every system. An old console gets what it can show.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    choose_language(sys.argv[1:])
    gm_tool.main(prog_name="gm-tool", windows_expand_args=False)
