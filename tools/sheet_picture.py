"""Draw the README's picture of a rule sheet: `python -m tools.sheet_picture`."""

from pathlib import Path

from gm_tool.catalogue.presets import read_preset
from gm_tool.sheets.export import sheet_contents
from gm_tool.sheets.rule_sheet import sheet_document

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "sheet.png"
PIXELS_PER_INCH = 72


def main() -> None:
    (page,) = sheet_document(*sheet_contents(read_preset("poker"))).pictures(PIXELS_PER_INCH)
    PICTURE.write_bytes(page)
    print(f"{PICTURE}: {len(page) // 1000} KB")


if __name__ == "__main__":
    main()
