"""Picking the rows that can still be read out of a damaged save."""

import itertools
import math
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

from gm_tool.storage.files import is_file
from gm_tool.storage.saves import journal
from gm_tool.storage.saves.database import connect, rollback_journal
from gm_tool.storage.saves.journal import PAGE_BYTES, Damage, Entry

# SQLite finds a row by way of page headers, so one bad bit there hides a page. Here a row is known by its own shape,
# which is that of SQLite's file format, and is trusted only for its checksum.


_CRC_32_POLYNOMIAL = 0xEDB88320
# A record starts with its header's length, and a type for each column. A type says how long the value is.
_NUMBER, _TEXT = rb"[\x00-\x06\x08\x09]", rb"[\x80-\xff]{0,3}[\x00-\x7f]"
_ROW = re.compile(rb"[\x0b-\x11]\x00(\x15)" + b"(%s)" % _NUMBER * 5 + b"(%s)(%s)(%s)" % (_TEXT, _TEXT, _NUMBER))
_SECRET = re.compile(rb"\x03\x4c([\x01-\x05])")
_SECRET_BYTES = 32
_NUMBER_BYTES = {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 8: 0, 9: 0}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FIRST_TEXT_TYPE = 13
# Of a longer record, only a part lies in its own page. The rest is a chain of pages, each led by the next one's number.
_LINK_BYTES = 4
_MOST_IN_PLACE, _LEAST_IN_PLACE = PAGE_BYTES - 35, (PAGE_BYTES - 12) * 32 // 255 - 23


class _Record(NamedTuple):
    id: int
    types: list[int]
    values: bytes

    def row(self) -> tuple[Any, ...]:
        fields: list[object] = [self.id]
        start = 0
        for kind in self.types:
            value = self.values[start : start + _length(kind)]
            start += len(value)
            if kind >= _FIRST_TEXT_TYPE:
                fields.append(value.decode(errors="surrogateescape"))
            else:
                fields.append(_CONSTANTS.get(kind, int.from_bytes(value, signed=True)))
        return tuple(fields)

    def entry(self) -> Entry | None:
        with suppress(Damage):
            return journal.verified(self.row())
        return None

    def with_a_bit_flipped(self) -> Iterator[Self]:
        """Each bit of its numbers in turn, and the one bit of its texts that the checksum points to."""
        *fields, checksum = self.row()
        end = len(self.values) - _length(self.types[-1])
        start = end - sum(map(_length, self.types[-3:-1]))
        places = [*range(start), *range(end, len(self.values))]
        if distance := _distance_of_flip(Entry(*fields).checksum ^ (checksum or 0), len(self.values)):
            # The checksum is of a text that has one more byte, between the line and the events.
            places += [end - distance, end - distance + 1]
        for values in _flips(self.values, places):
            yield self._replace(values=values)


def _distance_of_flip(difference: int, most_bytes: int) -> int | None:
    """How many bytes from a text's end one flipped bit must lie, to change its CRC-32 by so much."""
    change = 1
    for bits in range(8 * most_bytes):
        change = change >> 1 ^ _CRC_32_POLYNOMIAL if change & 1 else change >> 1
        if change == difference:
            return bits // 8 + 1
    return None


def _flips(data: bytes, places: Iterable[int]) -> Iterator[bytes]:
    for place in places:
        if 0 <= place < len(data):
            for bit in range(8):
                yield data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]


