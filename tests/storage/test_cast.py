"""Cast lists as spreadsheets save them."""

from pathlib import Path

import pytest

from tests.storage.forms import NAMES_IN_CODE_PAGES, UNICODE_FORMS

CLEAN = "name,chips,Siła\nŁucja,1500,6\nДарт Вейн,100,-4\n"
PEOPLE = [("Łucja", 1500, {"Siła": 6}), ("Дарт Вейн", 100, {"Siła": -4})]
LAYOUTS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a table from a chat": "```\n| name | chips | Siła |\n|---|---|---|\n| Łucja | 1500 | 6 |\n|Дарт Вейн|100|-4|\n```",
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles": "Cast; Friday, late\nPlayer\n,,\n" + CLEAN,
    "a label above": "Name,Friday\n" + CLEAN,
    "empty rows, cells and columns": ",,,,\n,name,,chips,Siła\n\n,Łucja,,1500,6\n , ,\t,,\n,Дарт Вейн,,,-4,,\n",
    "stray spaces and quotes": '" name " , "chips" ,Siła \n "Łucja" , 1 500 ,"6" \nДарт   Вейн , 100,−4',
    "a line break in a cell": 'name,chips,Siła,story\nŁucja,1500,6,"long,\n\n""sad"""\n"Дарт\nВейн",100,-4,',
    "a repeated header": CLEAN.replace("Дарт", "name,chips,Siła\nДарт"),
    "a row of sums": CLEAN + "Razem:,1600,2\n",
    "russian headings": CLEAN.replace("name,chips", "ИМЯ,Фишки"),
    "polish headings": CLEAN.replace("name,chips", "Imię,Żetony"),
    "player and character": "gracz;postać;chips;Siła\nEwa;Łucja;1500;6\nJan;Дарт Вейн;100;-4",
    "dates and telephones": "name;chips;Siła;born;tel\nŁucja;1500;6;12.03.1990;8 999 123-45-67\nДарт Вейн;n/a;-4;;",
}


def put(text):
    Path("cast.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return "import cast.csv"


def people(table):
    return [(each["name"], each["chips"], each["stats"]) for each in table.state()["players"]]


@pytest.mark.parametrize("saved", UNICODE_FORMS.values(), ids=UNICODE_FORMS)
def test_every_way_of_saving_gives_the_same_cast(table, saved):
    table.run(put(saved(CLEAN)))
    assert people(table) == PEOPLE


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_cast(table, text):
    table.run(put(text))
    assert people(table) == PEOPLE


@pytest.mark.parametrize(("code_page", "name"), NAMES_IN_CODE_PAGES)
def test_one_name_is_enough_to_tell_the_code_page(table, code_page, name):
    table.run(put(f"name;ZSA\r\n{name};14\r\n".encode(code_page)))
    assert people(table) == [(name, 100, {"ZSA": 14})]


@pytest.mark.parametrize(
    "cell",
    ["1 500", "1\xa0500", "1\u202f500", "1'500", "1500,00", "1 500.0", "1,500.00", "+01500", '="1500"', "1.500E+03"],
)
def test_a_number_in_any_plain_form(table, cell):
    table.run(put(f"name;chips\nAnna;{cell}"))
    assert table.chips == {"Anna": 1500}


@pytest.mark.parametrize("cell", ["1,500", "1.500", "1,5", "1.5E+03", "#DIV/0!", "#N/A", "6 or 7", "(4)", "15 00"])
def test_a_doubtful_number_is_refused_by_row_and_column(table, cell):
    refusal = table.refused(put(f'Title\nname;story;Siła\n\nAnna;"two\nlines";6\nBoris;;{cell}'))
    assert f"cast.csv, row 5, column 3 (Siła): {cell} " in str(refusal)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no column of names"),
        ("Anna,5\nBoris,6", "no column of names"),
        ("name,chips\n,,\n", "row 1: There is nobody"),
        ("name,chips\n,5", "row 2, column 1 (name): The name is missing"),
        ("name,chips\nAnna,-5", "row 2, column 2 (chips): -5 is too low"),
        ("name,chips\nAnna,1,500", "row 2, column 3: This row has more cells"),
        ("name,Siła,sila\nAnna,1,2", "row 1, column 3 (sila): Two columns"),
        ("name,imię\nAnna,Ania", "row 1, column 2 (imię): Two columns"),
        ("name,chips\nAnna,1\nName,story", "row 3, column 1 (name): This looks like a second header"),
        ("name\nAnna\nANNA", "row 3: ANNA is in row 2 too"),
        ("name\nAnna\nall", "row 3: all cannot be a name"),
        ('name\nAnna\n"Boris\nCyril', "row 3: A quotation mark"),
        ("name\nAn\x1b[2Jna", "row 2, column 1 (name): Remove the control character"),
        (b"PK\x03\x04 a workbook", "Save it as CSV"),
    ],
)
def test_what_is_wrong_is_named(table, text, said):
    refusal = table.refused(put(text))
    assert (refusal.code, said in str(refusal), "\x1b" in str(refusal)) == ("file", True, False), str(refusal)


def test_several_mistakes_are_given_at_once(table):
    assert str(table.refused(put("name,chips\nAnna,x\nBoris,1\n,3\nDasha,-1"))).count("cast.csv, row") == 3


@pytest.mark.parametrize(("name", "said"), [("gone.csv", "no such file"), ("saves", "folder")])
def test_a_path_that_is_no_file(table, name, said):
    assert said in str(table.refused(f"import {name}"))


def test_it_is_one_step_that_adds_updates_and_says_what_it_read(table):
    table.run("add Anna 7; stat Anna siła 1 luck 2")
    before = table.state()
    said = table.run(put("name,Sila,story\nANNA,5,thief\nBoris,3,cook\nTotal,8,"))["say"]
    assert people(table) == [("Anna", 7, {"siła": 5, "luck": 2}), ("Boris", 100, {"Sila": 3})]
    assert [each["seated"] for each in table.state()["players"]] == [True, False]
    for part in ("1 new, 1 updated", "ANNA, Boris", "Stats read: Sila", "no stats: story", "Row 4 is skipped"):
        assert part in said
    table.run("undo")
    assert table.state() == before


def test_it_cannot_change_the_chips_of_someone_in_a_hand(table):
    table.run("add Anna, Boris; deal")
    assert "row 2" in str(table.refused(put("name,chips\nAnna,500")))
