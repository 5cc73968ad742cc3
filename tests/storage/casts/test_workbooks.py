"""Cast lists in .xlsx and .ods files. Those in `workbooks` were saved by LibreOffice 7.4."""

import datetime
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.storage.casts.cast import read_cast
from tests.storage.casts.test_cast import PEOPLE, people

SAVED = sorted((Path(__file__).parent / "workbooks").iterdir())


def party():
    """A sheet of notes, a hidden sheet, and the cast, with much that is no stat."""
    book = openpyxl.Workbook()
    book.active.append(["Read this first"])
    old = book.create_sheet("Old")
    old.sheet_state = "hidden"
    old.append(["name"])
    old.append(["Nobody"])
    sheet = book.create_sheet("Cast")
    sheet.append(["Friday at the Anchor"])
    sheet.merge_cells("A1:C1")
    sheet.append([])
    sheet.append([None, "Name", "Chips", "Siła", "Arrives", "Height", "Paid", "Phone"])
    sheet.append([None, "Łucja", 1500, 6, datetime.date(2026, 5, 3), 1.725, True, 70000000001])
    sheet.append([None, "Дарт  Вейн", 100, -4.0, datetime.date(2026, 5, 4), 2, False, 70000000002])
    sheet.append([None, "Total", "=SUM(C4:C5)"])
    sheet["C4"].number_format = '#,##0.00 "chips"'
    sheet["B4"].comment = openpyxl.comments.Comment("Comes late", "GM")
    return book


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pack(parts):
    with zipfile.ZipFile("cast.xlsx", "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


@pytest.mark.parametrize("saved", [None, *SAVED], ids=lambda path: path.name if path else "openpyxl")
def test_the_first_sheet_with_names_is_read(table, saved):
    party().save("cast.xlsx")
    said = table.run(f'import "{saved or "cast.xlsx"}"')["say"]
    assert people(table) == PEOPLE
    for part in ("Sheet read: Cast.", "no stats: Arrives, Height, Paid, Phone.", "Row 6 is skipped"):
        assert part in said


def test_a_cell_in_the_far_corner_costs_nothing(table):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A1000000"], book.active["XFD1048576"] = "Anna", "Boris", "x"
    book.save("cast.xlsx")
    table.run("import cast.xlsx")
    assert list(table.chips) == ["Anna", "Boris"]


@pytest.mark.parametrize("cell", ["=1+1", "#DIV/0!", 1.5, True])
def test_a_bad_cell_is_named_with_its_sheet(table, cell):
    book = party()
    book["Cast"]["C5"] = cell
    book.save("cast.xlsx")
    assert "cast.xlsx (Cast), row 5, column 3 (Chips)" in str(table.refused("import cast.xlsx"))


@pytest.mark.parametrize(
    "parts",
    [
        {"word/document.xml": "<a/>"},
        {"content.xml": "<document><text><table/></text></document>"},
        {"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><spreadsheet><table/></spreadsheet>'},
        {"content.xml": "<spreadsheet><table/>" + "<a>" * 200 + "</a>" * 200 + "</spreadsheet>"},
    ],
)
def test_another_kind_of_archive(table, parts):
    pack(parts)
    assert "not a spreadsheet" in str(table.refused("import cast.xlsx"))


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.name)
def test_damage_gives_a_refusal_or_people_and_never_a_fault(saved):
    chance, parts, read = random.Random(1), parts_of(saved), 0
    for attempt in range(200):
        name = chance.choice([name for name, data in parts.items() if data and name.endswith((".xml", ".rels"))])
        data = bytearray(saved.read_bytes() if attempt % 2 else parts[name])
        data[chance.randrange(len(data))] = chance.choice(b'09-"<AZ\xff')
        if attempt % 2:
            Path("cast.xlsx").write_bytes(data)
        else:
            pack({**parts, name: bytes(data)})
        with suppress(Refusal):
            read += bool(read_cast(Path("cast.xlsx")).members)
    assert 0 < read < 200


def with_cell(xml):
    """A workbook with the heading `name`, and this cell below it."""
    book = openpyxl.Workbook()
    book.active.append(["name"])
    book.save("cast.xlsx")
    parts, sheet = parts_of("cast.xlsx"), "xl/worksheets/sheet1.xml"
    pack({**parts, sheet: parts[sheet].replace(b"</sheetData>", f"<row>{xml}</row></sheetData>".encode())})
    return "import cast.xlsx"


@pytest.mark.parametrize(
    ("xml", "name"),
    [
        ('<c t="inlineStr"><v>Anna</v><is><t>Anna</t></is></c>', "Anna"),
        ('<c t="inlineStr"><is><r><t>An</t></r><r><t>na</t></r><rPh><t>アンナ</t></rPh></is></c>', "Anna"),
        ('<c t="inlineStr"><is><t>_x0141_ucja _xD83D__xde00_</t></is></c>', "Łucja 😀"),
        ('<c t="str"><f>A9</f><v>R2_x005F_x0044_2</v></c>', "R2_x0044_2"),
    ],
)
def test_the_text_of_a_cell_is_read_once_and_unescaped(table, xml, name):
    table.run(with_cell(xml))
    assert list(table.chips) == [name]


def test_a_header_alone_has_nobody_below_it(table):
    assert "nobody below this header" in str(table.refused(with_cell("")))


def test_hidden_rows_are_read_and_told_and_a_merged_cell_counts_once(table):
    book = openpyxl.Workbook()
    for row in (["name", "Life"], ["Anna", 5], ["Boris"]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.active.merge_cells("B2:B3")
    book.save("cast.xlsx")
    assert "Hidden rows were read too: 3." in table.run("import cast.xlsx")["say"]
    assert people(table) == [("Anna", 100, {"Life": 5}), ("Boris", 100, {})]
