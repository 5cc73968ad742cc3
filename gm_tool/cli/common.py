"""What the subcommands share: options, the language, and turning a refusal into an exit status."""

import errno
import gc
import locale
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

import click

from gm_tool.cli.output import Output
from gm_tool.core.language.catalog import ENGLISH, _, languages, mark, use_language
from gm_tool.core.language.refusal import FileProblem, Refusal
from gm_tool.core.language.text import printable, shorten
from gm_tool.session.faults import contained
from gm_tool.session.user_files import cause_of, preset_files

REFUSED = 1
FILE = click.Path(readable=False)
_NO_BUGS = (click.ClickException, click.exceptions.Exit, click.Abort, OSError)
_OUTPUT_FAILURES = (errno.EPIPE, errno.EINVAL, errno.EBADF, errno.EIO, errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
Settings = tuple[tuple[str, str], ...]


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH)
    return ENGLISH


def _system_languages() -> list[str]:
    """The most wanted first. As in other programs, `LC_ALL=C` asks for English whatever `LANGUAGE` lists."""
    name = _locale_name()
    return [] if name in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), name]


def choose_language(arguments: Sequence[str]) -> None:
    """Before Click reads the options, so that `--help` is translated too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    wanted = [words[words.index("--lang") + 1]] if "--lang" in words[:-1] else _system_languages()
    codes = (re.split("[-_.@]", name)[0].lower() for name in wanted)
    use_language(next((code for code in codes if code in languages()), ENGLISH))


class Command(click.Command):
    """Its help is translated when it is shown, and a refusal ends it with status 1."""

    allow_extra_args = True  # To refuse them in the user's language.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if extra and not (isinstance(self, click.Group) or ctx.resilient_parsing):
            ctx.fail(_("This does not belong here: {words}.", words=shorten(" ".join(extra))))
        return extra

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), prefix=f"{_('Usage:')} ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(self.help or ""))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = []
        for option in self.params:
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                rows.append((record[0], _(option.help) if option.help else ""))
        with formatter.section(_("Options")):
            formatter.write_dl([*rows, ("--help", _("Show this help."))])
        if isinstance(self, click.Group):
            self.format_commands(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        if not isinstance(self, click.Group) and not gc.isenabled():
            gc.freeze()  # `main` turned the collector off while the modules loaded.
            gc.enable()
        try:
            with contained(" ".join(sys.argv[1:]), passing=_NO_BUGS):
                return super().invoke(ctx)
        except OSError as error:
            if error.filename is None and error.errno in _OUTPUT_FAILURES:
                raise
            refusal: Refusal = FileProblem(_("Cannot read {file}.", file=error.filename or "."), cause_of(error))
        except Refusal as caught:
            refusal = caught
        Output(ctx.params.get("as_json", False)).refusal(refusal)
        raise click.exceptions.Exit(REFUSED)


def _read_settings(context: click.Context, option: click.Parameter, given: Sequence[str]) -> Settings:
    for setting in given:
        if "=" not in setting:
            raise click.BadParameter(_("Write KEY=VALUE, not {text}.", text=printable(setting)))
    return tuple((key.strip(), value.strip()) for key, _equals, value in (each.partition("=") for each in given))


def complete_sessions(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from gm_tool.session.saves.paths import list_saves

    return [path.stem for path in list_saves() if path.stem.startswith(typed)]


def complete_presets(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    return [name for name in preset_files() if name.startswith(typed)]


session_argument = click.argument("session", shell_complete=complete_sessions)
preset_argument = click.argument("preset", shell_complete=complete_presets)
json_option = click.option("--json", "as_json", is_flag=True, help=mark("Write one JSON object a line."))
lang_option = click.option(
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    expose_value=False,
    help=mark("The language. By default, the system's."),
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_read_settings,
    help=mark("Change a rule. May be given several times."),
)
seed_option = click.option(
    "--seed",
    type=int,
    metavar="N",
    help=mark("Repeatable shuffles and rolls, in the calculator or a new session."),
)
viewer_option = click.option(
    "--as", "viewer", metavar="NAME", help=mark("Only what this player may know; `table` for an onlooker.")
)
table_option = click.option("--table", metavar="NAME", help=mark("Start at this table, and not at the first."))
session_option = click.option(
    "--session",
    metavar="SESSION",
    shell_complete=complete_sessions,
    help=mark("Use this session's house rules."),
)
