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
    "a longer heading": "Player,Character's name (in game),Starting chips,Siła\nEwa,Łucja,1500,6\nJan,Дарт Вейн,100,-4",
    "npcs and a stack": CLEAN.replace("name,chips", "NPC,Stack"),
    "money": CLEAN.replace("name,chips", "Герой,Деньги"),
    "a form's questions": CLEAN.replace("name,chips", "What is your character called?,How many chips do you bring?"),
    "an export's keys": CLEAN.replace("name,chips", "characterName,starting_chips"),
    "an empty corner": CLEAN.removeprefix("name"),
    "first and last names": "Last name,First name,chips,Siła\n,Łucja,1500,6\nВейн,Дарт,100,-4",
    "russian first and last names": "Фамилия;Имя;chips;Siła\n-;Łucja;1500;6\nВейн;Дарт;100;-4",
    "the player's two names": "Imię;Nazwisko;Postać;chips;Siła\nEwa;Lis;Łucja;1500;6\nJan;Kot;Дарт Вейн;100;-4",
    "other names": "Team name,Character class,Name (PC),chips,Siła\nRed,thief,Łucja,1500,6\nBlue,monk,Дарт Вейн,100,-4",
    "a link before the name": "Персонаж,Персонаж,chips,Siła\nhttp://a/1,Łucja,1500,6\nhttp://a/2,Дарт Вейн,100,-4",
    "a heading twice": "name,imię,chips,Siła,sila,Chips\nŁucja,Ewa,1500,6,1,1\nДарт Вейн,Jan,100,-4,2,2",
    "a heading's word as a value": "Name (PC),Type,chips,Siła\nŁucja,Player,1500,6\nДарт Вейн,NPC,100,-4",
    "a title that mentions characters": "Our characters, Friday, the hall, upstairs\n" + CLEAN,
    "a header in two rows": "name,Numbers,\n,chips,Siła\nŁucja,1500,6\nДарт Вейн,100,-4",
    "a caption, and a row with no name": CLEAN.replace("Дарт", ",5,5\nNPCs,,\nДарт"),
    "totals at the top": CLEAN.replace("Łucja", "Total,1600,2\nŁucja"),
    "totals beside the names": "No,name,chips,Siła\n1,Łucja,1500,6\n2,Дарт Вейн,100,-4\nИтого,2,1600,2\n,Zoe,1,1",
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


@pytest.mark.parametrize("cell", ["1,500", "1.500", "1.5E+03", "#DIV/0!", "#N/A", "6 or 7", "(4)", "15 00"])
def test_a_doubtful_number_is_refused_by_row_and_column(table, cell):
    refusal = table.refused(put(f'Title\nname;story;Siła\n\nAnna;"two\nlines";6\nBoris;;{cell}\nCyril;;7'))
    assert f"cast.csv, row 5, column 3 (Siła): {cell} " in str(refusal)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no column of names"),
        ("Anna,5,1\nBoris,6,2", "no column of names"),
        ("name,chips\n,,\n", "row 1: There is nobody"),
        ("name,chips\n,5", "row 1: There is nobody"),
        ("Item,Price\nSword,5\nRope,1", "no column of names"),
        ("Anna, Boris, Cyril", "no column of names"),
        ("name,Starting chips\nAnna,lots\nBoris,few", "row 2, column 2 (Starting chips): lots is not"),
        ("name,chips\nAnna,1.5", "row 2, column 2 (chips): 1.5 is not"),
        ("name,chips\nAnna,-5", "row 2, column 2 (chips): -5 is too low"),
        ("name,chips\nAnna,1,500", "row 2, column 3: This row has more cells"),
        ("name,chips\nAnna,1\nName,story", "row 3, column 1 (name): This looks like a second header"),
        ("name\nAnna\nANNA", "row 3: ANNA is in row 2 too"),
        ("name\nAnna\nall", "row 3: all cannot be a name"),
        ('name\nAnna\n"Boris\nCyril', "row 3: A quotation mark"),
        ("name\nAn\x1b[2Jna", "row 2, column 1 (name): Remove the control character"),
        (b"PK\x03\x04 a workbook", "damaged, or is not a spreadsheet"),
        (b"\xd0\xcf\x11\xe0", "old Excel file"),
        (b"%PDF-1.7", "Save it as CSV"),
    ],
)
def test_what_is_wrong_is_named(table, text, said):
    refusal = table.refused(put(text))
    assert (refusal.code, said in str(refusal), "\x1b" in str(refusal)) == ("file", True, False), str(refusal)


