"""The files that the rules and the books can be written to."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import RULES
from gm_tool.core.language.vocabulary import keyword, local
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.table import Preset
from gm_tool.session.faults import contained
from gm_tool.session.history.timeline import Moment
from gm_tool.session.ledger.ledger import Ledger, build_ledger
from gm_tool.session.ledger.recap import build_recap
from gm_tool.session.saves.paths import unused_path
from gm_tool.session.session import Session
from gm_tool.sheets.export import write_ledger, write_recap, write_sheet, write_slips, write_standings
from gm_tool.sheets.pdf import Paper
from gm_tool.tui.screens.chooser import Candidate, Chooser

LEDGER, SLIPS, STANDINGS, RECAP = keyword("ledger"), keyword("slips"), keyword("standings"), keyword("recap")
PRINTABLE = (RULES, LEDGER, SLIPS, STANDINGS, RECAP)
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
    return Export(_("The ledger: who won, lost and owes what"), f"{ledger.session}-{local(LEDGER)}", formats)


def slips_export(ledger: Ledger) -> Export:
    title = _("Slips to cut out: one for each person with anything to settle")
    return Export(title, f"{ledger.session}-{local(SLIPS)}", _printable(partial(write_slips, ledger)))


def standings_export(ledger: Ledger) -> Export:
    return Export(
        _("Matches played and won, the best first"),
        f"{ledger.session}-{local(STANDINGS)}",
        _printable(partial(write_standings, ledger)),
    )


def recap_export(save: Path, with_notes: bool = False) -> Export:
    def write(path: Path, paper: Paper = "a4") -> list[str]:
        with _history(save) as moments:
            recap = build_recap(save.stem, moments, with_notes)
        return write_recap(recap, path, paper)

    title = _("The evening's story, with the GM's notes") if with_notes else _("The evening's story, to post or print")
    return Export(title, f"{save.stem}-{local(RECAP)}", _printable(write))


def books_export(what: str, save: Path) -> Export:
    if what == RECAP:
        return recap_export(save)
    export = {LEDGER: ledger_export, SLIPS: slips_export, STANDINGS: standings_export}[what]
    return export(read_ledger(save))


def read_ledger(save: Path, who: PersonId | None = None) -> Ledger:
    with _history(save) as moments:
        return build_ledger(save.stem, moments, who)


@contextmanager
def _history(save: Path) -> Iterator[Iterable[Moment]]:
    """Through a connection of its own, so that a long evening can be added up on another thread."""
    with contained("ledger", save.parent), closing(Session(save, read_only=True)) as session:
        yield session.timeline.history()
