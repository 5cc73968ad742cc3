import pytest

from gm_tool.core.language.catalog import _, languages, use_language
from gm_tool.session.first_steps import playable
from tests.tui.driver import SEATED, on_screen, screen


def names(gm):
    return [person.name for person in gm.session.state.people]


@pytest.mark.parametrize("language", languages())
@on_screen
async def test_a_new_session_asks_for_the_game_and_the_people(language):
    use_language(language)
    async with screen() as gm:
        await gm.sees(_("What is being played?"), _("More games…"))
        assert playable()[3].title not in gm.words
        await gm.enter("4")
        await gm.sees(*(game.title for game in playable()))
        await gm.enter("2")
        await gm.sees(_("Who is there?"))
        await gm.enter("Мако, Голт, Łucja")
        assert (gm.session.state.table_preset.name, names(gm)) == ("sabacc", ["Мако", "Голт", "Łucja"])
        await gm.sees(_("{name} to deal.", name="Мако"))


@pytest.mark.parametrize(("answer", "preset"), [("hold", "holdem"), ("texas", "holdem"), ("game stud", "stud")])
@on_screen
async def test_a_game_is_found_by_its_name_or_title(answer, preset):
    async with screen() as gm:
        await gm.enter(answer)
        assert gm.session.state.table_preset.name == preset


@on_screen
async def test_an_answer_may_be_a_sentence_with_commas():
    async with screen() as gm:
        await gm.enter("poker, 36 cards", "Kate, Stan and Tom sit down")
        assert (gm.session.state.table_preset.name, names(gm)) == ("poker-36", ["Kate", "Stan", "Tom"])


@on_screen
async def test_a_click_chooses_and_the_choice_can_be_taken_back():
    async with screen() as gm:
        await gm.looks_like("welcome")
        await gm.click("More games")
        await gm.click("Omaha")
        await gm.click("[another game]")
        await gm.click("3 Pressure test")
        await gm.enter("Bet, Next")
        assert names(gm) == ["Bet", "Next"]
        assert "Chips" not in gm.words


@on_screen
async def test_commands_work_at_once_and_a_refused_one_seats_nobody():
    async with screen() as gm:
        await gm.enter("set ante 7", "1", "deal")
        assert (gm.bar, names(gm)) == ("deal", [])
        await gm.press("escape")
        await gm.enter(SEATED, "deal")
        await gm.sees("The ante is 7.")


@on_screen
async def test_a_refused_answer_comes_back_as_it_was_typed():
    async with screen("game poker") as gm:
        await gm.enter("Anna, Anna")
        assert (gm.bar, names(gm)) == ("Anna, Anna", [])


@on_screen
async def test_escape_skips_the_questions():
    async with screen() as gm:
        await gm.press("escape")
        await gm.sees("Nobody is seated yet.")


@on_screen
async def test_a_name_of_two_words_needs_no_quotes():
    async with screen() as gm:
        await gm.enter("1", "Doc, Wyatt, Big Ike")
        assert names(gm) == ["Doc", "Wyatt", "Big Ike"]
