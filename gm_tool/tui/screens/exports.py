"""The files that the rules and the books can be written to."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import RULES
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.table import Preset
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.session.saves.paths import unused_path
from gm_tool.sheets.export import write_ledger, write_sheet, write_slips
from gm_tool.tui.screens.chooser import Candidate, Chooser

LEDGER, SLIPS = keyword("ledger"), keyword("slips")
Write = Callable[[Path], list[str]]
"""Writes a file, and gives warnings."""


class Format(NamedTuple):
    label: str
    suffix: str
    write: Write


class Export(NamedTuple):
    title: str
    usual_name: str
    formats: Sequence[Format]
    """The usual one first."""

    def choices(self, typed: str) -> Iterator[Candidate]:
        """A suffix that was typed chooses the format."""
        named = [each for each in self.formats if typed.lower().endswith(each.suffix)]
        for label, suffix, write in named or self.formats:
            stem = typed[: -len(suffix)] if named else typed or self.usual_name
            yield Candidate(label, str(unused_path(stem, suffix)), partial(_write, write, stem, suffix))

    def chooser(self) -> Chooser:
        return Chooser(self.title, _("The file's name, if you like"), self.choices)

    async def write(self, typed: str) -> str:
        """In the format that the name's suffix asks for, or else the usual one."""
        named = next((each for each in self.formats if typed.lower().endswith(each.suffix)), None)
        if named:
            return await _write(named.write, typed[: -len(named.suffix)], named.suffix)
        return await _write(self.formats[0].write, typed or self.usual_name, self.formats[0].suffix)


async def _write(write: Write, stem: str, suffix: str) -> str:
    path = unused_path(stem, suffix)
    return " ".join([_("Written: {file}", file=path), *await asyncio.to_thread(write, path)])


def _pdfs(write: Callable[..., list[str]]) -> list[Format]:
    return [Format("PDF, A4", ".pdf", write), Format("PDF, Letter", ".pdf", partial(write, paper="letter"))]


def _printable(write: Callable[..., list[str]]) -> list[Format]:
    return [*_pdfs(write), Format("Markdown", ".md", write), Format(_("Plain text, for a chat"), ".txt", write)]


def sheet_export(preset: Preset) -> Export:
    return Export(_("Print the rule sheet"), Path(preset.name).stem, _printable(partial(write_sheet, preset)))


def ledger_export(ledger: Ledger) -> Export:
    write = partial(write_ledger, ledger)
    formats = [
        *_pdfs(write),
        Format(_("CSV, for a spreadsheet"), ".csv", write),
        Format("Markdown", ".md", write),
        Format("JSON", ".json", write),
    ]
    return Export(_("Export the ledger"), f"{ledger.session}-{local(LEDGER)}", formats)


def slips_export(ledger: Ledger) -> Export:
    title = _("Slips to cut out: one for each person with anything to settle")
    return Export(title, f"{ledger.session}-{local(SLIPS)}", _printable(partial(write_slips, ledger)))


FROM_THE_BOOKS: dict[str, Callable[[Ledger], Export]] = {LEDGER: ledger_export, SLIPS: slips_export}
PRINTABLE = (RULES, *FROM_THE_BOOKS)
