"""`play`: a session driven by a script or a bot."""

import sys
import time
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
)
from gm_tool.cli.output import Output, write_line
from gm_tool.cli.scripts import answer_lines, open_script
from gm_tool.core.language import mark
from gm_tool.core.refusal import FileProblem
from gm_tool.session.reply import Reply
from gm_tool.session.session import Session
from gm_tool.storage.backups import EVERY_SECONDS, NEW_SHARE_WORTH_A_BACKUP
from gm_tool.storage.save_file import DamagedSave


class _Player:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._backed_up_at = time.monotonic()

    def run(self, line: str) -> Reply:
        if time.monotonic() - self._backed_up_at > EVERY_SECONDS:
            self.back_up()
        return self.session.run(line)

    def back_up(self) -> None:
        self._backed_up_at = time.monotonic()
        try:
            self.session.back_up(NEW_SHARE_WORTH_A_BACKUP)
        except DamagedSave as damage:
            write_line(str(damage), sys.stderr)
        except FileProblem:
            pass  # Every step is safe in the save itself, so this is no reason to refuse the next.


@click.command(
    "play",
    cls=Command,
    help=mark("Run commands from FILE or standard input, creating the session if need be."),
)
@session_argument
@click.argument("file", required=False, type=FILE)
@click.option("--keep-going", is_flag=True, help=mark("Do not stop at a refused line."))
@click.option("--state", "with_state", is_flag=True, help=mark("Add the whole state to each JSON reply."))
@json_option
@lang_option
@set_option
@seed_option
def play_command(
    session: str,
    file: str | None,
    keep_going: bool,
    with_state: bool,
    as_json: bool,
    settings: Settings,
    seed: int | None,
) -> None:
    with open_script(file) as lines, closing(Session.open(session, create=True, seed=seed)) as opened:
        opened.change_rules(settings)
        player = _Player(opened)

        def extras() -> dict[str, Any]:
            return {"state": opened.state_json()} if with_state and as_json else {}

        all_accepted = answer_lines(lines, player.run, Output(as_json), keep_going, extras)
        player.back_up()
    if not all_accepted:
        raise click.exceptions.Exit(REFUSED)
