"""Tables in a fixed-width font."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

GAP = 2
NARROWEST_TEXT = 6


def aligned(
    titles: Sequence[str], rows: Sequence[Sequence[str]], is_numeric: Sequence[bool], width: int = 80
) -> Iterator[str]:
    """Text and headings wrap so as to fit `width`. Figures never do, and nothing is cut off."""
    natural = [max(map(_width, column)) for column in zip(titles, *rows, strict=True)]
    least = [
        max((_width(row[place]) for row in rows), default=1) if numeric else min(natural[place], NARROWEST_TEXT)
        for place, numeric in enumerate(is_numeric)
    ]
    whole_words = [
        max(room, min(_longest_word(column), width // len(titles)))
        for room, column in zip(least, zip(titles, *rows, strict=True), strict=True)
    ]
    gaps = len(titles) - 1
    gap = GAP if sum(whole_words) + GAP * gaps <= width else 1
    room = width - gap * gaps
    widths = _shared_out(room, whole_words if sum(whole_words) <= room else least, natural)
    for row in (titles, *rows):
        for parts in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            cells = map(_padded, parts, widths, is_numeric)
            yield (" " * gap).join(cells).rstrip()


def _longest_word(column: Sequence[str]) -> int:
    return max((_width(word) for cell in column for word in cell.split()), default=0)


def _shared_out(room: int, least: Sequence[int], most: Sequence[int]) -> list[int]:
    """The widest columns give way first."""
    for cap in range(min(max(most), room), 0, -1):
        widths = [max(low, min(high, cap)) for low, high in zip(least, most, strict=True)]
        if sum(widths) <= room:
            return widths
    return list(least)


def _padded(text: str, width: int, is_numeric: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if is_numeric else text + padding


def wrapped(text: str, width: int) -> Iterator[str]:
    """By the room that letters take on a terminal, which textwrap does not know."""
    line, used = "", 0
    for word in text.split():
        for piece in _pieces(word, width):
            if line and used + 1 + _width(piece) > width:
                yield line
                line = ""
            line = f"{line} {piece}" if line else piece
            used = _width(line)
    if line:
        yield line


def _pieces(word: str, width: int) -> Iterator[str]:
    start = used = 0
    for place, sign in enumerate(word):
        if used + _width(sign) > width and place > start:
            yield word[start:place]
            start, used = place, 0
        used += _width(sign)
    yield word[start:]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in spacing)


def columns(table: Sequence[Sequence[str]], right: Collection[int] = ()) -> Iterator[str]:
    """Aligned cells that never wrap. A column that is empty throughout takes no room."""
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (_padded(cell, widths[place], place in right) for place, cell in enumerate(row) if widths[place])
        yield (" " * GAP).join(cells).rstrip()
