"""`judge`, `odds` and `test`."""

from collections.abc import Sequence
from typing import Any

import click

from gm_tool.catalogue.presets import read_preset, with_settings
from gm_tool.cli.common import (
    REFUSED,
    Command,
    Settings,
    json_option,
    lang_option,
    preset_argument,
    seed_option,
    set_option,
)
from gm_tool.cli.output import Output
from gm_tool.cli.scripts import answer_lines, open_script
from gm_tool.core.language.catalog import mark
from gm_tool.core.language.text import printable
from gm_tool.session.commands.calculator import JUDGE, ODDS, PocketCalculator

# `-3t` is a card, so unknown options are let through, and there are no short ones.
CARDS_ARE_NOT_OPTIONS = {"ignore_unknown_options": True}


def calculator_options(command: Any) -> Any:
    for option in (seed_option, set_option, lang_option, json_option, click.argument("words", nargs=-1)):
        command = option(command)
    return command


def _calculate(
    question: str, preset: str, words: Sequence[str], as_json: bool, settings: Settings, seed: int | None
) -> None:
    for word in (preset, *words):
        if word.startswith("--"):
            raise click.NoSuchOption(printable(word))
    calculator = PocketCalculator(question, with_settings(read_preset(preset), settings), seed)
    if words:
        Output(as_json).reply(calculator.run(" ".join(words)))
        return
    with open_script(None) as lines:
        if not answer_lines(lines, calculator.run, Output(as_json), keep_going=True):
            raise click.exceptions.Exit(REFUSED)


@click.command(
    "judge",
    cls=Command,
    context_settings=CARDS_ARE_NOT_OPTIONS,
    help=mark("Say who wins and why. With no WORDS, answer each line of standard input."),
)
@preset_argument
@calculator_options
def judge_command(**arguments: Any) -> None:
    _calculate(JUDGE, **arguments)


@click.command(
    "odds",
    cls=Command,
    context_settings=CARDS_ARE_NOT_OPTIONS,
    help=mark("Give each hand's chance of winning, or the chances of every way to draw, select or lay."),
)
@preset_argument
@calculator_options
def odds_command(**arguments: Any) -> None:
    _calculate(ODDS, **arguments)


@click.command(
    "test",
    cls=Command,
    context_settings=CARDS_ARE_NOT_OPTIONS,
    help=mark("Resolve a pressure test, as in: gm-tool test K94h +12 vs Q7s +20 need 2"),
)
@calculator_options
def test_command(**arguments: Any) -> None:
    _calculate(JUDGE, "pressure", **arguments)