def test_several_mistakes_are_given_at_once(table):
    assert str(table.refused(put("name,chips\nAnna,x\nBoris,1\nCyril,y\nDasha,-1"))).count("cast.csv, row") == 3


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


@pytest.mark.parametrize(
    "row",
    [
        "Average,800,1.5\nZoe,1,1",
        "Total chips (2 people),1600,",
        "Итого по отряду,1600,2",
        "Średnia,800,1",
        "Count,2,2",
        "Updated 3 May,,",
        "Exported,2026-05-03,by Ewa,at,noon",
        "Page 1 of 1",
        "\nAsk Ewa about any changes",
        "https://larp.example/cast",
        "* not paid yet,,",
    ],
)
def test_a_last_row_that_is_nobody(table, row):
    assert "skipped" in table.run(put(CLEAN + row))["say"]
    assert people(table) == PEOPLE


@pytest.mark.parametrize(
    "name",
    [
        "Max",
        "Count",
        "Average Joe",
        "Total Eclipse",
        "Page",
        "Tom the Elder",
        "Dr. van der Berg Jr.",
        "May",
        "Player 2",
    ],
)
@pytest.mark.parametrize("text", ["name,luck\nAnna,1\nZoe,1\n\n{},", "Anna\nZoe\n{}"])
def test_a_last_row_that_is_somebody(table, text, name):
    table.run(put(text.format(name)))
    assert list(table.chips) == ["Anna", "Zoe", name]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Luck", cell) for cell in ("1.72", "0,250", "1/4", "½", "50%", "2026-01-02", "3 May", "12.03.90")),
        *(("Luck", cell) for cell in ("70000000001", "7E+10", "+48601234567", "0601234567", "8 (999) 123-45-67")),
        *((heading, "601234567") for heading in ("Telefon", "Mobile", "Emergency contact", "Дата рождения")),
        *((heading, "17") for heading in ("ID", "user_id", "Lp.", "Ticket no", "How much, " * 7)),
    ],
)
def test_a_column_that_is_no_stat_is_skipped_and_stays_out_of_the_save(table, heading, cell):
    said = table.run(put(f"name;{heading};Siła\nAnna;4;1\nBoris;{cell};2\nCyril;5;3"))["say"]
    assert [stats for _name, _chips, stats in people(table)] == [{"Siła": 1}, {"Siła": 2}, {"Siła": 3}]
    assert f"no stats: {heading[:20]}" in said
    assert len(cell) < 8 or cell.encode() not in table.session.path.read_bytes()


@pytest.mark.parametrize("heading", ["Contact", "Phone hacking", "Age", "Gold", "Chips owed", "Character level"])
def test_a_stat_that_sounds_like_something_else(table, heading):
    table.run(put(f"name,{heading}\nAnna,3"))
    assert people(table) == [("Anna", 100, {heading: 3})]


@pytest.mark.parametrize("top", ["", "NPCs\n", "Our cast\n", "Who is coming on Friday?\n", "Список игроков\n\n"])
def test_names_alone(table, top):
    table.run(put(f"{top}Anna\nTom, the Elder\nThe Man with No Name\nHero\n"))
    assert list(table.chips) == ["Anna", "Tom, the Elder", "The Man with No Name", "Hero"]


def test_names_and_one_number_with_no_header(table):
    assert "taken for chips" in table.run(put("Anna;5\nBoris;60"))["say"]
    assert table.chips == {"Anna": 5, "Boris": 60}


def test_a_guessed_encoding_is_told_with_the_line_that_names_another(table):
    said = table.run(put("name\nВиктория".encode("cp1251")))["say"]
    assert "read as windows-1251, which gives Виктория" in said
    assert "Unicode" not in table.run("undo", said.split("`")[3])["say"]
    assert list(table.chips) == ["Виктория".encode("cp1251").decode("mac-cyrillic")]


@pytest.mark.parametrize(
    "typed",
    ["'my files/Al'\\''s (1).csv'", "& 'my files/Al''s (1).csv'", "my\\ files/Al's\\ (1).csv encoding UTF 8"],
)
def test_a_path_as_terminals_drop_it(table, typed):
    Path("my files").mkdir()
    Path("my files/Al's (1).csv").write_text("Anna")
    table.run(f"import {typed}")
    assert list(table.chips) == ["Anna"]


@pytest.mark.parametrize("name", ["'cast.csv'", "cast encoding 1251"])
def test_a_file_with_an_odd_name_keeps_it(table, name):
    Path(name).write_text("Anna")
    table.run(f"import {name}")
    assert list(table.chips) == ["Anna"]
