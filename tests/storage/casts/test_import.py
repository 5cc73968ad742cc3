"""What `import` takes beside names and numbers: things, tables, details, turned tables and earlier sessions."""

from pathlib import Path

import pytest

from gm_tool.core.language.refusal import Ambiguous
from tests.storage.casts.test_cast import people, put
from tests.support import Table

LARP = (
    "Имя;Фракция;Вещи;Стол;Телефон;Где живёт;Сила\n"
    'Лана;ситхи;"меч (старый, красный), голокрон; 1,5 м троса\nплащ";Кантина;+7 900 000-00-01;lana@example.org;6\n'
    "Терон;джедаи;-;кантина;+7 900 000-00-02;;4\n"
    "Пирс;#N/A;шлем;1;;;5\n"
    "Гольт;;;;;;3\n"
)


def players(table):
    return {each["name"]: each for each in table.state()["players"]}


def test_a_plain_import_offers_the_rest_and_the_offer_works(table):
    reply = table.run(put(LARP))
    assert players(table)["Лана"]["items"] == []
    assert "To read Фракция, Вещи, Стол too" in reply["say"]
    reply = table.run(*reply["offers"])
    lana, theron, pierce, golt = players(table).values()
    assert lana["items"] == ["меч (старый, красный)", "голокрон", "1,5 м троса", "плащ"]
    assert (lana["details"], lana["stats"], pierce["details"], theron["items"]) == (
        {"Фракция": "ситхи"},
        {"Сила": 6},
        {},
        [],
    )
    assert [each["table"] for each in (lana, theron, pierce, golt)] == ["Кантина", "Кантина", "1", None]
    assert "Read only if named after `with`: Телефон, Где живёт." in reply["say"]
    assert table.session.state.table.name == "1"


def test_a_second_import_doubles_nothing_and_one_undo_takes_it_all_back(table):
    empty = table.session.state
    table.run(f"{put(LARP)} with all")
    once = table.session.state
    table.run("import cast.csv with all")
    table.restart()
    assert table.session.state == once
    table.run("undo", "undo")
    assert table.session.state == empty


@pytest.mark.parametrize(
    "typed", ["with Телефон, вещи", "with тел and items", "с Телефоном и вещами", "with Вещи, Сила, Телефон"]
)
def test_only_the_named_columns_are_read(table, typed):
    table.run(f"{put(LARP)} {typed}")
    pierce, lana = players(table)["Пирс"], players(table)["Лана"]
    assert (pierce["items"], pierce["table"], lana["details"]) == (["шлем"], None, {"Телефон": "+7 900 000-00-01"})


def test_a_column_that_is_not_there_is_refused(table):
    line = put("name,Faction,Old note,Old story\nAnna,red,a,b")
    assert "Faction" in str(table.refused(f"{line} with Fraction"))
    assert isinstance(table.refused(f"{line} with Old"), Ambiguous)
    assert "Missing" in str(table.refused(f"{line} with"))


def test_a_files_name_may_hold_the_words_of_the_command(table):
    Path("cast with friends.csv").write_text("name,Faction\nAnna,red")
    table.run(*table.run("import cast with friends.csv")["offers"])
    assert players(table)["Anna"]["details"] == {"Faction": "red"}


def test_a_long_detail_is_kept_whole_and_in_one_line(table):
    story = "Once upon a time. " * 100
    table.run(put(f'name,Story\nAnna,"{story}\nThe end."') + " with all")
    assert players(table)["Anna"]["details"] == {"Story": f"{story}The end."}


def test_people_move_to_their_table_but_not_out_of_a_hand(table):
    table.run("add Anna, Boris, Clara", "deal")
    line = put("name,table\nClara,bar\nAnna,bar") + " with table"
    assert "row 2: Clara is still in a hand" in str(table.refused(line))
    table.run("misdeal", line)
    seats = [
        [table.session.state.people[who].name for who in each.seats] for each in table.session.state.tables.values()
    ]
    assert seats == [["Boris"], ["Clara", "Anna"]]
    assert list(players(table)) == ["Clara", "Boris", "Anna"]


