"""The files that the rules and the ledger can be written to."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.table import Preset
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.session.saves.paths import unused_path
from gm_tool.sheets.export import write_ledger, write_sheet, write_slips
from gm_tool.tui.screens.chooser import Candidate

SLIPS = keyword("slips")
Format = tuple[str, str, Callable[[Path], list[str]]]
"""A label, a suffix, and how to write such a file, which gives warnings."""


def _printable(write: Callable[..., list[str]]) -> list[Format]:
    return [
        ("PDF, A4", ".pdf", write),
        ("PDF, Letter", ".pdf", partial(write, paper="letter")),
        ("Markdown", ".md", write),
        (_("Plain text, for a chat"), ".txt", write),
    ]


def sheet_choices(preset: Preset) -> Callable[[str], Iterator[Candidate]]:
    return partial(_choices, Path(preset.name).stem, _printable(partial(write_sheet, preset)))


def ledger_choices(ledger: Ledger) -> Callable[[str], Iterator[Candidate]]:
    write = partial(write_ledger, ledger)
    formats: list[Format] = [
        ("PDF, A4", ".pdf", write),
        ("PDF, Letter", ".pdf", partial(write, paper="letter")),
        (_("CSV, for a spreadsheet"), ".csv", write),
        ("Markdown", ".md", write),
        ("JSON", ".json", write),
    ]
    return partial(_choices, f"{ledger.session}-{local('ledger')}", formats)


def slip_choices(ledger: Ledger) -> Callable[[str], Iterator[Candidate]]:
    return partial(_choices, f"{ledger.session}-{local(SLIPS)}", _printable(partial(write_slips, ledger)))


def _choices(usual_name: str, formats: Sequence[Format], typed: str) -> Iterator[Candidate]:
    """A suffix that was typed chooses the format."""
    named = [each for each in formats if typed.lower().endswith(each[1])]
    for label, suffix, write in named or formats:
        stem = typed[: -len(suffix)] if named else typed or usual_name
        yield Candidate(label, str(unused_path(stem, suffix)), partial(_write, write, stem, suffix))


async def _write(write: Callable[[Path], list[str]], stem: str, suffix: str) -> str:
    path = unused_path(stem, suffix)
    return " ".join([_("Written: {file}", file=path), *await asyncio.to_thread(write, path)])
