"""The ledger for a terminal, a document, a spreadsheet and a script."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import takewhile

import msgspec
from msgspec.structs import asdict, replace

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.refusal import Illegal
from gm_tool.session.ledger.ledger import Ledger
from gm_tool.session.ledger.tables import Cell, Listing, days_of, ledger_tables, ledger_title, standings_tables, thinned
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper
from gm_tool.sheets.plain_text import aligned, wrapped

LATEST_SHOWN = 5
MOST_OF_A_SCENE = 30
MOST_CHART_POINTS = 200
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def ledger_text(ledger: Ledger, width: int = 80) -> str:
    """With only the end of the history, so that the results do not scroll out of sight."""
    tables = []
    for table in ledger_tables(ledger):
        if table.id == "history" and len(table.rows) > (shown := _latest_to_show(ledger)):
            note = _("These are the latest of {count}. For all of them, add `-o ledger.md`.", count=len(table.rows))
            table = replace(table, rows=table.rows[-shown:], note=note)
        tables.append(table)
    return _text(ledger_title(ledger), tables, width)


def _text(title: str, tables: Iterable[Listing], width: int) -> str:
    blocks = ["\n".join(wrapped(title, width))]
    for table in tables:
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
    blocks = list(_markdown_blocks(ledger_title(ledger), ledger_tables(ledger)))
    for chapter in [] if ledger.person else ledger.history:
        blocks.append(f"### {markdown.escape(chapter.title)}")
        blocks.append("\n".join(f"- {at:%H:%M} {markdown.escape(said)}" for at, said in chapter.lines))
    return markdown.document(blocks)


def _markdown_blocks(title: str, tables: Iterable[Listing]) -> Iterator[str]:
    yield f"# {markdown.escape(title)}"
    for table in tables:
        yield f"## {table.title}"
        if table.rows:
            yield markdown.table(_titles(table), table.text_rows(), _is_numeric(table))
        yield markdown.escape(table.note)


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
    return _document(ledger_title(ledger), ledger_tables(ledger), days_of(ledger.history), paper)


def _document(title: str, tables: Iterable[Listing], days: str, paper: Paper) -> Document:
    def cells(table: Listing) -> list[list[object]]:
        return [
            [
                thinned(cell, MOST_CHART_POINTS) if isinstance(cell, tuple) else text
                for cell, text in zip(row, texts, strict=True)
            ]
            for row, texts in zip(table.rows, table.text_rows(), strict=True)
        ]

    parts = [{**asdict(table), "rows": cells(table)} for table in tables]
    return Document("ledger", paper, title=title, days=days, tables=parts)


def _standings(ledger: Ledger) -> tuple[str, list[Listing]]:
    if not ledger.matches:
        raise Illegal(_("No match has been finished yet, so there are no standings. Start one with `match`."))
    return _("Tournament: {session}", session=ledger.session), standings_tables(ledger)


def standings_text(ledger: Ledger, width: int = 80) -> str:
    return _text(*_standings(ledger), width)


def standings_markdown(ledger: Ledger) -> str:
    return markdown.document(_markdown_blocks(*_standings(ledger)))


def standings_document(ledger: Ledger, paper: Paper = "a4") -> Document:
    return _document(*_standings(ledger), days_of(ledger.history), paper)


def _titles(table: Listing) -> list[str]:
    return [column.title for column in table.columns]


def _is_numeric(table: Listing) -> list[bool]:
    return [column.is_numeric for column in table.columns]
