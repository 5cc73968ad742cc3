"""A game's guide as a page, as Markdown and as plain text, with its tables of chances if they are wanted."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from gm_tool.core.language.catalog import _
from gm_tool.core.model.guide import Entry, Guide, entry_text, guide_text, text_legend
from gm_tool.core.model.report import Grid, Report, Row, percent
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper
from gm_tool.sheets.plain_text import aligned


def sheet_document(guide: Guide, odds: Report | None = None, paper: Paper = "a4") -> Document:
    def marked(entry: Entry) -> dict[str, Any]:
        return {**asdict(entry), "mark": guide.mark_of(entry)}

    return Document(
        "sheet",
        paper,
        title=guide.title,
        aim=guide.aim,
        facts=list(map(marked, guide.facts)),
        sections=[{**asdict(each), "entries": list(map(marked, each.entries))} for each in guide.sections],
        notes={"title": _("House notes"), "text": guide.notes.strip("\n").rstrip()},
        legend=guide.legend(),
        # Translators: stands between two sides' cards. Keep it to a few letters.
        versus=_("vs"),
        odds=odds
        and {
            "title": odds.headline,
            "lines": list(map(_row_text, odds.rows)),
            "notes": odds.notes,
            "grids": [{**asdict(grid), "cells": _cells(grid)} for grid in odds.grids],
        },
    )


def sheet_text(guide: Guide, odds: Report | None = None) -> str:
    blocks = [guide_text(guide, with_keys=False)]
    if odds:
        blocks.append("\n".join([odds.headline.upper(), *map(_row_text, odds.rows)]))
        for grid in odds.grids:
            blocks.append("\n".join([grid.title, *aligned(_titles(grid), _cells(grid), _is_numeric(grid))]))
        blocks += odds.notes
    return "\n\n".join(blocks) + "\n"


def sheet_markdown(guide: Guide, odds: Report | None = None) -> str:
    return markdown.document([*_guide_blocks(guide), *(_odds_blocks(odds) if odds else [])])


def _guide_blocks(guide: Guide) -> Iterator[str]:
    def line(entry: Entry) -> str:
        rest = markdown.escape(entry_text(guide, entry).removeprefix(entry.term))
        if not entry.term:
            return f"**{rest}**" if entry.strong else rest
        return f"**{markdown.escape(entry.term)}**{'' if entry.text else ' '}{rest}".rstrip()

    yield f"# {markdown.escape(guide.title)}"
    yield markdown.escape(guide.aim)
    yield " · ".join(map(line, guide.facts))
    for section in guide.sections:
        yield f"## {markdown.escape(section.title)}"
        yield "\n".join(f"{section.bullet(place)} {line(entry)}" for place, entry in enumerate(section.entries))
    if guide.notes.strip():
        yield f"## {_('House notes')}"
        yield markdown.paragraphs(guide.notes)
    if legend := text_legend(guide):
        yield "---"
        yield markdown.paragraphs("\n".join(legend))


def _odds_blocks(odds: Report) -> Iterator[str]:
    yield f"## {markdown.escape(odds.headline)}"
    yield "\n".join(f"- {markdown.escape(_row_text(row))}" for row in odds.rows)
    for grid in odds.grids:
        yield f"### {markdown.escape(grid.title)}"
        yield markdown.table(_titles(grid), _cells(grid), _is_numeric(grid))
    yield from map(markdown.escape, odds.notes)


def _row_text(row: Row) -> str:
    share = "" if row.share is None else percent(row.share)
    return " ".join(filter(None, [row.label, *(card.label for card in row.cards), share, row.text]))


def _titles(grid: Grid) -> list[str]:
    return [grid.corner, *grid.columns]


def _cells(grid: Grid) -> list[list[str]]:
    return [[label, *map(_whole_percent, shares)] for label, shares in grid.rows]


def _whole_percent(share: float) -> str:
    """Never rounded to certain or impossible."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _is_numeric(grid: Grid) -> list[bool]:
    return [False] + [True] * len(grid.columns)
