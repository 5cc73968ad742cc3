"""How soon, and in how much memory, input past the limits is refused: `python -m benchmarks.oversized`."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.process import Cost, best_of, gm_tool
from gm_tool.core.language.limits import IMPORT_BYTES, PRESET_BYTES


class Oversized(NamedTuple):
    file: str
    text: Callable[[], str | bytes]
    limit: str
    """What the refusal must name."""


def _filled(start: str, piece: str, end: str = "", size: int = IMPORT_BYTES) -> Callable[[], str]:
    return lambda: start + piece * ((size - len(start) - len(end)) // len(piece.encode())) + end


def _people(count: int, cells: str = "") -> str:
    return "".join(f"P{number}{cells}\n" for number in range(count))


def _alias_bomb() -> str:
    levels = (f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]\n" for level in range(1, 12))
    return "game: poker\na0: &a0 [x]\n" + "".join(levels)


def _long_aliases() -> str:
    return f"game: poker\nnotes: &a {'0' * 200_000}\nblinds: [{'*a, ' * 9000}]"


def _wide_cast() -> str:
    return "name" + "".join(f",s{number}" for number in range(650)) + "\n" + _people(5000, ",12" * 650)


def _zipped(parts: dict[str, str]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def _xlsx(rows: Callable[[], str]) -> Callable[[], bytes]:
    link = '<Relationships><Relationship Id="a" Type="/{}" Target="{}"/></Relationships>'
    parts = {
        "_rels/.rels": link.format("officeDocument", "book.xml"),
        "_rels/book.xml.rels": link.format("worksheet", "sheet.xml"),
        "book.xml": '<workbook><sheet name="Cast" r:id="a"/></workbook>',
    }
    header = '<row><c t="str"><v>name</v></c></row>'
    return lambda: _zipped({**parts, "sheet.xml": f"<sheetData>{header}{rows()}</sheetData>"})


def _ods(rows: int = 1, columns: int = 1, sheets: int = 1) -> Callable[[], bytes]:
    header = "<table-row><table-cell><p>name</p></table-cell></table-row>"
    cell = f'<table-cell table:number-columns-repeated="{columns}"><p>Anna</p></table-cell>'
    table = f'<table>{header}<table-row table:number-rows-repeated="{rows}">{cell}</table-row></table>'
    return lambda: _zipped({"content.xml": f"<spreadsheet>{table * sheets}</spreadsheet>"})


_PERSON = '<row><c t="str"><v>Anna</v></c>{}</row>'
SHAPES = {
    "preset: too large": Oversized("p.yaml", _filled("", "# pad\n", size=40 * PRESET_BYTES), "256 KB"),
    "preset: alias bomb": Oversized("p.yaml", _alias_bomb, "10000 values"),
    "preset: long text aliased": Oversized("p.yaml", _long_aliases, "256 KB"),
    "preset: nested lists": Oversized("p.yaml", _filled("a: ", "[", size=PRESET_BYTES), "20 levels"),
    "preset: nested maps": Oversized("p.yaml", _filled("a: ", "{a: ", size=PRESET_BYTES), "20 levels"),
    "preset: nested dashes": Oversized("p.yaml", _filled("", "- ", size=PRESET_BYTES), "20 levels"),
    "preset: many values": Oversized("p.yaml", _filled("a: [", "1,", "]", PRESET_BYTES), "10000 values"),
    "preset: many keys, a slip": Oversized("p.yaml", _filled("", "a: 1\n", "\ta: 1\n", PRESET_BYTES), "10000 values"),
    "cast: too large": Oversized("c.csv", _filled("name\n", "Anna\n", size=2 * IMPORT_BYTES), "10 MB"),
    "cast: many people": Oversized("c.csv", _filled("name\n", "Żuk\n"), "5000 people"),
    "cast: blank rows, then people": Oversized("c.csv", _filled("name;a\n", ';""\n', _people(5001)), "5000 people"),
    "cast: headers without end": Oversized("c.csv", _filled("", "name\n"), "5000 people"),
    "cast: one long cell": Oversized("c.csv", _filled("name\n", "1"), "100000 characters"),
    "cast: one long row": Oversized("c.csv", _filled("name,", "ab,"), "100000 characters"),
    "cast: many columns": Oversized("c.csv", _wide_cast, "1000000 cells"),
    "cast: a long name": Oversized("c.csv", _filled("name\n", "a", size=90_000), "60 characters"),
    "cast: a long number": Oversized("c.csv", _filled("name,chips\nAnna,", "9", size=90_000), "1000000000"),
    "xlsx: zip bomb": Oversized("c.xlsx", _xlsx(_filled("", " ", size=6 * IMPORT_BYTES)), "50 MB"),
    "xlsx: empty cells without end": Oversized("c.xlsx", _xlsx(lambda: "<c/>" * 4_000_000), "2000000 XML tags"),
    "xlsx: one long cell": Oversized("c.xlsx", _xlsx(_filled("<row><c><v>", "1")), "100000 characters"),
    "xlsx: many people": Oversized("c.xlsx", _xlsx(lambda: _PERSON.format("") * 100_000), "5000 people"),
    "xlsx: far-away cells": Oversized(
        "c.xlsx", _xlsx(lambda: _PERSON.format('<c r="ALL1"><v>1</v></c>') * 5000), "1000000 cells"
    ),
    "ods: a row repeated": Oversized("c.ods", _ods(rows=10**12), "5000 people"),
    "ods: rows and cells repeated": Oversized("c.ods", _ods(rows=10**12, columns=10**12), "1000000 cells"),
    "ods: many sheets": Oversized("c.ods", _ods(sheets=50_000), "200 sheets"),
    "script: one long line": Oversized("s.txt", _filled("note ", "Ж"), "4000 characters"),
}


def write_script(shape: Oversized, folder: Path) -> Path:
    """The script for `play` that meets the oversized input."""
    content = shape.text()
    (path := folder / shape.file).write_bytes(content.encode() if isinstance(content, str) else content)
    if command := {".yaml": "game", ".csv": "import", ".xlsx": "import", ".ods": "import"}.get(path.suffix):
        (folder / "s.txt").write_text(f'{command} "{path}"\n', encoding="utf-8")
    return folder / "s.txt"


def _refusal_cost(shape: Oversized, folder: Path) -> Cost:
    script = write_script(shape, folder)
    return best_of(lambda: gm_tool("play", folder / "a.gm", script, expected=shape.limit))


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (plain := folder / "plain.txt").write_text("# nothing\n", encoding="utf-8")
        floor = best_of(lambda: gm_tool("play", folder / "a.gm", plain))
        print(f"{'an empty script':32}{floor}")
        for title, shape in SHAPES.items():
            cost = _refusal_cost(shape, folder)
            print(f"{title:32}{cost}   {cost.against(floor)}")


if __name__ == "__main__":
    main()
