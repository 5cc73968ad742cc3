"""The ledger for a terminal, a document, a spreadsheet and a script."""

import csv
import io
from collections.abc import Iterator
from itertools import takewhile

import msgspec
from msgspec.structs import asdict, replace

from gm_tool.core.language.catalog import _, _p
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.session.ledger.tables import Cell, Listing, ledger_tables, ledger_title, thinned
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper
from gm_tool.sheets.plain_text import aligned, wrapped

LATEST_SHOWN = 5
MOST_OF_A_SCENE = 30
MOST_CHART_POINTS = 200
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def ledger_text(ledger: Ledger, width: int = 80) -> str:
    """With only the end of the history, so that the results do not scroll out of sight."""
    blocks = ["\n".join(wrapped(ledger_title(ledger), width))]
    for table in ledger_tables(ledger):
        if table.id == "history" and len(table.rows) > (shown := _latest_to_show(ledger)):
            note = _("These are the latest of {count}. For all of them, add `-o ledger.md`.", count=len(table.rows))
            table = replace(table, rows=table.rows[-shown:], note=note)
        lines = aligned(_titles(table), table.text_rows(), _is_numeric(table), width) if table.rows else []
        blocks.append("\n".join(filter(None, [table.title.upper(), *lines, *wrapped(table.note, width)])))
    return "\n\n".join(blocks)


def _latest_to_show(ledger: Ledger) -> int:
    """A few rows, or the whole of a scene that the evening ended in."""
    scene = ledger.history[-1].scene
    in_scene = takewhile(lambda chapter: scene is not None and chapter.scene == scene, reversed(ledger.history))
    return min(max(LATEST_SHOWN, len(list(in_scene))), MOST_OF_A_SCENE)


def ledger_json(ledger: Ledger) -> str:
    return msgspec.json.format(msgspec.json.encode(ledger)).decode() + "\n"


def ledger_markdown(ledger: Ledger) -> str:
    return markdown.document(_markdown_blocks(ledger))


def _markdown_blocks(ledger: Ledger) -> Iterator[str]:
    yield f"# {markdown.escape(ledger_title(ledger))}"
    for table in ledger_tables(ledger):
        yield f"## {table.title}"
        if table.rows:
            yield markdown.table(_titles(table), table.text_rows(), _is_numeric(table))
        yield markdown.escape(table.note)
    for chapter in [] if ledger.person else ledger.history:
        yield f"### {markdown.escape(chapter.title)}"
        yield "\n".join(f"- {at:%H:%M} {markdown.escape(said)}" for at, said in chapter.lines)


def ledger_csv(ledger: Ledger) -> str:
    """The players' table comes first, with its heads in the first row. Each other table follows under its title."""
    # Translators: what spreadsheets in your language put between columns: a comma, or else a semicolon.
    separator = _p("CSV separator", ",")
    out = io.StringIO()
    out.write("\ufeff")  # Without this mark, Excel does not read the file as UTF-8.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for place, table in enumerate(ledger_tables(ledger)):
        if place or table.id != "players":
            writer.writerows([[], [table.title]])
        writer.writerow(_titles(table))
        writer.writerows(map(_spreadsheet_cell, row) for row in table.rows)
    return out.getvalue()


def _spreadsheet_cell(cell: Cell) -> str | int:
    if isinstance(cell, tuple):
        return " → ".join(map(str, thinned(cell, MOST_CHART_POINTS)))
    # Quotes alone do not stop a spreadsheet from running a formula.
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell


def ledger_document(ledger: Ledger, paper: Paper = "a4") -> Document:
    def cells(table: Listing) -> list[list[object]]:
        return [
            [
                thinned(cell, MOST_CHART_POINTS) if isinstance(cell, tuple) else text
                for cell, text in zip(row, texts, strict=True)
            ]
            for row, texts in zip(table.rows, table.text_rows(), strict=True)
        ]

    days = sorted({f"{chapter.at:%Y-%m-%d}" for chapter in ledger.history})
    return Document(
        "ledger",
        paper,
        title=ledger_title(ledger),
        days=" – ".join(dict.fromkeys(days[:1] + days[-1:])),
        tables=[{**asdict(table), "rows": cells(table)} for table in ledger_tables(ledger)],
    )


def _titles(table: Listing) -> list[str]:
    return [column.title for column in table.columns]


def _is_numeric(table: Listing) -> list[bool]:
    return [column.is_numeric for column in table.columns]
