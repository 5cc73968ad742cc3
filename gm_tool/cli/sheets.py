"""`sheet`, `deck`, `ledger` and `recap`."""

import shutil
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click
from click.core import ParameterSource

from gm_tool.catalogue.presets import as_played, find_rules, read_preset, with_settings
from gm_tool.cli.common import (
    FILE,
    Command,
    Settings,
    complete_presets,
    json_option,
    lang_option,
    preset_argument,
    session_argument,
    session_option,
    set_option,
    table_option,
)
from gm_tool.cli.output import Output, write_json, write_line
from gm_tool.core.language.catalog import _, current_language, languages, mark, or_list, speaking
from gm_tool.core.language.text import tidy
from gm_tool.core.language.words import Word
from gm_tool.core.model.table import Preset
from gm_tool.core.people.names import find_person
from gm_tool.session.ledger.ledger import Ledger, build_ledger
from gm_tool.session.ledger.recap import Recap, build_recap
from gm_tool.session.preferences import load_preferences
from gm_tool.session.reply import Reply
from gm_tool.session.session import Session
from gm_tool.session.user_files import user_path
from gm_tool.sheets.cast_cards import cast_of, cast_text
from gm_tool.sheets.export import (
    sheet_contents,
    write_cast,
    write_deck,
    write_ledger,
    write_recap,
    write_sheet,
    write_slips,
    write_standings,
)
from gm_tool.sheets.ledger_sheet import ledger_text, standings_text
from gm_tool.sheets.pdf import PAPERS, Paper
from gm_tool.sheets.recap_sheet import recap_text
from gm_tool.sheets.rule_sheet import sheet_text
from gm_tool.sheets.slips import slips_of, slips_text

FOR_PROGRAMS = (".csv", ".json")
paper_option = click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    help=mark("The size of a PDF's pages. By default, A4."),
)


def _rules_in_force(preset: str | None, session: str | None, table: str | None, settings: Settings) -> Preset:
    """With no preset, those of what the session is playing."""
    if session is None:
        if table is not None:
            raise click.UsageError(_("{option} needs --session.", option="--table"))
        if preset is None:
            raise click.UsageError(_("Missing: {what}.", what="PRESET"))
        return with_settings(read_preset(preset), settings)
    with closing(Session.open(session, read_only=True)) as opened:
        opened.turn_to_named(table)
        state = opened.state
        playing = state.shown_preset
        return as_played(state, with_settings(playing if preset is None else find_rules(state, preset), settings))


def _cast_cards(session: str | None, details: bool, file: str | None, paper: Paper, as_json: bool) -> None:
    if session is None:
        raise click.UsageError(_("{option} needs --session.", option="--cast"))
    with closing(Session.open(session, read_only=True)) as opened:
        cast = cast_of(opened.view(), details)
    if file is None:
        Output(as_json).reply(Reply(cast_text(cast).rstrip()))
    else:
        _write(file, as_json, lambda path: write_cast(cast, path, paper))


def _language_for(path: Path) -> str:
    """What people will read follows the screen. What a spreadsheet or a script will read follows the system."""
    chosen = load_preferences().language
    context = click.get_current_context()
    is_told = ParameterSource.COMMANDLINE in (
        each.get_parameter_source("lang") for each in (context, context.find_root())
    )
    if chosen is None or chosen not in languages() or is_told or path.suffix.lower() in FOR_PROGRAMS:
        return current_language()
    return chosen


def _write(file: str, as_json: bool, write: Callable[[Path], list[str]]) -> None:
    """`write` is to work out all of the file's text, since only then is the file's language spoken."""
    path = user_path(file)
    with speaking(_language_for(path)):
        warnings = write(path)
    Output(as_json).reply(Reply(_("Written: {file}", file=path)), path=str(path), warnings=warnings)
    if warnings and not as_json:
        write_line("\n".join(warnings), sys.stderr)


