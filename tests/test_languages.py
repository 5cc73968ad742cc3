import re
from collections import defaultdict
from contextlib import closing
from string import Formatter

import pytest

from gm_tool.core.language import catalog as wording
from gm_tool.core.language.catalog import CATALOGS, ENGLISH, _, languages, use_language
from gm_tool.core.language.refusal import Refusal, Unreadable
from gm_tool.core.language.text import fold
from gm_tool.core.language.vocabulary import CONTEXT, WORD_CATALOGS, local, spellings
from gm_tool.session.session import Session
from gm_tool.storage.preferences import Preferences, load_preferences
from gm_tool.tui.app import GmApp
from gm_tool.tui.commands import screen_commands
from tests.support import gm_tool, json_lines
from tests.tui.driver import on_screen, screen
from tests.tui.test_table import TEN_PLAYERS
from tools import catalogs
from tools.commands_page import every_command

translated = pytest.mark.parametrize("language", [each for each in languages() if each != ENGLISH])
CURE = "run: python -m tools.catalogs"


@pytest.fixture(scope="module")
def template():
    return catalogs.source_messages()


def messages(language):
    return [message for message in catalogs.read_catalog(CATALOGS / f"{language}.po") if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None}


def test_the_three_languages_ship():
    assert {"en", "ru", "pl"} <= set(languages())


@translated
def test_no_translation_is_missing_or_stale(language, template):
    have = {(each.context, each.id) for each in messages(language)}
    assert have == {(each.context, each.id) for each in template if each.id}, CURE
    assert [each.id for each in messages(language) if each.fuzzy or not all(forms(each.string))] == []


@translated
def test_the_compiled_catalog_matches_its_source(language):
    compiled = wording.catalog(language)
    for each in messages(language):
        if each.pluralizable:
            assert {compiled.ngettext(*each.id, count) for count in range(200)} == set(each.string), CURE
        else:
            found = compiled.pgettext(each.context, each.id) if each.context else compiled.gettext(each.id)
            assert found == each.string, CURE
        if each.context == CONTEXT:
            assert wording.catalog(language, WORD_CATALOGS).pgettext(CONTEXT, each.id) == each.string, CURE


@translated
def test_placeholders_are_kept(language):
    for each in messages(language):
        wanted = placeholders(forms(each.id)[-1])
        for text in forms(each.string):
            assert placeholders(text) == wanted, each.id
            assert text.count("`") % 2 == 0, each.id


def test_no_two_commands_share_a_form():
    owners = defaultdict(set)
    for command in every_command():
        for form in (*spellings(command.name), command.short):
            owners[fold(form)].add(command.name)
    assert {form: names for form, names in owners.items() if form and len(names) > 1} == {}


def test_no_two_words_of_a_command_share_a_form():
    for command in every_command():
        spelled = [form for word in set(command.keywords) for form in set(map(fold, spellings(word)))]
        assert len(spelled) == len(set(spelled)), command.name


def test_every_word_can_be_typed_on_a_russian_layout():
    words = [each.id for each in messages("ru") if each.context == CONTEXT]
    use_language("ru")
    assert [word for word in words if not re.fullmatch("[а-яё-]+", local(word))] == []


@pytest.mark.parametrize("language", languages())
def test_every_commands_form_and_example_use_words_that_work(language):
    use_language(language)
    with closing(Session.open("friday", True, extra_commands=screen_commands(GmApp(Preferences())))) as session:
        session.run(_("add Anna, Boris, Cyril"))
        for line in ("game poker; deal", "misdeal; game sabacc; deal"):
            session.run(line)
            for command in session.commands():
                assert local(command.name) in _(command.form).split()[:6], command.name
                assert session.commands_in(_(command.example)) == [command.name]
                try:
                    session.preview(_(command.example))
                except Refusal as refusal:
                    is_readable = not isinstance(refusal, Unreadable) or command.name in ("show", "rig", "holds")
                    assert is_readable, (command.name, str(refusal))  # noqa: PT017


@pytest.mark.parametrize(
    ("language", "cards", "said"),
    [
        ("pl", ["5h", "9h", "K98h"], ["1 sukces", "2 sukcesy", "5 sukcesów"]),
        ("ru", ["5h", "9h", "K98h"], ["1 успех", "2 успеха", "5 успехов"]),
    ],
)
def test_plural_forms(table, language, cards, said):
    use_language(language)
    for hand, expected in zip(cards, said, strict=True):
        assert re.search(rf"{expected}\b", table.run(f"test {hand} vs none need {expected[0]}")["say"])


