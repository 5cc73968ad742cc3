"""Running Typst on a template. Text goes in as JSON, so none of it is ever read as markup."""

import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from gm_tool.core.language.catalog import _, current_language
from gm_tool.core.language.refusal import FileProblem
from gm_tool.core.language.text import printable

if TYPE_CHECKING:
    import typst

TEMPLATES = Path(__file__).parent / "templates"
PAPERS = {"a4": "a4", "letter": "us-letter"}
MOST_MISSING_LISTED = 12
Paper = Literal["a4", "letter"]


class Document:
    def __init__(self, template: str, paper: Paper, **data: Any) -> None:
        self._template = template
        language = current_language().partition("_")[0]
        self._data = _printable(msgspec.to_builtins({**data, "paper": PAPERS[paper], "language": language}))

    def pdf(self) -> bytes:
        pdf = _compiler(self._template, self._data).compile(format="pdf")
        assert isinstance(pdf, bytes)
        return pdf

    def pictures(self, pixels_per_inch: float) -> list[bytes]:
        """A PNG of each page."""
        pages = _compiler(self._template, self._data).compile(format="png", ppi=pixels_per_inch)
        assert pages is not None
        return [pages] if isinstance(pages, bytes) else pages

    def warnings(self) -> list[str]:
        rare = sorted(sign for sign in set("".join(_texts(self._data))) if not (sign.isascii() or sign.isspace()))
        missing = json.loads(_compiler("coverage", {"signs": rare}).query("<missing>", field="value", one=True))
        if not missing:
            return []
        listed = ", ".join(map(_identified, missing[:MOST_MISSING_LISTED]))
        if len(missing) > MOST_MISSING_LISTED:
            listed += "…"
        return [
            _(
                "No font has these characters, so the PDF shows boxes for them: {characters}. "
                "Change them, or write a `.md` file instead.",
                characters=listed,
            )
        ]


def _compiler(template: str, data: Any) -> "typst.Compiler":
    try:
        import typst  # Only a PDF needs it, and some computers have none.
    except ImportError as error:
        raise FileProblem(
            _("A PDF needs the library Typst, which is missing or does not run on this computer."),
            _("Install it with `pip install typst`, or make the PDF elsewhere. Sheets and ledgers can be `.md` files."),
        ) from error

    return typst.Compiler(
        str(TEMPLATES / f"{template}.typ"),
        root=str(TEMPLATES),
        font_paths=typst.Fonts(include_system_fonts=False),
        sys_inputs={"data": json.dumps(data)},
    )


def _identified(sign: str) -> str:
    code = f"U+{ord(sign):04X}"
    return f"{sign} ({code})" if sign.isprintable() else code


def _printable(data: Any) -> Any:
    if isinstance(data, str):
        return printable(unicodedata.normalize("NFC", data).replace("\r\n", "\n")).expandtabs(4)
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return list(map(_printable, data)) if isinstance(data, list | tuple) else data


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)
