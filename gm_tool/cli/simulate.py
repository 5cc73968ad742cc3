"""`simulate`."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

import click

from gm_tool.catalogue.presets import read_preset, with_settings
from gm_tool.cli.common import Command, Settings, json_option, lang_option, preset_argument, seed_option, set_option
from gm_tool.cli.output import write_json, write_line
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.person import Persona
from gm_tool.session.npcs.styles import find_style
from gm_tool.sheets.plain_text import columns

INTERRUPTED = 130
MOST_HANDS = 10_000_000
SECONDS_ON_A_TERMINAL, SECONDS_IN_A_LOG = 0.2, 2


@contextmanager
def _stop_request() -> Iterator[Event]:
    """Ctrl-C lets the hand in play end, so that the figures are whole."""
    asked = Event()
    usual = signal.signal(signal.SIGINT, lambda _number, _frame: asked.set())
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, usual)


class Progress:
    """On standard error: one line that a terminal rewrites, or else a line now and then."""

    def __init__(self, hands: int) -> None:
        self._hands, self._shown_at, self._width = hands, time.monotonic(), 0
        self._is_terminal = sys.stderr.isatty()

    def show(self, done: int) -> None:
        if time.monotonic() - self._shown_at < (SECONDS_ON_A_TERMINAL if self._is_terminal else SECONDS_IN_A_LOG):
            return
        self._shown_at = time.monotonic()
        text = _("Hand {done} of {hands}. Ctrl-C stops, and gives the figures so far.", done=done, hands=self._hands)
        if self._is_terminal:
            self._width = len(text)
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        else:
            write_line(text, sys.stderr)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)


@click.command(
    "simulate",
    cls=Command,
    help=mark("Try a game out: NPCs play it, and you see who wins and how often each hand comes."),
)
@preset_argument
@click.option(
    "--seats",
    default="sharp,sharp,sharp",
    metavar="STYLE,STYLE…",
    help=mark("A style or a style's file for each seat. By default, three play sharp."),
)
@click.option(
    "--hands", type=click.IntRange(1, MOST_HANDS), default=200, metavar="N", help=mark("How many. By default, 200.")
)
@seed_option
@set_option
@json_option
@lang_option
def simulate_command(preset: str, seats: str, hands: int, seed: int | None, settings: Settings, as_json: bool) -> None:
    # NPCs bring in the odds, which no other subcommand needs as it starts.
    from gm_tool.session.npcs.simulation import Simulation, findings_json, findings_text

    with _stop_request() as stop:
        rules = with_settings(read_preset(preset), settings)
        styles = [find_style(each.strip()) for each in seats.split(",") if each.strip()]
        if len(styles) < 2:
            raise Illegal(_("A hand needs at least 2 players."), _("Give a style for each: `--seats sharp,novice`."))
        simulation = Simulation(rules, [Persona(name, numbers=numbers) for name, numbers in styles], seed)
        progress = Progress(hands)
        while simulation.hands < hands and not stop.is_set():
            simulation.play_hand()
            progress.show(simulation.hands)
        progress.clear()
    is_stopped = simulation.hands < hands
    if as_json:
        write_json(findings_json(simulation, is_stopped))
    else:
        parts = findings_text(simulation, is_stopped)
        write_line(
            "\n\n".join(
                part if isinstance(part, str) else "\n".join(columns(part, right=range(1, len(part[0]))))
                for part in parts
            )
        )
    if is_stopped:
        raise click.exceptions.Exit(INTERRUPTED)
