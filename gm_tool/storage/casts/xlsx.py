"""Excel's workbooks: the values of cells, as they were last calculated."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from gm_tool.storage.casts.archive import COLUMNS, Archive, At, Event, count_in, number_text, row_of
from gm_tool.storage.casts.cells import KEPT_OF_A_CELL
from gm_tool.storage.casts.rows import Row, Sheet

DAY_ZERO = datetime(1899, 12, 30)
_BUILT_IN_DATES = frozenset(map(str, (*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59))))
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general', re.IGNORECASE)
_ESCAPE = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")


def sheets(archive: Archive) -> Iterator[Sheet]:
    book = _related(archive, "", "officeDocument")
    if not book:
        raise archive.damaged()
    main = next(iter(book.values()))
    parts = _related(archive, main, "worksheet")
    strings = [text for part in _related(archive, main, "sharedStrings").values() for text in _strings(archive, part)]
    dated = {style for part in _related(archive, main, "styles").values() for style in _date_styles(archive, part)}
    for at, tag, attributes in archive.events(main):
        if at is At.START and tag == "sheet":
            link = next((value for name, value in attributes.items() if name.endswith(":id")), "")
            if part := parts.pop(link, None):
                is_hidden = attributes.get("state", "visible") != "visible"
                yield Sheet(attributes.get("name", ""), _rows(archive, part, strings, dated), is_hidden)


def _related(archive: Archive, source: str, kind: str) -> dict[str, str]:
    """The parts of this kind that `source` links to, each once, by the link's id."""
    folder, name = posixpath.split(source)
    links = {}
    for _at, _tag, link in archive.events(posixpath.join(folder, "_rels", f"{name}.rels")):
        if link.get("Type", "").endswith(f"/{kind}"):
            part = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/").lower()
            if part in archive:
                links[part] = link.get("Id", "")
    return {link: part for part, link in links.items()}


def _strings(archive: Archive, part: str) -> Iterator[str]:
    events = archive.events(part)
    for at, tag, _attributes in events:
        if at is At.START and tag == "si":
            yield _rich_text(events, tag)


def _rich_text(events: Iterator[Event], end: str) -> str:
    """The runs of text up to that closing tag, without the phonetic ones, which say how to pronounce it."""
    text, inside, is_phonetic = "", "", False
    for at, name, _attributes in events:
        if at is At.TEXT:
            if inside == "t" and not is_phonetic:
                text = (text + name)[:KEPT_OF_A_CELL]
            continue
        inside = name if at is At.START else ""
        if name == "rPh":
            is_phonetic = at is At.START
        elif name == end:
            break
    return _unescaped(text)


def _unescaped(text: str) -> str:
    """`_x0141_` is a unit of UTF-16, so an emoji takes two of them."""
    return _ESCAPE.sub(lambda run: bytes.fromhex(re.sub("[_x]", "", run[0])).decode("utf-16-be", "replace"), text)


def _date_styles(archive: Archive, part: str) -> Iterator[str]:
    """A date is stored as a number. Only its cell's style tells."""
    formats, style, in_cell_styles = set(_BUILT_IN_DATES), 0, False
    for at, tag, attributes in archive.events(part):
        if at is not At.TEXT and tag == "cellXfs":
            in_cell_styles = at is At.START
        elif at is At.START and tag == "numFmt":
            if re.search("[dmyhs]", _LITERALS.sub("", attributes.get("formatCode", "")[:255]), re.IGNORECASE):
                formats.add(attributes.get("numFmtId", ""))
        elif at is At.START and tag == "xf" and in_cell_styles:
            if attributes.get("numFmtId") in formats:
                yield str(style)
            style += 1


def _rows(archive: Archive, part: str, strings: list[str], dated: set[str]) -> Iterator[Row]:
    number, column, is_hidden = 0, 0, False
    cells: dict[int, str] = {}
    events = archive.events(part)
    for at, tag, attributes in events:
        if at is At.START and tag == "c":
            column = _column(attributes["r"].rstrip("0123456789")) if "r" in attributes else column + 1
            text = _cell_text(events, attributes, strings, dated)
            if text and 0 <= column < COLUMNS:
                cells[column] = text
        elif at is At.START and tag == "row":
            number, column, cells = count_in(attributes.get("r"), number + 1), -1, {}
            is_hidden = attributes.get("hidden") in ("1", "true")
        elif at is At.END and tag == "row" and cells:
            yield row_of(number, cells, is_hidden)
            cells = {}


def _cell_text(events: Iterator[Event], cell: dict[str, str], strings: list[str], dated: set[str]) -> str:
    """Up to the end of the cell. Some programs write its text twice, inline and as a value."""
    inside = value = inline = formula = ""
    for at, name, _attributes in events:
        if at is not At.TEXT:
            if name == "c":
                break
            inside = name if at is At.START else ""
            if inside == "is":
                inline = _rich_text(events, inside)
        elif inside == "v":
            value = (value + name)[:KEPT_OF_A_CELL]
        elif inside == "f":
            formula = f"={name[:KEPT_OF_A_CELL]}"
    return inline or _text(cell, value, formula, strings, dated)


@lru_cache(maxsize=COLUMNS)
def _column(letters: str) -> int:
    number = 0
    for letter in letters[:4].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _text(cell: dict[str, str], value: str, formula: str, strings: list[str], dated: set[str]) -> str:
    kind = cell.get("t", "n")
    if not value:
        # A formula that was never calculated must not pass for an empty cell.
        return "" if kind == "str" else formula
    if kind == "b":
        return "TRUE" if value == "1" else "FALSE"
    if kind == "n":
        if cell.get("s", "0") in dated:
            with suppress(ValueError, OverflowError):
                return (DAY_ZERO + timedelta(float(value))).date().isoformat()
        return number_text(value)
    if kind == "s":
        place = count_in(value, len(strings))
        return strings[place] if place < len(strings) else "#REF!"
    return _unescaped(value)
