"""`serve`: the phones' server with no screen."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from gm_tool.cli.common import (
    FILE,
    Command,
    Settings,
    json_option,
    lang_option,
    seed_option,
    session_argument,
    set_option,
)
from gm_tool.cli.output import write_json, write_line
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Illegal
from gm_tool.session.host import Host
from gm_tool.session.saves.paths import remark_on_starting
from gm_tool.session.session import Session

TEND_SECONDS = 0.1


def _link_lines(links: dict[str, Any]) -> Iterator[str]:
    tables = {_("Table {name}", name=name): link for name, link in links["tables"].items()}
    rows = [(_("GM"), links["gm"]), *tables.items(), *links["players"].items()]
    width = max(len(name) for name, _link in rows)
    yield from (f"{name:<{width}}  {link}" for name, link in rows)
    yield _("Open the GM's link to show the codes and let phones in. Ctrl+C stops the server.")


def _tend_until_stopped(host: Host, failure: Callable[[], str]) -> None:
    told = ""
    while not failure():
        time.sleep(TEND_SECONDS)
        host.tend()
        if host.guard.damage not in ("", told):
            write_line(told := host.guard.damage, sys.stderr)


@click.command("serve", cls=Command, help=mark("Serve a session to the players' phones, with no screen."))
@session_argument
@click.option("--host", "address", metavar="H", help=mark("Listen on this address alone, and name it in the links."))
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=mark("The port; 0 takes any free one."))
@click.option("--badges", type=FILE, metavar="FILE", help=mark("Write a PDF of badges, each with its own code."))
@json_option
@lang_option
@set_option
@seed_option
def serve_command(
    session: str,
    address: str | None,
    port: int | None,
    badges: str | None,
    as_json: bool,
    settings: Settings,
    seed: int | None,
) -> None:
    from gm_tool.sheets.badges import write_badges
    from gm_tool.web.codes import badges_of
    from gm_tool.web.server import Server

    if remark := remark_on_starting(session):
        write_line(remark, sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(Host(Session.open(session, True, seed))) as host:
        host.session.change_rules(settings)
        with closing(Server(host, address, port)) as server, suppress(KeyboardInterrupt):
            for warning in write_badges(badges_of(server.lobby), Path(badges)) if badges else ():
                write_line(warning, sys.stderr)
            if as_json:
                write_json({"ok": True, **server.lobby.all_links()})
            else:
                write_line("\n".join(_link_lines(server.lobby.all_links())))
            _tend_until_stopped(host, lambda: server.failure)
    if host.guard.last_words:
        write_line(host.guard.last_words, sys.stderr)
    if server.failure:
        raise Illegal(server.failure, _("Start it again, and the phones come back."))
