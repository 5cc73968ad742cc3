"""Makes the README's picture from the real screen: python -m tools.screen_picture"""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte
import typst

from tools.terminal import PROGRAM, Terminal

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "screen.png"
EVENING = (
    "add Anna 40; add Boris, Cyril, Dasha, Egor 150; stat Anna strength 6",
    'deal; Boris: put "pistol"; bet 20; call; fold; call; allin; raise 60',
    "call",
)
TYPED = "test Anna: K94h +2*strength vs Q7s +20 need 2"
TEMPLATE = """
#let rows = json(bytes(sys.inputs.rows))
#let (w, h) = (6pt, 11.6pt)
#set page(width: rows.at(0).len() * w + 8pt, height: rows.len() * h + 8pt, margin: 4pt, fill: rgb("14161a"))
#set text(font: "DejaVu Sans Mono", size: 10pt, top-edge: "ascender")
#for (y, row) in rows.enumerate() {
  for (x, (letter, ink, paper, bold)) in row.enumerate() {
    let shown = text(fill: rgb(ink), weight: if bold { "bold" } else { "regular" }, letter)
    place(dx: x * w, dy: y * h, box(width: w + 0.3pt, height: h + 0.3pt, fill: rgb(paper), inset: (top: 1pt), shown))
  }
}
"""


def _cell(cell: pyte.screens.Char) -> tuple[str, str, str, bool]:
    ink, paper = cell.fg.replace("default", "d2ccc0"), cell.bg.replace("default", "14161a")
    return (cell.data, paper, ink, cell.bold) if cell.reverse else (cell.data, ink, paper, cell.bold)


def picture_of(screen: pyte.Screen) -> bytes:
    rows = [[_cell(screen.buffer[y][x]) for x in range(screen.columns)] for y in range(screen.lines)]
    inputs = {"rows": json.dumps(rows)}
    picture = typst.compile(TEMPLATE.encode(), format="png", ppi=144, sys_inputs=inputs, ignore_system_fonts=True)
    assert isinstance(picture, bytes)
    return picture


def main() -> None:
    with TemporaryDirectory() as folder:
        variables = {"GM_TOOL_SAVES": folder, "XDG_CONFIG_HOME": folder}
        with closing(Terminal([PROGRAM, "open", "friday", "--lang", "en"], variables)) as terminal:
            terminal.wait_for("F1")
            terminal.send("\r".join([*EVENING, TYPED]))
            terminal.wait_for("Szach")
            terminal.settle(0.5)
            PICTURE.write_bytes(picture_of(terminal.screen))


if __name__ == "__main__":
    main()