@pytest.mark.parametrize(("language", "cards"), [("ru", "Т♥ К♥ Д♥ В♥"), ("pl", "A♥ K♥ D♥ W♥")])
def test_cards_have_local_letters_but_json_does_not(table, language, cards):
    use_language(language)
    reply = table.run("test AKQJh vs none")
    assert cards in reply["say"]
    assert reply["result"]["active"]["cards"] == ["Ah", "Kh", "Qh", "Jh"]


def test_a_whole_evening_needs_no_latin_letter(table):
    evening = (
        "добавить Анна, Борис, Кирилл; раздать; чек; бет 10; рейз 20; колл; пас",
        "Анна: вскрыть ВВ753; Борис: вскрыть ВВ972",
        "игра сабакк; раздать; бросок +5 круг; бет желание «спеть»; колл все; победа Анна",
        "тест К94ч +12 против Д7п +20 нужно 2",
        "игра покер; правило анте 0; раздать; ва-банк",
        "отмена",
    )
    assert not re.search("[a-z]", "".join(evening), re.IGNORECASE)
    table.run(*evening)
    assert table.chips == {"Анна": 75, "Борис": 140, "Кирилл": 85}


@pytest.mark.parametrize(
    ("language", "lines", "said"),
    [
        ("pl", ["test +3 vs +3", "Pan Losu: wyłóż 2 pik", "wyłóż as kier"], "A♥"),
        ("pl", ["dodaj Anna, Borys; rozdaj", "va banque"], "Borys"),
        ("en", ["add Anna, Boris; deal", "Anna: all in"], "Anna is all-in"),
        ("pl", ["ustaw presja.kolor czerwone-czarne"], "kolor to teraz czerwone-czarne"),
        ("ru", ["правило название any"], "название теперь any"),
        ("ru", ["помощь сабакк"], "Корусантский сдвиг"),
        ("ru", ["помощь правило"], "`ставки фишки`"),
        ("ru", ["игра покер-36"], "(покер-36)"),
        ("pl", ["szanse poker Jc Js 9d 7s 2c"], "49,4%"),
    ],
)
def test_words_are_read_and_said_as_the_table_says_them(table, language, lines, said):
    use_language(language)
    assert said in table.run(*lines)["say"]


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("игра сабок", "сабакк"),
        ("правило ставки деньги", "фишки или желания"),
        ("правило блаинд 5", "блайнды"),
        ("правило джокеры 0", "`правило тест.джокеры`"),
        ("бросок", "`игра сабакк`"),
    ],
)
def test_a_refusal_offers_words_of_the_users_language(table, line, cure):
    use_language("ru")
    assert cure in str(table.refused(line))


@translated
@pytest.mark.parametrize(
    "arguments",
    [["play"], ["state", "a", "b"], ["test", "--foo"], ["test", "--seed"], ["test", "--seed", "x"], ["completion"]],
)
def test_a_wrong_call_is_explained_in_the_users_language(language, arguments):
    english, other = (gm_tool(arguments[0], "--lang", each, *arguments[1:]) for each in (ENGLISH, language))
    assert other.returncode == 2
    assert not set(english.stderr.splitlines()) & set(other.stderr.splitlines())


def test_set_on_the_command_line_takes_local_words():
    done = gm_tool("test", "--set", "kolor=czerwone-czarne", "9h 8d +10 vs none", "--json")
    assert json_lines(done)[0]["results"][0]["active"]["bonus"] == 10


@translated
@on_screen
async def test_the_language_is_changed_on_screen_with_the_whole_log(language):
    async with screen("add Anna, Boris", "deal; bet 10") as gm:
        await gm.enter(f"language {language}")
        await gm.sees(_("{name} bets {amount}.", name="Boris", amount=10), _("Log"), _("Players"))
        assert "bets" not in gm.text
    assert load_preferences().language == language


@translated
@on_screen
async def test_the_screens_fit_80_by_24_with_every_figure(language):
    use_language(language)
    async with screen(*TEN_PLAYERS, "bet 12345") as gm:
        await gm.sees("87150", "12345", "14620", "12346–99495", "#1-10", "#6-10", "^Q")
        await gm.enter("test K94h +12 vs Q7s +20 need 2")
        await gm.sees("= 29", "= 27")
        await gm.looks_like(f"table-{language}")
        await gm.press("f2", *"K94h", "tab", *"Q7s")
        await gm.sees("= 29", "= 27")
        await gm.looks_like(f"form-{language}")
        await gm.press("escape", "f5")
        await gm.sees("100000")
        await gm.looks_like(f"ledger-{language}")
