"""Code pages: guessed and told, or named."""

import io
from pathlib import Path

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.storage.encodings import decode, find_encoding
from gm_tool.storage.files import read_lines
from tests.support import gm_tool

NAMES = {
    "cp1251 mac-cyrillic cp866 koi8-r": "Анна Борис Татьяна Фёдор Ольга Сергей Пётр Хан Чубакка Ульяна Эльза Юрий "
    "Наталья Дарт Вера Глеб Зоя Игорь Ксения Лея Мако Рей Шура Цезарь Яков Евгений Жанна",
    "cp1251 mac-cyrillic": "Олексій Марія Їжак Євген Ґандзя Ігор Віктор Андрій Софія Мар’яна Наталія Сергій Ілля",
    "cp1250 mac-latin2 cp852": "Łucja Żmij Paweł Michał Małgorzata Stanisław Józef Bąk Książę Śmiały Gałąź "
    "Wiśniewski Kamiński Dąbrowska Jędrzej Bożena Błażej Woźniak Zając Wałęsa Ćma Staś Koń Zięba Kmieć Grażyna",
    "cp1250 mac-latin2": "Dvořák Jiří Černý Šárka Zdeněk Věra Růžena Kateřina Tomáš Lukáš Vlček Přemysl Řehoř Němec "
    "Kučera Matěj Ondřej Anežka Ľubomír Kovač",
    "cp1250": "Győző Szűcs Erdős Gergő Petőfi Lőrinc Enikő László Örs Szőke Ştefan Mihăiţă Petrović",
    "cp1252 mac-roman": "Muñoz Señor Peña Ibáñez Núñez José Iñigo Begoña Ramón Ángel Hélène François Zoë Irène Benoît "
    "Jérôme Geneviève Molière Anaïs Cœur Noël Thérèse Müller Jürgen Weiß João Gonçalo Søren Bjørn Åsa Niccolò",
}
CASTS = [(page, names.split()) for pages, names in NAMES.items() for page in pages.split()]


def read(text, page):
    return decode(text.encode(page), "file")


@pytest.mark.parametrize(("page", "names"), CASTS, ids=[f"{page} {names[0]}" for page, names in CASTS])
def test_a_list_is_read_rightly_and_its_code_page_is_told(page, names):
    text = "name\n" + "\n".join(names)
    reading = read(text, page)
    assert reading.text == text
    assert reading.guess.example in text
    assert reading.guess.code_page in reading.guess.remark("cast.csv")


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_remark(saved_as):
    assert read("name\nАнна\nŁucja", saved_as) == ("name\nАнна\nŁucja", None)


def test_the_letters_may_come_late_in_a_long_file():
    text = "Anna,5\n" * 50_000 + "Борис,6"
    assert read(text, "cp1251").text == text


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("cp1252", "O’Hara, Kel’thas and “Doc” – £5…"),
        ("cp1252", "¿Quién es? ¡Olé! El señor Muñoz está aquí"),
        ("cp1251", "Бар «Ржавый якорь» — стол №2, и я в нём"),
        ("cp1250", "„Żółw” – ma 5×2 żetony"),
    ],
)
def test_punctuation_is_kept(page, text):
    assert read(text, page).text == text


@pytest.mark.parametrize(
    ("page", "text"), [("gbk", "张伟 王芳"), ("shift_jis", "さくら 太郎"), ("iso8859-2", "Śmiały Bąk")]
)
def test_an_alphabet_that_is_not_expected_is_remarked_on_and_can_be_named(page, text):
    assert read(text, page).guess
    assert decode(text.encode(page), "file", find_encoding(page)) == (text, None)


@pytest.mark.parametrize("name", ["1251", "cp1251", "CP-1251", "Windows-1251", "win1251", "windows_1251"])
def test_an_encoding_by_any_of_its_names(name):
    assert find_encoding(name) == "cp1251"


@pytest.mark.parametrize("name", ["klingon", "zlib", "rot13", "unicode_escape", "idna", "a\0b"])
def test_what_is_no_encoding(name):
    with pytest.raises(Refusal, match="no encoding called"):
        find_encoding(name)


def test_the_wrong_encoding_is_named_with_the_line():
    with pytest.raises(Refusal, match="line 2: this is not utf-8"):
        decode("name\nАнна".encode("cp1251"), "file", "utf-8")


@pytest.mark.parametrize("saved_as", ["mac-roman", "utf-8", "utf-16"])
def test_a_presets_comment_names_its_encoding_until_it_is_saved_as_unicode(table, saved_as):
    Path("bar.yaml").write_bytes("# encoding: mac-roman\rextends: poker\rtitle: García\r".encode(saved_as))
    assert "García" in table.run("game bar.yaml")["say"]


def test_a_pipe_remembers_the_evidence_of_its_earlier_lines():
    class Pipe(io.BytesIO):
        def read1(self, size):
            return self.readline()

    lines = ["add Виктория, Борис", "add Ян"]
    assert list(read_lines(Pipe("\n".join(lines).encode("cp1251")), "pipe")) == lines


def test_a_script_in_a_code_page_says_so_and_the_cure_works():
    guessed = gm_tool("play", "one", stdin="add García\n".encode("mac-roman"))
    assert (guessed.returncode, guessed.stderr.count("is not in Unicode"), "`# encoding: " in guessed.stderr) == (
        0,
        1,
        True,
    )
    cured = gm_tool("play", "two", stdin="# encoding: mac-roman\nadd García\n".encode("mac-roman"))
    assert ("García" in cured.stdout, cured.stderr) == (True, "")


def test_a_preset_copied_from_a_chat_with_its_fence(table):
    Path("bar.yaml").write_text("```yaml\nextends: poker\ntitle: The Anchor\n```\n")
    assert "The Anchor" in table.run("game bar.yaml")["say"]


def test_the_option_names_a_scripts_encoding():
    done = gm_tool("play", "one", "--encoding", "mac-roman", stdin="add García\n".encode("mac-roman"))
    assert ("García" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize("name", ["????", '"???? ????"', "?ucja"])
def test_a_name_that_lost_its_letters_is_refused(table, name):
    assert "lost its letters" in str(table.refused(f"add {name}"))


def test_a_name_may_end_in_a_question_mark(table):
    table.run("add Who?")
    assert list(table.chips) == ["Who?"]
