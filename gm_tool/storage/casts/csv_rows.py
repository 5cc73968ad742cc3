"""The rows of a CSV text, read in bounded memory whatever its shape."""

import csv
import re
from collections.abc import Iterator
from itertools import compress, count
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem
from gm_tool.storage.casts.rows import LONGEST_ROW, Row, at_row, row_too_long


class CsvRows:
    """Iterates over the rows that hold anything."""

    def __init__(self, text: str, separator: str, path: Path, strict: bool = True) -> None:
        self._text, self._path = text, path
        self._place = self._row_start = self._number = 0
        gap = rf"[\s{re.escape(separator)}]*+"
        self._blank = re.compile(rf'(?:{gap}""(?!"))*+{gap}')
        # Spaces after a closing quote are harmless, but would make a strict reader give up.
        self._padding = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)')
        self._reader = csv.reader(self._lines(), delimiter=separator, skipinitialspace=True, strict=strict)

    def __iter__(self) -> Iterator[Row]:
        while self._find_row():
            try:
                cells = next(self._reader)
            except csv.Error:
                raise self._stray_quote() from None
            if any(cells):
                filled = len(cells) - next(compress(count(), reversed(cells)))
                yield Row(self._number, cells[:filled], len(cells))

    def _find_row(self) -> bool:
        """Pass over blank rows in one leap: a spreadsheet may save a million of them."""
        blank = self._blank.match(self._text, self._place)
        assert blank is not None
        self._number += self._text.count("\n", *blank.span()) + 1
        self._place = self._row_start = self._text.rfind("\n", *blank.span()) + 1 or self._place
        return blank.end() < len(self._text)

    def _lines(self) -> Iterator[str]:
        while (start := self._place) < len(self._text):
            self._place = self._text.find("\n", start) + 1 or len(self._text)
            if self._place - self._row_start <= LONGEST_ROW:
                line = self._text[start : self._place]
                yield self._padding.sub("", line) if '" ' in line else line
            elif start > self._row_start:
                raise self._stray_quote()
            else:
                raise row_too_long(self._path, self._number)

    def _stray_quote(self) -> FileProblem:
        return FileProblem(at_row(self._path, self._number, _("A quotation mark is out of place, or is not closed.")))
