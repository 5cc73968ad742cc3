"""Writing replies, as JSON or as plain text."""

import sys
from collections.abc import Iterator
from typing import Any, TextIO

import msgspec

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.text import printable
from gm_tool.core.model.report import Grid, Report, Row, percent
from gm_tool.session.reply import Reply, refusal_json
from gm_tool.sheets.plain_text import columns

BAR_WIDTH = 16


def write_line(text: str, stream: TextIO | None = None) -> None:
    print(printable(text), file=stream or sys.stdout, flush=True)


def write_json(data: object) -> None:
    # U+2028 and U+2029 are legal in JSON, but some readers take them for line ends.
    write_line(msgspec.json.encode(data).decode().replace("\u2028", "\\u2028").replace("\u2029", "\\u2029"))


def _bar(share: float | None) -> str:
    if share is None:
        return ""
    return f"{'█' * round(min(share, 1) * BAR_WIDTH):·<{BAR_WIDTH}} {percent(share):>6}"


def table_lines(rows: tuple[Row, ...]) -> Iterator[str]:
    table = [[row.label, " ".join(card.label or "##" for card in row.cards), _bar(row.share), row.text] for row in rows]
    return columns(table)


def grid_lines(grid: Grid) -> Iterator[str]:
    yield grid.title
    table = [[grid.corner, *grid.columns], *([label, *map(percent, shares)] for label, shares in grid.rows)]
    yield from columns(table, right=range(len(table[0])))


def report_lines(report: Report) -> Iterator[str]:
    """All but the headline, which a reply has said already. Each part follows an empty line."""
    for part in (list(table_lines(report.rows)), *map(list, map(grid_lines, report.grids)), report.notes):
        if part:
            yield ""
            yield from part


def reply_lines(reply: Reply) -> Iterator[str]:
    spoken, tests = reply.spoken, [result for result in reply.results if result.kind == "test"]
    if len(tests) > 1:
        # Many against one: the headlines are a table to read aloud.
        for headline in {result.report.headline for result in tests}:
            spoken = spoken.replace(f" {headline}", f"\n{headline}")
    yield from filter(None, [spoken])
    yield from (f"  ({private})" for private in filter(None, [*reply.whispers.values(), reply.aside]))
    for result in reply.results:
        if result.kind == "odds":
            yield from report_lines(result.report)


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
