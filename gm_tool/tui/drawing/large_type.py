"""Letters that can be read from across the table."""

from functools import cache
from pathlib import Path

from textual.content import Content

from gm_tool.core.language.text import fold
from gm_tool.tui.drawing.text import styled

FONT = Path(__file__).with_name("large_type.txt")
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def _glyphs() -> dict[str, list[str]]:
    """Each line of the font has the letters that share a shape, then its five rows of dots."""
    lines = (line.split() for line in FONT.read_text("utf-8").splitlines())
    return {" ": [".."] * 5, **{letter: rows for letters, *rows in lines for letter in letters}}


def large(text: str, style: str, width: int, height: int = 3) -> list[Content]:
    """Three lines high, or five if `height` allows. Text that is too long, or in another script, stays small."""
    glyphs = _glyphs()
    shapes = [glyphs.get(letter) or glyphs.get(fold(letter).upper()) for letter in text.upper()]
    rows = [".".join(row) for row in zip(*filter(None, shapes), strict=True)]
    if not (rows and all(shapes)) or len(rows[0]) > width:
        return [styled(text, style)]
    if height >= len(rows) and 2 * len(rows[0]) <= width:
        return [styled(row.replace(".", "  ").replace("#", "██"), style) for row in rows]
    halves = zip(["." * len(rows[0]), *rows[1::2]], rows[::2], strict=True)
    return [styled("".join(_HALF_BLOCKS[a + b] for a, b in zip(*pair, strict=True)), style) for pair in halves]
