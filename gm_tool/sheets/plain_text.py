"""Tables in a fixed-width font."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

GAP = "  "
NARROWEST_WRAP = 24


def aligned(
    titles: Sequence[str], rows: Sequence[Sequence[str]], is_numeric: Sequence[bool], width: int = 80
) -> Iterator[str]:
    """The last column wraps within `width`, if that leaves it room. Nothing is cut off."""
    widths = [max(map(_width, column)) for column in zip(titles, *rows, strict=True)]
    indent = sum(widths[:-1]) + len(GAP) * (len(widths) - 1)
    for row in (titles, *rows):
        *first, last = (
            " " * (room - _width(cell)) + cell if numeric else cell + " " * (room - _width(cell))
            for cell, room, numeric in zip(row, widths, is_numeric, strict=True)
        )
        lines = textwrap.wrap(last, max(width - indent, NARROWEST_WRAP), break_on_hyphens=False) or [""]
        yield GAP.join([*first, lines[0]]).rstrip()
        yield from (" " * indent + line for line in lines[1:])


def _width(text: str) -> int:
    spacing = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in spacing)
