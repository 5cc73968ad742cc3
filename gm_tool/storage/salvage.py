"""Picking rows out of a damaged save's bytes.

SQLite finds a row by way of page headers, so one bad bit there hides a page. Here a row is known by its own shape,
which is that of SQLite's file format, and is trusted only for its checksum.
"""

import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gm_tool.storage import journal
from gm_tool.storage.database import connect, rollback_journal
from gm_tool.storage.files import is_file
from gm_tool.storage.journal import PAGE_BYTES, Damage, Entry

_FAILURES = (Damage, UnicodeDecodeError, sqlite3.Error)
_PAGE_COUNT = slice(28, 32)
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


class Salvage(NamedTuple):
    secret: bytes | None
    entries: dict[int, Entry]
    last_id: int | None = None
    """Where the journal is known to have ended."""


class _Record(NamedTuple):
    id: int
    types: list[int]
    values: bytes

    def entry(self) -> Entry | None:
        fields: list[object] = [self.id]
        start = 0
        for kind in self.types:
            value = self.values[start : start + _length(kind)]
            start += len(value)
            if kind >= _FIRST_TEXT_TYPE:
                fields.append(value.decode(errors="replace"))
            else:
                fields.append(_CONSTANTS.get(kind, int.from_bytes(value, signed=True)))
        with suppress(Damage):
            return journal.verified(tuple(fields))
        return None

    def mended(self) -> Entry | None:
        """A single flipped bit is found by trying each against the checksum."""
        if len(self.values) > _MOST_IN_PLACE:
            return None
        return next(filter(None, (self._replace(values=each).entry() for each in _flips(self.values))), None)


def _flips(data: bytes) -> Iterator[bytes]:
    for place, byte in enumerate(data):
        for bit in range(8):
            yield data[:place] + bytes([byte ^ 1 << bit]) + data[place + 1 :]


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


def _gathered(data: bytes, start: int, length: int) -> bytes:
    if length <= _MOST_IN_PLACE:
        return data[start : start + length]
    in_place = _LEAST_IN_PLACE + (length - _LEAST_IN_PLACE) % (PAGE_BYTES - _LINK_BYTES)
    end = start + (in_place if in_place <= _MOST_IN_PLACE else _LEAST_IN_PLACE)
    record, link = bytearray(data[start:end]), data[end : end + _LINK_BYTES]
    while len(record) < length <= len(data) and 0 < (number := int.from_bytes(link)) <= len(data) // PAGE_BYTES:
        page = data[(number - 1) * PAGE_BYTES : number * PAGE_BYTES]
        link = page[:_LINK_BYTES]
        record += page[_LINK_BYTES:]
    return bytes(record[:length])


def _records(data: bytes) -> Iterator[_Record]:
    for header in _ROW.finditer(data):
        types, size = list(map(_varint, header.groups())), len(header[0])
        record = _gathered(data, header.start(), size + sum(map(_length, types)))
        yield _Record(_id_before(data, header.start()), types, record[size:])


def _entries(data: bytes) -> dict[int, Entry]:
    sound, spoilt = [], {}
    for record in _records(data):
        if entry := record.entry():
            sound.append(entry)
        else:
            spoilt[record.id] = record
    # A step that was rolled back may linger in a free page. The one that took its number was made later.
    entries = {entry.id: entry for entry in sorted(sound, key=lambda entry: entry.at)}
    for number in sorted(spoilt.keys() - entries.keys()):
        if (number == 1 or number - 1 in entries) and (entry := spoilt[number].mended()):
            entries[number] = entry
    return entries


def _secret(data: bytes) -> bytes | None:
    for header in _SECRET.finditer(data, PAGE_BYTES, 2 * PAGE_BYTES):
        stored = data[header.end() : header.end() + _SECRET_BYTES + _length(header[1][0])]
        for each in (stored, *_flips(stored)):
            if zlib.crc32(each[:_SECRET_BYTES]) == int.from_bytes(each[_SECRET_BYTES:]):
                return each[:_SECRET_BYTES]
    return None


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
        return Salvage(_secret(data), _entries(data), _last_id(data, Path(folder, "mended")))
