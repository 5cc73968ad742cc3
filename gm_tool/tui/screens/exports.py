"""Choosing a printout's format and file."""

import asyncio
from collections.abc import Iterator
from functools import partial

from gm_tool.core.language.catalog import _
from gm_tool.sheets.printouts import Printout
from gm_tool.tui.screens.chooser import Candidate, Chooser


def format_chooser(printout: Printout) -> Chooser:
    def choices(typed: str) -> Iterator[Candidate]:
        for target in printout.targets(typed):
            yield Candidate(target.format.label, str(target.path), partial(asyncio.to_thread, target.write))

    return Chooser(printout.title, _("The file's name, if you like"), choices)
