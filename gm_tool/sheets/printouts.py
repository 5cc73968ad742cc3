"""What can be printed during an evening, in which formats, and under what name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gm_tool.catalogue.games import slot_in_play
from gm_tool.catalogue.presets import as_played
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import RULES
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.table import Preset
from gm_tool.session.commands.printing import LEDGER, RECAP, SLIPS, STANDINGS
from gm_tool.session.faults import contained
from gm_tool.session.history.timeline import Moment
from gm_tool.session.ledger.ledger import Ledger, build_ledger
from gm_tool.session.ledger.recap import build_recap
from gm_tool.session.saves.paths import unused_path
from gm_tool.session.session import Session
from gm_tool.sheets.export import write_ledger, write_recap, write_sheet, write_slips, write_standings
from gm_tool.sheets.pdf import Paper

Write = Callable[[Path], list[str]]
"""Writes a file, and gives warnings."""


class Format(NamedTuple):
    label: str
    suffix: str
    write: Write


class Target(NamedTuple):
    stem: str
    format: Format

    @property
    def path(self) -> Path:
        return unused_path(self.stem, self.format.suffix)

    def write(self) -> str:
        """Gives what to tell the user."""
        path = self.path
        return " ".join([_("Written: {file}", file=path), *self.format.write(path)])


class Printout(NamedTuple):
    title: str
    usual_name: str
    formats: Sequence[Format]
    """The usual one first."""

    def targets(self, typed: str) -> list[Target]:
        """A suffix that was typed chooses the format."""
        if named := [each for each in self.formats if typed.lower().endswith(each.suffix)]:
            return [Target(typed[: -len(each.suffix)] or self.usual_name, each) for each in named]
        return [Target(typed or self.usual_name, each) for each in self.formats]


def print_out(session: Session, what: str, file: str) -> str:
    """Carries out `print`, on any thread."""
    if what == RULES:
        state = session.state
        printout = sheet_printout(as_played(state, state.presets[state.chosen[slot_in_play(session.position)]]))
    elif what == RECAP:
        printout = recap_printout(session.path)
    else:
        of_ledger = {LEDGER: ledger_printout, SLIPS: slips_printout, STANDINGS: standings_printout}[what]
        printout = of_ledger(read_ledger(session.path))
    return printout.targets(file)[0].write()


def _pdfs(write: Callable[..., list[str]]) -> list[Format]:
    return [Format("PDF, A4", ".pdf", write), Format("PDF, Letter", ".pdf", partial(write, paper="letter"))]


def _printable(write: Callable[..., list[str]]) -> list[Format]:
    return [*_pdfs(write), Format("Markdown", ".md", write), Format(_("Plain text, for a chat"), ".txt", write)]


def sheet_printout(preset: Preset) -> Printout:
    return Printout(_("Print the rule sheet"), Path(preset.name).stem, _printable(partial(write_sheet, preset)))


def ledger_printout(ledger: Ledger) -> Printout:
    write = partial(write_ledger, ledger)
    formats = [
        *_pdfs(write),
        Format(_("CSV, for a spreadsheet"), ".csv", write),
        Format("Markdown", ".md", write),
        Format("JSON", ".json", write),
    ]
    return Printout(_("The ledger: who won, lost and owes what"), f"{ledger.session}-{local(LEDGER)}", formats)


def slips_printout(ledger: Ledger) -> Printout:
    title = _("Slips to cut out: one for each person with anything to settle")
    return Printout(title, f"{ledger.session}-{local(SLIPS)}", _printable(partial(write_slips, ledger)))


def standings_printout(ledger: Ledger) -> Printout:
    return Printout(
        _("Matches played and won, the best first"),
        f"{ledger.session}-{local(STANDINGS)}",
        _printable(partial(write_standings, ledger)),
    )


def recap_printout(save: Path, with_notes: bool = False) -> Printout:
    def write(path: Path, paper: Paper = "a4") -> list[str]:
        with _history(save) as moments:
            recap = build_recap(save.stem, moments, with_notes)
        return write_recap(recap, path, paper)

    title = _("The evening's story, with the GM's notes") if with_notes else _("The evening's story, to post or print")
    return Printout(title, f"{save.stem}-{local(RECAP)}", _printable(write))


def read_ledger(save: Path, who: PersonId | None = None) -> Ledger:
    with _history(save) as moments:
        return build_ledger(save.stem, moments, who)


@contextmanager
def _history(save: Path) -> Iterator[Iterable[Moment]]:
    """Through a connection of its own, so that a long evening can be added up on another thread."""
    with contained("ledger", save.parent), closing(Session(save, read_only=True)) as session:
        yield session.timeline.history()
