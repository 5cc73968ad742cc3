"""The XML inside a workbook and its grid of cells, read in bounded time and memory whatever their shape."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from xml.parsers import expat

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, OverLimit
from gm_tool.storage.casts.rows import LONGEST_ROW, Row

MOST_UNPACKED = 50 * 2**20
MOST_TAGS = 2_000_000
MOST_LEVELS = 100
CHUNK_BYTES = 64 * 1024
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OSError)


class At(Enum):
    START = auto()
    TEXT = auto()
    END = auto()


Event = tuple[At, str, dict[str, str]]
"""With a tag's name and attributes, or with the text. Names of tags have no prefix."""


class Archive:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS:
            raise self.damaged() from None
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._zip.infolist()}
        self._counted: set[str] = set()
        self._bytes = self._tags = 0

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    def damaged(self) -> FileProblem:
        problem = _("{file} is damaged, or is not a spreadsheet.", file=self.path)
        return FileProblem(problem, _("Save it as .xlsx, .ods or CSV, with no password."))

    def over(self, problem: str) -> OverLimit:
        return OverLimit(f"{self.path}: {problem}", _("Copy the cast alone into a new file."))

    def events(self, part: str) -> Iterator[Event]:
        self._check_size(part)
        events: list[Event] = []
        parser = self._parser(events)
        for chunk in self._chunks(part):
            try:
                parser.Parse(chunk, not chunk)
            except (expat.ExpatError, LookupError, ValueError):
                raise self.damaged() from None
            yield from events
            events.clear()

    def _parser(self, events: list[Event]) -> expat.XMLParserType:
        depth, nothing = 0, dict[str, str]()

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            if depth > MOST_LEVELS:
                raise self.damaged()
            events.append((At.START, name.rpartition(":")[2], attributes))

        def end(name: str) -> None:
            nonlocal depth
            depth -= 1
            events.append((At.END, name.rpartition(":")[2], nothing))

        def refuse(*declared: object) -> None:
            raise self.damaged()

        parser = expat.ParserCreate(intern=None)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = lambda text: events.append((At.TEXT, text, nothing))
        parser.StartDoctypeDeclHandler = refuse  # No spreadsheet writes one, and its entities can swell without end.
        return parser

    def _chunks(self, part: str) -> Iterator[bytes]:
        """The last is empty. A part is never unpacked past the size that it declares."""
        try:
            entry = self._entries[part.lower()]
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self.damaged()
            with self._zip.open(entry) as stream:
                while chunk := stream.read(CHUNK_BYTES):
                    yield chunk
        except _ZIP_FAULTS:
            raise self.damaged() from None
        yield b""

    def _check_size(self, part: str) -> None:
        """Counting is far quicker than parsing, so too much is refused before any of it is parsed."""
        if part in self._counted or part not in self:
            return
        self._counted.add(part)
        self._bytes += self._entries[part.lower()].file_size
        if self._bytes > MOST_UNPACKED:
            raise self.over(_("A workbook has at most {size} when unpacked.", size=f"{MOST_UNPACKED // 2**20} MB"))
        untagged = 0
        for chunk in self._chunks(part):
            tags = chunk.count(b"<")
            self._tags += tags
            untagged = 0 if tags else untagged + len(chunk)
            if self._tags > MOST_TAGS:
                raise self.over(_("A workbook has at most {limit} XML tags.", limit=MOST_TAGS))
            if untagged > 4 * LONGEST_ROW:
                raise self.over(_("A row has at most {limit} characters. Shorten it.", limit=LONGEST_ROW))


COLUMNS = 1000
"""A stray cell further right must not make every row that wide."""


def row_of(number: int, cells: dict[int, str], is_hidden: bool) -> Row:
    spread = [""] * (max(cells) + 1)
    for column, text in cells.items():
        spread[column] = text
    return Row(number, spread, COLUMNS, is_hidden)


def number_text(stored: str) -> str:
    """As CSV would have it, but with no doubt whether 1.725 is a fraction."""
    try:
        number = float(f"{float(stored):.15g}")  # As a spreadsheet does, to hide the noise of its sums.
    except ValueError:
        return stored
    if number.is_integer():
        return str(int(number))
    text = str(number)
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


def count_in(stored: str | None, default: int) -> int:
    return int(stored[:18]) if stored and stored.isascii() and stored.isdigit() else default
