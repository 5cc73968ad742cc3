"""`presets` and `sessions`."""

from collections.abc import Iterator, Sequence

import click

from gm_tool.catalogue.games import find_game
from gm_tool.catalogue.presets import read_preset, rules_of, title_of, with_settings
from gm_tool.cli.common import FILE, REFUSED, Command, Settings, json_option, lang_option, set_option
from gm_tool.cli.output import Output, table_lines, write_json, write_line
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import printable, tidy
from gm_tool.core.model.game import TableGame
from gm_tool.core.model.report import Row
from gm_tool.core.model.table import Preset
from gm_tool.session.faults import contained
from gm_tool.session.reply import Reply, refusal_json
from gm_tool.session.saves.summary import summaries
from gm_tool.session.user_files import preset_files


def _list_presets(as_json: bool) -> None:
    rows = []
    for name, path in preset_files().items():
        try:
            with contained(str(path)):
                preset = read_preset(name)
                entry = {"ok": True, "game": preset.game, "title": title_of(preset)}
        except Refusal as refusal:
            entry = refusal_json(refusal)
        if as_json:
            write_json({"name": printable(name), "path": printable(str(path)), **entry})
        rows.append(Row(name, text=tidy(str(entry.get("title") or entry["error"]))))
    if not as_json:
        write_line("\n".join(table_lines(tuple(rows))))


def _remarks(preset: Preset) -> Iterator[str]:
    game, asked = find_game(preset.game), max(preset.values.get("players") or [0])
    if isinstance(game, TableGame) and asked > (most := game.for_preset(preset).most_players(rules_of(preset))):
        yield _("This deck can deal to {most} players at most, not {count}.", most=most, count=asked)


def _check_preset(reference: str, settings: Settings, output: Output) -> bool:
    import yaml  # PyYAML is slow to import, and the screen starts through this module's group.

    try:
        preset = with_settings(read_preset(reference), settings)
    except Refusal as refusal:
        output.refusal(refusal)
        return False
    shown = printable(reference)
    rules = {"game": preset.game, **preset.values}
    listed = yaml.safe_dump(rules, allow_unicode=True, sort_keys=False, default_flow_style=None)
    heading = [f"# {shown}: {title_of(preset)}", *(f"# {remark}" for remark in _remarks(preset))]
    output.reply(Reply("\n".join([*heading, listed.rstrip()])), name=shown, rules=rules)
    return True


@click.command(
    "presets", cls=Command, help=mark("List the presets, or check each FILE and print the rules that result.")
)
@click.argument("files", nargs=-1, metavar="[FILE]...", type=FILE)
@json_option
@lang_option
@set_option
def presets_command(files: Sequence[str], as_json: bool, settings: Settings) -> None:
    if not files:
        _list_presets(as_json)
    verdicts = [_check_preset(reference, settings, Output(as_json)) for reference in files]
    if not all(verdicts):
        raise click.exceptions.Exit(REFUSED)


@click.command("sessions", cls=Command, help=mark("List the sessions, the latest first."))
@json_option
@lang_option
def sessions_command(as_json: bool) -> None:
    found = list(summaries())
    if as_json:
        for summary in found:
            write_json(summary.as_json())
    elif found:
        write_line("\n".join(table_lines(tuple(Row(each.name, text=each.description) for each in found))))
    else:
        write_line(_("There are no sessions yet. Start one with: gm-tool open NAME"))
