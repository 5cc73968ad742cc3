import pytest

from gm_tool.core.language.catalog import use_language
from gm_tool.session.commands.completion import complete


@pytest.fixture
def session(table):
    table.run('add Anna, "Darth Nox", Boris; stat Anna life 6; give Anna "old pistol"; deal')
    return table.session


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("win No", 'win "Darth Nox" '),
        ("win Darth N", 'win "Darth Nox" '),
        ("Nox", '"Darth Nox": '),
        ("Darth Nox ch", "Darth Nox check "),
        ("Anna li", "Anna life "),
        ("Anna owes Bo", "Anna owes Boris "),
        ("take Anna pis", 'take Anna "old pistol" '),
        ("Anna paid Boris 10", "pay Anna Boris 10 "),
    ],
)
def test_tab(session, line, completed):
    endings = complete(session, line)
    assert endings.line_with(endings.words[0]) == completed


def test_amounts_come_from_the_legal_range(table):
    table.run("add Anna, Boris 30; deal; bet 10")
    assert [word for word in complete(table.session, "raise ").words if word.isdigit()] == ["11", "15", "20"]


@pytest.mark.parametrize(
    ("language", "begun", "offered", "left_out"),
    [
        ("en", "c", "call", "cofnij"),
        ("pl", "c", "cofnij", "call"),
        ("en", "ко", "колл", "call"),
        ("ru", "c", "call", "cecha"),
    ],
)
def test_words_are_of_the_screens_language_or_the_typed_alphabet(session, language, begun, offered, left_out):
    use_language(language)
    words = complete(session, begun).words
    assert offered in words
    assert left_out not in words


def test_the_first_page_of_help_keeps_to_what_is_in_use(table):
    *listed, last = table.run("help")["say"].splitlines()
    assert [word for word in ("tables", "scene", "npc", "phones") if word in " ".join(listed)] == []
    assert "`tables`" in last
    assert "extra" in table.run("help scene")["say"]
    assert "Several tables" in table.run("table bar", "help")["say"]


def test_a_preview_that_must_stop_says_how_the_line_was_read(table):
    table.run('add Anna, "Darth Nox"; test Anna: +1 vs Darth: +2; lay 9h')
    stop = table.session.preview("Nox K5s").stop
    assert stop.startswith('`"Darth Nox": lay`')
    assert "K" not in stop


@pytest.mark.parametrize(
    ("line", "offered"),
    [("добавь Веронику", "`rename Веронику Вероника`"), ("dodaj Olę, Zosię", "`rename Olę Ola`")],
)
def test_a_new_name_that_looks_declined_is_kept_and_the_cure_offered(table, line, offered):
    assert offered in table.run(line)["aside"]
    assert table.run(offered.strip("`"))["ok"]
    assert "aside" not in table.run("add Lulu, Лариса")
