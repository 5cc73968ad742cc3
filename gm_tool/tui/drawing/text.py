"""Lines, paragraphs and columns."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest

from textual.content import Content

from gm_tool.core.language.text import printable

MUTED = "$muted"
STRONG = "bold"
ACCENT = "bold $accent"
TYPED = "$typed"
WARNING = "bold $warning"
ERROR = "bold $error"
BLANK = Content("")
SPACE = Content(" ")
_TO_TYPE = re.compile("`([^`]+)`")

Line = Content | str


def styled(text: str, style: str = "") -> Content:
    return Content.styled(printable(text), style)


def prose(text: str, style: str = "", keep_marks: bool = False) -> Content:
    """Our own wording, with what is `to be typed` picked out. Where users' text is mixed in, keep the marks."""
    parts = _TO_TYPE.split(printable(text))
    return Content.assemble(
        *(
            (f"`{part}`" if keep_marks else part, TYPED) if place % 2 else (part, style)
            for place, part in enumerate(parts)
        )
    )


def wrapped(text: Line, width: int, lead: Line = "") -> Iterator[Content]:
    """`lead` starts the first line, and the others are indented as far."""
    text, lead = _content(text), _content(lead)
    room = max(1, width - lead.cell_length)
    lines = [text] if text.cell_length <= room and "\n" not in text.plain else text.wrap(room)
    for place, line in enumerate(lines):
        yield Content.assemble(" " * lead.cell_length if place else lead, line)


def fitted(text: Line, width: int) -> Content:
    return _content(text).truncate(max(0, width), ellipsis=True, pad=True)


def columns(rows: Iterable[Sequence[Line]], right: Collection[int] = (), gap: int = 2) -> list[Content]:
    """Aligned cells. A column with nothing in it takes no room."""
    table = [list(map(_content, row)) for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*table, strict=True)]
    return [
        Content(" " * gap).join(
            cell.right(width) if place in right else fitted(cell, width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
            if width
        )
        for row in table
    ]


def beside(*blocks: Sequence[Content], gap: int = 1) -> list[Content]:
    """Blocks of lines, side by side."""
    return columns(zip_longest(*blocks, fillvalue=BLANK), gap=gap)


def width_of(lines: Iterable[Content]) -> int:
    return max((line.cell_length for line in lines), default=0)


def _content(text: Line) -> Content:
    return styled(text) if isinstance(text, str) else text
