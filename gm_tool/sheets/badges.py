"""Badges to cut out, each with a name and the code that a phone joins by."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from gm_tool.core.language.catalog import _, _p
from gm_tool.core.language.refusal import FileProblem
from gm_tool.sheets.pdf import Document, Paper
from gm_tool.storage.files import write_whole


class Badge(Struct, frozen=True):
    name: str
    advice: str
    code: Sequence[str]
    """Rows of `1` for dark and `0` for light."""


def _picture(code: Sequence[str]) -> str:
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(code) for x, bit in enumerate(row) if bit == "1")
    size = len(code)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}"><path d="{squares}"/></svg>'


def badges_document(badges: Sequence[Badge], paper: Paper = "a4") -> Document:
    listed = [{"name": badge.name, "advice": badge.advice, "picture": _picture(badge.code)} for badge in badges]
    return Document("badges", paper, title=_p("key", "Badges"), badges=listed)


def write_badges(badges: Sequence[Badge], path: Path, paper: Paper = "a4") -> list[str]:
    """Gives warnings for the user."""
    if path.suffix.lower() != ".pdf":
        raise FileProblem(_("Cannot write {file}.", file=path), _("End its name with {endings}.", endings="`.pdf`"))
    document = badges_document(badges, paper)
    write_whole(path, document.pdf())
    return document.warnings()
