"""Writing a sheet, a deck, a ledger or a recap. The file's ending chooses its format.

Each function writes the file whole or raises a refusal, and returns warnings for the user.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from gm_tool.catalogue.games import find_game
from gm_tool.catalogue.presets import rules_of
from gm_tool.core.language.catalog import _, or_list
from gm_tool.core.language.refusal import FileProblem, Illegal
from gm_tool.core.language.text import printable, shorten
from gm_tool.core.model.guide import Guide
from gm_tool.core.model.report import Report
from gm_tool.core.model.table import Preset
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.session.ledger.recap import Recap
from gm_tool.sheets.cast_cards import Card, cast_document, cast_markdown, cast_text
from gm_tool.sheets.ledger_sheet import (
    ledger_csv,
    ledger_document,
    ledger_json,
    ledger_markdown,
    standings_document,
    standings_markdown,
    standings_text,
)
from gm_tool.sheets.pdf import Document, Paper
from gm_tool.sheets.recap_sheet import recap_document, recap_markdown, recap_text
from gm_tool.sheets.rule_sheet import sheet_document, sheet_markdown, sheet_text
from gm_tool.sheets.slips import slips_document, slips_markdown, slips_text
from gm_tool.storage.files import write_whole


def sheet_contents(preset: Preset, odds: bool = False) -> tuple[Guide, Report | None]:
    game, rules = find_game(preset.game), rules_of(preset)
    tables = game.reference_tables(rules) if odds else None
    if odds and tables is None:
        raise Illegal(_("This game has no tables of chances. Leave out `--odds`."))
    return game.guide(rules), tables


def write_sheet(preset: Preset, path: Path, paper: Paper = "a4", odds: bool = False) -> list[str]:
    return _write(
        path,
        {
            ".pdf": lambda: sheet_document(*sheet_contents(preset, odds), paper),
            ".md": lambda: sheet_markdown(*sheet_contents(preset, odds)),
            ".txt": lambda: sheet_text(*sheet_contents(preset, odds)),
        },
    )


def write_deck(preset: Preset, path: Path, paper: Paper = "a4") -> list[str]:
    deck = find_game(preset.game).printable_deck(rules_of(preset))
    hint = _("Print at actual size (100%), and cut along the marks.")
    return _write(path, {".pdf": lambda: Document("deck", paper, deck=deck, hint=hint)})


def write_cast(cast: Sequence[Card], path: Path, paper: Paper = "a4") -> list[str]:
    return _write(
        path,
        {
            ".pdf": lambda: cast_document(cast, paper),
            ".md": lambda: cast_markdown(cast),
            ".txt": lambda: cast_text(cast),
        },
    )


def write_ledger(ledger: Ledger, path: Path, paper: Paper = "a4") -> list[str]:
    return _write(
        path,
        {
            ".pdf": lambda: ledger_document(ledger, paper),
            ".md": lambda: ledger_markdown(ledger),
            ".csv": lambda: ledger_csv(ledger),
            ".json": lambda: ledger_json(ledger),
        },
    )


def write_slips(ledger: Ledger, path: Path, paper: Paper = "a4") -> list[str]:
    return _write(
        path,
        {
            ".pdf": lambda: slips_document(ledger, paper),
            ".md": lambda: slips_markdown(ledger),
            ".txt": lambda: slips_text(ledger) + "\n",
        },
    )


def write_standings(ledger: Ledger, path: Path, paper: Paper = "a4") -> list[str]:
    return _write(
        path,
        {
            ".pdf": lambda: standings_document(ledger, paper),
            ".md": lambda: standings_markdown(ledger),
            ".txt": lambda: standings_text(ledger) + "\n",
        },
    )


def write_recap(recap: Recap, path: Path, paper: Paper = "a4") -> list[str]:
    return _write(
        path,
        {
            ".pdf": lambda: recap_document(recap, paper),
            ".md": lambda: recap_markdown(recap),
            ".txt": lambda: recap_text(recap) + "\n",
        },
    )


def _write(path: Path, formats: Mapping[str, Callable[[], Document | str]]) -> list[str]:
    make = formats.get(path.suffix.lower())
    if make is None:
        raise FileProblem(
            _("Cannot write {file}.", file=shorten(str(path), 200)),
            _("End its name with {endings}.", endings=or_list(f"`{ending}`" for ending in formats)),
        )
    made = make()
    if isinstance(made, str):
        write_whole(path, "\r\n".join(map(printable, made.split("\r\n"))).encode())
        return []
    write_whole(path, made.pdf())
    return made.warnings()
