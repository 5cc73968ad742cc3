"""What the two kinds of workbook share: cells that have a place and a type."""

from gm_tool.storage.casts.rows import Row

COLUMNS = 1000
"""A stray cell further right must not make every row that wide."""


def row_of(number: int, cells: dict[int, str]) -> Row:
    spread = [""] * (max(cells) + 1)
    for column, text in cells.items():
        spread[column] = text
    return Row(number, spread, COLUMNS)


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
