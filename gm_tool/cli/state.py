"""`state` and `log`."""

from collections.abc import Iterator
from contextlib import closing

import click

from gm_tool.cli.common import Command, json_option, lang_option, session_argument, table_option, viewer_option
from gm_tool.cli.output import reply_lines, table_lines, write_json, write_line
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.model.report import Row
from gm_tool.core.people.events import tell_stats
from gm_tool.core.table.floor import find_table
from gm_tool.session.history.dependencies import tables_of
from gm_tool.session.history.log import log_of
from gm_tool.session.session import Session
from gm_tool.session.views.builder import find_viewer
from gm_tool.session.views.characters import characters_of
from gm_tool.session.views.view import View


def _state_lines(view: View) -> Iterator[str]:
    yield from _table_lines(view) if view.shows_cards else _character_lines(view)
    if view.scene:
        yield f"{view.scene.name} · {_('round {number}', number=view.scene.round)}"
    yield from (_("To award: {thing}", thing=each.label) for each in view.unawarded)
    yield from (view.named(debt).sentence for debt in view.debts)
    yield from table_lines(view.side_rows + view.progress)
    yield view.prompt.text


def _character_lines(view: View) -> Iterator[str]:
    rows = (
        Row(each.name, text=f"{tell_stats({**each.counters, **each.stats})}  {each.troubles}")
        for each in characters_of(view)
    )
    return table_lines(tuple(rows))


def _table_lines(view: View) -> Iterator[str]:
    table = view.table
    yield f"{table.name}: {table.heading}" if len(view.tables) > 1 else table.heading
    yield from table_lines(
        tuple(Row(f"{seat.badge} {seat.name}", seat.cards, f"{seat.chips:>6}  {seat.status}") for seat in table.seats)
    )
    yield from (f"{pot.name} {pot.amount}: {', '.join(pot.claimants)}" for pot in table.pots)
    yield from (f"+ {each.label}" for each in table.things)
    yield from view.deck
    if table.board:
        yield " ".join(card.label for card in table.board)
    if table.dice:
        yield _("The dice: {roll}.", roll=" ".join(die.label for die in table.dice))


@click.command("state", cls=Command, help=mark("Show where a session stands."))
@session_argument
@viewer_option
@table_option
@json_option
@lang_option
def state_command(session: str, viewer: str | None, table: str | None, as_json: bool) -> None:
    with closing(Session.open(session, read_only=True)) as opened:
        opened.turn_to_named(table)
        who = find_viewer(opened.state, viewer)
        if as_json:
            write_json(opened.state_json(who))
        else:
            write_line("\n".join(_state_lines(opened.view(who))))


@click.command("log", cls=Command, help=mark("Show all that has happened in a session."))
@session_argument
@viewer_option
@table_option
@json_option
@lang_option
def log_command(session: str, viewer: str | None, table: str | None, as_json: bool) -> None:
    with closing(Session.open(session, read_only=True)) as opened:
        moments = opened.timeline.history()
        if table is not None:
            number = find_table(opened.state, table)
            moments = (moment for moment in moments if number in tables_of(moment))
        for entry in log_of(moments, find_viewer(opened.state, viewer)):
            if as_json:
                write_json(entry.as_json())
            else:
                write_line(f"{entry.at:%H:%M} {entry.place}" + "\n      ".join(reply_lines(entry.told)))
