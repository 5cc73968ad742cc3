"""A phone's camera, pointed at a terminal or a printed page."""

import zxingcpp
from PIL import Image, ImageDraw

CELL = (8, 16)
_INKED = {"█": (0, 1), "#": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def scan(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def scan_cells(rows):
    """Each cell is its sign, its colour and its ground's. Gives the one code that is there."""
    width, height = CELL
    picture = Image.new("RGB", (max(map(len, rows)) * width, len(rows) * height))
    pen = ImageDraw.Draw(picture)
    for y, row in enumerate(rows):
        for x, (sign, ink, ground) in enumerate(row):
            for colour, (top, bottom) in ((ground, (0, 1)), (ink, _INKED.get(sign, (0, 0)))):
                if bottom:
                    corners = x * width, (y + top) * height, (x + 1) * width - 1, (y + bottom) * height - 1
                    pen.rectangle(corners, colour)
    (link,) = scan(picture)
    return link


def scan_terminal(screen):
    def colour(name, usual):
        return usual if name == "default" else f"#{name}"

    cells = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    return scan_cells(
        [[(each.data, colour(each.fg, "white"), colour(each.bg, "black")) for each in row] for row in cells]
    )
