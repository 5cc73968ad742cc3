"""Writing replies, as JSON or as plain text."""

import sys
from collections.abc import Iterator
from typing import Any, TextIO

import msgspec

from gm_tool.core.refusal import Refusal
from gm_tool.core.report import Row, percent
from gm_tool.core.text import printable
from gm_tool.session.reply import Reply, refusal_json

BAR_WIDTH = 20


def write_line(text: str, stream: TextIO | None = None) -> None:
    print(printable(text), file=stream or sys.stdout, flush=True)


def write_json(data: object) -> None:
    # U+2028 and U+2029 are legal in JSON, but some readers take them for line ends.
    write_line(msgspec.json.encode(data).decode().replace("\u2028", "\\u2028").replace("\u2029", "\\u2029"))


def table_lines(rows: tuple[Row, ...]) -> Iterator[str]:
    table = [
        [
            row.label,
            " ".join(card.label or "##" for card in row.cards),
            ""
            if row.share is None
            else f"{'#' * round(min(row.share, 1) * BAR_WIDTH):<{BAR_WIDTH}} {percent(row.share):>6}",
            row.text,
        ]
        for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        yield "  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True) if width).rstrip()


def reply_lines(reply: Reply) -> Iterator[str]:
    yield from filter(None, [reply.spoken])
    for result in reply.results:
        if result.kind == "odds":
            yield from table_lines(result.report.rows)
            yield from result.report.notes
    yield from (f"  ({private})" for private in filter(None, [*reply.whispers.values(), reply.aside]))


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json

    def reply(self, reply: Reply, **extra: Any) -> None:
        if self.as_json:
            write_json({**reply.as_json(), **extra})
        else:
            write_line("\n".join(reply_lines(reply)))

    def refusal(self, refusal: Refusal, place: str = "", **extra: Any) -> None:
        if self.as_json:
            write_json({**refusal_json(refusal), **extra})
        else:
            write_line(f"{place}{refusal}", sys.stderr)