def test_changed_values_are_listed_old_and_new(table):
    table.run("add Anna, Boris", "stat Anna life 4", "detail Anna Faction red", 'give Anna "rope"')
    said = table.run(put("name,chips,Life,Items,faction\nAnna,70,6,lamp,blue\nBoris,100") + " with all")["say"]
    assert "Anna: chips 100 → 70; life 4 → 6; things rope → rope, lamp; Faction red → blue." in said
    assert "Boris:" not in said


SIDEWAYS = {
    "plain": "Name,Anna,Boris\nStrength,6,4\nAgility,3,8",
    "an empty corner": ";Anna;Boris\nStrength;6;4\nAgility;3;8",
    "a title and a corner": "Our party\n\nStat\tAnna\tBoris\nStrength\t6\t4\n\nAgility\t3\t8",
    "text and sums": "Name,Anna,Boris,Total\nStrength,6,4,10\nRace,elf,orc\nAgility,3,8,11",
}


@pytest.mark.parametrize("text", SIDEWAYS.values(), ids=SIDEWAYS)
def test_characters_in_columns(table, text):
    table.run(f"{put(text)} sideways")
    assert people(table) == [
        ("Anna", 100, {"Strength": 6, "Agility": 3}),
        ("Boris", 100, {"Strength": 4, "Agility": 8}),
    ]


def test_stats_among_the_people_bring_the_offer_to_turn_the_table(table):
    assert table.run(put(SIDEWAYS["plain"]))["offers"] == ["import cast.csv sideways"]
    for refused in (SIDEWAYS["a title and a corner"], SIDEWAYS["plain"] + "\nRace,elf,orc"):
        assert table.refused(put(refused)).readings == ("import cast.csv sideways",)
    assert "offers" not in table.run(put("name\nLuck\nWill\nAnna\nBoris"))


def test_a_mistake_in_a_turned_table_is_placed_as_the_file_has_it(table):
    assert "row 3 (Chips), column 2" in str(table.refused(put("Name,Anna,Boris\n\nChips,many,5") + " sideways"))
    assert "column 3: anna is in column 2 too" in str(table.refused(put("Name,Anna,anna\nLife,1,2") + " sideways"))


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#Н/Д", "#ЗНАЧ!", "#N/D!", "#ADR!", "Err:502"])
def test_a_spreadsheets_error_is_nobody(table, error):
    assert "no name: 3." in table.run(put(f"Name,Chips\nAnna,50\n{error},20\n#1 Fan,5"))["say"]
    assert table.chips == {"Anna": 50, "#1 Fan": 5}


@pytest.fixture
def last_week():
    earlier = Table("last-week")
    earlier.run("add Anna, Boris", "stat Anna life 8", "adjust Anna life -5", 'give Anna "rope" worth 7')
    earlier.run(
        "detail Anna faction red", "extra Orc life 3", "lend Anna Boris 10", "owe Boris Anna 2", "owe Orc Anna 1"
    )
    earlier.run("deal", 'Anna: put "rope"')
    earlier.session.close()


def test_an_earlier_session_gives_its_people_as_they_stood(table, last_week):
    table.run("add Clara, boris")
    said = table.run("import last-week.gm")["say"]
    anna = players(table)["Anna"]
    assert table.chips == {"Clara": 100, "boris": 110, "Anna": 90}
    assert (anna["items"], anna["worth"], anna["details"], anna["stats"]) == (
        ["rope"],
        {"rope": 7},
        {"faction": "red"},
        {"life": 3},
    )
    assert [(each["from"], each["to"], each["wishes"], each["chips"]) for each in table.state()["debts"]] == [
        ("boris", "Anna", 2, 10)
    ]
    assert "boris: chips 100 → 110." in said
    assert "Extras left behind: Orc." in said
    once = table.session.state
    table.run("import last-week.gm")
    assert table.session.state == once
    assert table.session.state.people[2].full_stats == {"life": 8}


def test_what_is_no_earlier_session_is_refused(table, last_week):
    assert "last-week" in str(table.refused("import last-weak.gm"))
    assert "nobody to import" in str(table.refused("import evening.gm"))
    Path("notes.gm").write_text("notes")
    assert "not a gm-tool save" in str(table.refused("import notes.gm"))
