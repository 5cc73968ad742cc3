"""`gm-tool` itself."""

import errno
import io
import os
import sys

import click

from gm_tool import __version__
from gm_tool.cli.calculator import judge_command, odds_command, test_command
from gm_tool.cli.common import REFUSED, Command, choose_language
from gm_tool.cli.output import write_line
from gm_tool.cli.usage import explain
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import suggestion
from gm_tool.core.language.text import shorten
from gm_tool.session.user_files import cause_of

CALCULATOR = {str(command.name): command for command in (judge_command, odds_command, test_command)}


def _subcommands() -> dict[str, click.Command]:
    # The others bring in sessions, SQLite and the sheets, which a one-line calculation should not wait for.
    from gm_tool.cli.subcommands import SUBCOMMANDS

    return SUBCOMMANDS


class Group(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_subcommands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return CALCULATOR.get(cmd_name) or _subcommands().get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if self.get_command(ctx, args[0]) is None and not ctx.resilient_parsing:
            ctx.fail(f"{_('There is no command {word}.', word=shorten(args[0]))} {suggestion(args[0], _subcommands())}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, _(each.help or "")) for name, each in _subcommands().items()])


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
        open_command = _subcommands()["open"]
        with open_command.make_context("gm-tool", ["--lang", lang] if lang else []) as opening:
            open_command.invoke(opening)


def run() -> int:
    """Gives the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 on every system. An old console gets what it can show.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    choose_language(sys.argv[1:])
    try:
        return int(gm_tool.main(prog_name="gm-tool", windows_expand_args=False, standalone_mode=False) or 0)
    except click.UsageError as error:
        write_line(explain(error, error.ctx or click.Context(gm_tool, info_name="gm-tool")), sys.stderr)
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    except OSError as error:
        # Python would fail again as it flushes the output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # On Windows a closed pipe is an invalid argument. Click itself passes over the usual kind.
        if error.errno != errno.EINVAL:
            write_line(f"{_('Cannot write the output.')} {cause_of(error)}", sys.stderr)
        return REFUSED
