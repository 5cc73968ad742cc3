"""`play`: a session driven by a script or a bot."""

import sys
from contextlib import closing
from typing import Any

import click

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
from gm_tool.cli.scripts import answer_lines, open_script
from gm_tool.core.language import mark
from gm_tool.session.host import Host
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
@table_option
@json_option
@lang_option
@set_option
@seed_option
def play_command(
    session: str,
    file: str | None,
    keep_going: bool,
    with_state: bool,
    table: str | None,
    as_json: bool,
    settings: Settings,
    seed: int | None,
) -> None:
    with open_script(file) as lines, closing(Host(Session.open(session, True, seed), is_script=True)) as host:
        host.session.turn_to_named(table)
        host.session.change_rules(settings)

        def extras() -> dict[str, Any]:
            return {"state": host.session.state_json()} if with_state and as_json else {}

        all_accepted = answer_lines(lines, host.run, Output(as_json), keep_going, extras)
    if host.keeper.damage:
        write_line(host.keeper.damage, sys.stderr)
    if not all_accepted:
        raise click.exceptions.Exit(REFUSED)
