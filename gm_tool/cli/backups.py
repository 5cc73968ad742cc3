"""`backup` and `recover`."""

from contextlib import closing

import click

from gm_tool.cli.common import FILE, Command, json_option, lang_option, session_argument
from gm_tool.cli.output import Output
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.text import printable
from gm_tool.session.reply import Reply
from gm_tool.session.saves.paths import session_path
from gm_tool.session.saves.rescue import back_up_to, recover_session
from gm_tool.session.session import Session
from gm_tool.session.user_files import user_path


@click.command("backup", cls=Command, help=mark("Make a checked copy of a session, even during play."))
@session_argument
@click.argument("file", type=FILE)
@json_option
@lang_option
def backup_command(session: str, file: str, as_json: bool) -> None:
    with closing(Session.open(session, read_only=True)) as opened:
        target = back_up_to(opened, user_path(file))
    written = printable(str(target))
    Output(as_json).reply(Reply(_("Written: {file}", file=written)), path=written)


@click.command("recover", cls=Command, help=mark("Make a sound session from a damaged one and its backups."))
@session_argument
@click.option("-o", "--output", "file", type=FILE, help=mark("The file to write."))
@json_option
@lang_option
def recover_command(session: str, file: str | None, as_json: bool) -> None:
    path, said = recover_session(session_path(session), user_path(file) if file else None)
    Output(as_json).reply(Reply(printable(said)), path=printable(str(path)))