@click.command("sheet", cls=Command, help=mark("Make a game's rule sheet. With no file, show it as text."))
@click.argument("preset", required=False, shell_complete=complete_presets)
@click.option("-o", "--output", "file", type=FILE, help=mark("The file to write: .pdf, .md or .txt."))
@paper_option
@click.option("--odds", is_flag=True, help=mark("Add a page of chances, if the game has one."))
@click.option(
    "--cast", is_flag=True, help=mark("Make a card for each character of the session, in place of the rules.")
)
@click.option("--details", is_flag=True, help=mark("Put the GM's details about each character on their card."))
@session_option
@table_option
@set_option
@json_option
@lang_option
def sheet_command(
    preset: str | None,
    file: str | None,
    paper: Paper,
    odds: bool,
    cast: bool,
    details: bool,
    session: str | None,
    table: str | None,
    settings: Settings,
    as_json: bool,
) -> None:
    if cast:
        _cast_cards(session, details, file, paper, as_json)
        return
    if details:
        raise click.UsageError(_("{option} needs --cast.", option="--details"))
    rules = _rules_in_force(preset, session, table, settings)
    if file is None:
        Output(as_json).reply(Reply(sheet_text(*sheet_contents(rules, odds)).rstrip()))
    else:
        _write(file, as_json, lambda path: write_sheet(rules, path, paper, odds))


@click.command("deck", cls=Command, help=mark("Make a game's own cards, to print and cut out."))
@preset_argument
@click.option("-o", "--output", "file", type=FILE, required=True, help=mark("The file to write: .pdf."))
@paper_option
@session_option
@table_option
@set_option
@json_option
@lang_option
def deck_command(
    preset: str, file: str, paper: Paper, session: str | None, table: str | None, settings: Settings, as_json: bool
) -> None:
    rules = _rules_in_force(preset, session, table, settings)
    _write(file, as_json, lambda path: write_deck(rules, path, paper))


@click.command("ledger", cls=Command, help=mark("Show who won, lost and owes what."))
@session_argument
@click.option("-o", "--output", "file", type=FILE, help=mark("The file to write: .pdf, .md, .csv or .json."))
@click.option("--for", "person", metavar="NAME", help=mark("Only what concerns this person."))
@click.option("--slips", is_flag=True, help=mark("A slip to cut out for each person with anything to settle."))
@click.option("--standings", is_flag=True, help=mark("Only the matches, and who has won the most."))
@paper_option
@json_option
@lang_option
def ledger_command(
    session: str, file: str | None, person: str | None, slips: bool, standings: bool, paper: Paper, as_json: bool
) -> None:
    def ledger() -> Ledger:
        with closing(Session.open(session, read_only=True)) as opened:
            who = None if person is None else find_person(opened.state, Word(tidy(person), False, 0, 0))
            return build_ledger(opened.path.stem, opened.timeline.history(), who)

    if slips and standings:
        raise click.UsageError(_("Choose from: {names}.", names=or_list(["--slips", "--standings"])))
    width = shutil.get_terminal_size().columns
    if file is not None:
        write = write_slips if slips else write_standings if standings else write_ledger
        _write(file, as_json, lambda path: write(ledger(), path, paper))
        return
    books = ledger()
    if slips:
        Output(as_json).reply(Reply(slips_text(books)), slips=slips_of(books))
    elif standings:
        Output(as_json).reply(Reply(standings_text(books, width)), standings=books.standings, matches=books.matches)
    elif as_json:
        write_json(books)
    else:
        write_line(ledger_text(books, width))


@click.command("recap", cls=Command, help=mark("Tell the story of the evening, to post or print."))
@session_argument
@click.option("-o", "--output", "file", type=FILE, help=mark("The file to write: .pdf, .md or .txt."))
@click.option("--notes", is_flag=True, help=mark("Add the GM's notes."))
@paper_option
@json_option
@lang_option
def recap_command(session: str, file: str | None, notes: bool, paper: Paper, as_json: bool) -> None:
    def recap() -> Recap:
        with closing(Session.open(session, read_only=True)) as opened:
            return build_recap(opened.path.stem, opened.timeline.history(), notes)

    if file is None:
        Output(as_json).reply(Reply(recap_text(recap())))
    else:
        _write(file, as_json, lambda path: write_recap(recap(), path, paper))
