"""`play`: a session driven by a script or a bot."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from gm_tool.cli.common import (
    FILE,
    REFUSED,
    Command,
    Settings,
    json_option,
    lang_option,
    seed_option,
    session_argument,
    set_option,
    table_option,
)
from gm_tool.cli.output import Output, write_line
from gm_tool.cli.scripts import answer_lines, encoding_option, open_script
from gm_tool.core.language.catalog import mark
from gm_tool.core.language.limits import check_name_length
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import tidy
from gm_tool.core.model.table import MAIN_DESK
from gm_tool.session.commands.printing import print_command
from gm_tool.session.host import Host
from gm_tool.session.reply import Reply
from gm_tool.session.saves.paths import remark_on_starting
from gm_tool.session.session import Session


@click.command(
    "play",
    cls=Command,
    help=mark("Run commands from FILE or standard input, creating the session if need be."),
)
@session_argument
@click.argument("file", required=False, type=FILE)
@click.option("--keep-going", is_flag=True, help=mark("Do not stop at a refused line."))
@click.option("--state", "with_state", is_flag=True, help=mark("Add the whole state to each JSON reply."))
@click.option(
    "--as-players",
    is_flag=True,
    help=mark("For bots: each line is NAME: MOVE, with the name in full, and may only be that player's own move."),
)
@table_option
@click.option(
    "--desk", metavar="NAME", default=MAIN_DESK, help=mark("Act as another GM, who has an undo of their own.")
)
@encoding_option
@json_option
@lang_option
@set_option
@seed_option
def play_command(
    session: str,
    file: str | None,
    keep_going: bool,
    with_state: bool,
    as_players: bool,
    table: str | None,
    desk: str,
    encoding: str | None,
    as_json: bool,
    settings: Settings,
    seed: int | None,
) -> None:
    if remark := remark_on_starting(session):
        write_line(remark, sys.stderr)
    with open_script(file, encoding) as lines, _hosted(session, seed) as host:
        host.session.turn_to_named(table)
        host.session.keyboard = replace(host.session.keyboard, desk=check_name_length(tidy(desk)))
        host.session.change_rules(settings)
        host.session.keyboard = replace(host.session.keyboard, is_bot=as_players)

        def extras() -> dict[str, Any]:
            return {"state": host.session.state_json()} if with_state and as_json else {}

        all_accepted = answer_lines(lines, partial(_run, host), Output(as_json), keep_going, extras)
    if not all_accepted:
        raise click.exceptions.Exit(REFUSED)


def _run(host: Host, line: str) -> Reply:
    """If the rest of a line has been played, a file that cannot be written does not make it a refused one."""
    reply = host.run(line)
    said = [reply.say]
    for effect in reply.effects:
        try:
            outcome = effect()
        except Refusal as refusal:
            if len(reply.commands) == 1:
                raise
            outcome = str(refusal)
        if isinstance(outcome, str):
            said.append(outcome)
    return replace(reply, say=" ".join(filter(None, said)))


@contextmanager
def _hosted(session: str, seed: int | None) -> Iterator[Host]:
    """A warning about the save is given however the run ends."""

    def write(what: str, file: str) -> str:
        from gm_tool.sheets.printouts import print_out  # Sheets are slow to load, and few scripts print.

        return print_out(host.session, what, file)

    host = Host(Session.open(session, True, seed, extra_commands=[print_command(write)]), is_script=True)
    try:
        with closing(host):
            yield host
    finally:
        if host.guard.last_words:
            write_line(host.guard.last_words, sys.stderr)