def _length(kind: int) -> int:
    return _NUMBER_BYTES.get(kind, max(0, kind - _FIRST_TEXT_TYPE) // 2)


def _varint(data: bytes) -> int:
    number = 0
    for byte in data:
        number = number << 7 | byte & 0x7F
    return number


def _id_before(data: bytes, end: int) -> int:
    start = end - 1
    while start > max(0, end - 8) and data[start - 1] & 0x80:
        start -= 1
    return _varint(data[start:end])


class _Cell:
    """Where a record lies in the file."""

    def __init__(self, data: bytes, header: re.Match[bytes]) -> None:
        self._data, self._start = data, header.end()
        self.id, self._types = _id_before(data, header.start()), list(map(_varint, header.groups()))
        self._length = sum(map(_length, self._types))
        self._end = header.start() + _bytes_in_place(len(header[0]) + self._length)

    def record(self, pages: Iterable[int] | None = None) -> _Record:
        pages = self._chain(self._end) if pages is None else pages
        rest = (self._data[page + _LINK_BYTES : page + PAGE_BYTES] for page in pages)
        return _Record(self.id, self._types, b"".join([self._data[self._start : self._end], *rest])[: self._length])

    def _chain(self, link_at: int, pages_before: int = 0, flip: int = 0) -> list[int]:
        """The places of the pages that hold the rest."""
        wanted = math.ceil((self._length - (self._end - self._start)) / (PAGE_BYTES - _LINK_BYTES)) - pages_before
        pages: list[int] = []
        while len(pages) < min(wanted, len(self._data) // PAGE_BYTES):
            number = int.from_bytes(self._data[link_at : link_at + _LINK_BYTES]) ^ flip
            link_at, flip = (number - 1) * PAGE_BYTES, 0
            if not 0 < link_at < len(self._data):
                break
            pages.append(link_at)
        return pages

    def mended(self) -> Entry | None:
        """If all that is wrong is one flipped bit, in its values or in a link of its chain."""
        chain = self._chain(self._end)
        relinked = (
            self.record(chain[:before] + rest)
            for before, link_at in enumerate([self._end, *chain])
            for bit in range(8 * _LINK_BYTES)
            if (rest := self._chain(link_at, before, flip=1 << bit))
        )
        trials = itertools.chain(self.record().with_a_bit_flipped(), relinked)
        return next(filter(None, map(_Record.entry, trials)), None)


def _bytes_in_place(length: int) -> int:
    if length <= _MOST_IN_PLACE:
        return length
    filling_whole_pages = _LEAST_IN_PLACE + (length - _LEAST_IN_PLACE) % (PAGE_BYTES - _LINK_BYTES)
    return filling_whole_pages if filling_whole_pages <= _MOST_IN_PLACE else _LEAST_IN_PLACE


def entries_in(data: bytes) -> dict[int, Entry]:
    sound, spoilt = [], {}
    for header in _ROW.finditer(data):
        cell = _Cell(data, header)
        if entry := cell.record().entry():
            sound.append(entry)
        else:
            spoilt[cell.id] = cell
    # A step that was rolled back may linger in a free page. The one that took its number was made later.
    entries = {entry.id: entry for entry in sorted(sound, key=lambda entry: entry.at)}
    for number in sorted(spoilt.keys() - entries.keys()):
        if (number == 1 or number - 1 in entries) and (entry := spoilt[number].mended()):
            entries[number] = entry
    return entries


def secret_in(data: bytes) -> bytes | None:
    for header in _SECRET.finditer(data, PAGE_BYTES, 2 * PAGE_BYTES):
        stored = data[header.end() : header.end() + _SECRET_BYTES + _length(header[1][0])]
        for each in (stored, *_flips(stored, range(len(stored)))):
            if zlib.crc32(each[:_SECRET_BYTES]) == int.from_bytes(each[_SECRET_BYTES:]):
                return each[:_SECRET_BYTES]
    return None


_FAILURES = (Damage, UnicodeDecodeError, sqlite3.Error)
_PAGE_COUNT = slice(28, 32)


class Salvage(NamedTuple):
    secret: bytes | None
    entries: dict[int, Entry]
    last_id: int | None = None
    """Where the journal is known to have ended."""


def _settled_bytes(path: Path, copy: Path) -> bytes:
    """Without a step that was half written."""
    shutil.copyfile(path, copy)
    if is_file(rollback_journal(path)):
        shutil.copyfile(rollback_journal(path), rollback_journal(copy))
        with suppress(*_FAILURES), closing(connect(copy)) as database:
            journal.read_version(database)  # Any read takes it back.
    return copy.read_bytes()


def _last_id(data: bytes, copy: Path) -> int | None:
    """As SQLite sees it, once given a sound first page, which is the same in every save."""
    with closing(connect(copy, "mode=rwc")) as database:
        journal.create(database, b"", [])
    first_page = bytearray(copy.read_bytes()[:PAGE_BYTES])
    first_page[_PAGE_COUNT] = bytes(4)
    copy.write_bytes(first_page + data[PAGE_BYTES:])
    with suppress(*_FAILURES), closing(connect(copy)) as database:
        return int(database.execute("SELECT coalesce(max(id), 0) FROM journal").fetchone()[0])
    return None


def salvage(path: Path) -> Salvage:
    with TemporaryDirectory() as folder:
        data = _settled_bytes(path, Path(folder, "settled"))
        return Salvage(secret_in(data), entries_in(data), _last_id(data, Path(folder, "mended")))
