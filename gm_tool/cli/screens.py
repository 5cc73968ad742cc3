"""`open` and `watch`."""

import gc
import sys
from contextlib import closing

import click
from msgspec.structs import replace

from gm_tool.cli.common import (
    Command,
    Settings,
    complete_sessions,
    lang_option,
    seed_option,
    session_argument,
    set_option,
    table_option,
    viewer_option,
)
from gm_tool.cli.output import write_line
from gm_tool.core.language.catalog import _, languages, mark, use_language
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.preferences import Preferences, load_preferences
from gm_tool.session.session import Session
from gm_tool.session.views.builder import find_viewer

ascii_option = click.option("--ascii", "is_ascii", is_flag=True, help=mark("Draw with plain ASCII characters."))


def _looks(is_ascii: bool) -> Preferences:
    """What was chosen on the screen last time holds, unless an option says otherwise."""
    if not sys.stdin.isatty():
        raise Illegal(_("The screen needs a terminal. To run commands from a script, use: gm-tool play SESSION"))
    looks = load_preferences()
    if looks.language in languages() and not any(word.startswith("--lang") for word in sys.argv):
        use_language(looks.language)
    lacks_unicode = not (sys.stdout.encoding or "").lower().startswith("utf")
    return replace(looks, ascii=looks.ascii or is_ascii or lacks_unicode)


@click.command("open", cls=Command, help=mark("Open a session on the screen, creating it if need be."))
@click.argument("session", required=False, shell_complete=complete_sessions)
@lang_option
@set_option
@seed_option
@ascii_option
def open_command(session: str | None, settings: Settings, seed: int | None, is_ascii: bool) -> None:
    if settings and not session:
        raise click.UsageError(_("--set needs a session to change."))
    looks = _looks(is_ascii)
    gc.disable()  # Until the table is drawn.
    from gm_tool.tui.app import GmApp

    app = GmApp(looks, seed)
    try:
        if session:
            app.begin_with(session, settings)
        app.run()
    finally:
        app.close()
        for words in app.last_words:
            write_line(words)
    raise click.exceptions.Exit(app.return_code or 0)


@click.command("watch", cls=Command, help=mark("Show a session live to the players, with no secrets."))
@session_argument
@viewer_option
@table_option
@lang_option
@ascii_option
def watch_command(session: str, viewer: str | None, table: str | None, is_ascii: bool) -> None:
    with closing(Session.open(session, read_only=True)) as opened:
        opened.turn_to_named(table)
        who = ONLOOKER if viewer is None else find_viewer(opened.state, viewer)
        looks = _looks(is_ascii)
        from gm_tool.tui.watch import WatchApp

        WatchApp(opened, who, looks, follows_viewer=table is None).run()
