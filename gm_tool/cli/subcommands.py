"""Every subcommand, in the order in which `--help` lists them."""

import click

from gm_tool.cli.backups import backup_command, recover_command
from gm_tool.cli.calculator import judge_command, odds_command, test_command
from gm_tool.cli.completion import completion_command
from gm_tool.cli.lists import presets_command, sessions_command
from gm_tool.cli.play import play_command
from gm_tool.cli.screens import open_command, watch_command
from gm_tool.cli.serve import serve_command
from gm_tool.cli.sheets import deck_command, ledger_command, recap_command, sheet_command
from gm_tool.cli.simulate import simulate_command
from gm_tool.cli.state import log_command, state_command

SUBCOMMANDS: dict[str, click.Command] = {
    str(command.name): command
    for command in (
        open_command,
        watch_command,
        judge_command,
        odds_command,
        test_command,
        simulate_command,
        play_command,
        serve_command,
        state_command,
        log_command,
        ledger_command,
        recap_command,
        sheet_command,
        deck_command,
        presets_command,
        sessions_command,
        backup_command,
        recover_command,
        completion_command,
    )
}
