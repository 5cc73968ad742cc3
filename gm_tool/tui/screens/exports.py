"""The files that the rules and the ledger can be written to."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from gm_tool.core.language import _
from gm_tool.core.state import Preset
from gm_tool.core.vocabulary import local
from gm_tool.session.ledger import Ledger
from gm_tool.sheets.writing import write_ledger, write_sheet
from gm_tool.storage.files import is_file, user_path
from gm_tool.tui.screens.chooser import Candidate

Format = tuple[str, str, Callable[[Path], list[str]]]
"""A label, a suffix, and how to write such a file, which gives warnings."""


def sheet_choices(preset: Preset) -> Callable[[str], Iterator[Candidate]]:
    write = partial(write_sheet, preset)
    formats: list[Format] = [
        ("PDF, A4", ".pdf", write),
        ("PDF, Letter", ".pdf", partial(write, paper="letter")),
        ("Markdown", ".md", write),
        (_("Plain text, for a chat"), ".txt", write),
    ]
    return partial(_choices, Path(preset.name).stem, formats)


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


def _choices(usual_name: str, formats: Sequence[Format], typed: str) -> Iterator[Candidate]:
    """A suffix that was typed chooses the format."""
    named = [each for each in formats if typed.lower().endswith(each[1])]
    for label, suffix, write in named or formats:
        stem = typed[: -len(suffix)] if named else typed or usual_name
        yield Candidate(label, str(_unused(stem, suffix)), partial(_write, write, stem, suffix))


def _unused(stem: str, suffix: str) -> Path:
    """Nothing is overwritten from the screen."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(path for name in names if not is_file(path := user_path(name).absolute()))


async def _write(write: Callable[[Path], list[str]], stem: str, suffix: str) -> str:
    path = _unused(stem, suffix)
    return " ".join([_("Written: {file}", file=path), *await asyncio.to_thread(write, path)])
