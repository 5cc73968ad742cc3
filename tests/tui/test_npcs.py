import pytest

from gm_tool.catalogue.presets import read_preset
from gm_tool.core.language.catalog import _, languages, use_language
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.report import FACE_DOWN
from gm_tool.session.first_steps import playable
from tests.tui.driver import SEATED, on_screen, screen

GAMES = [place for place, game in enumerate(playable()) if game.is_dealt and "(" not in game.title]


@pytest.mark.parametrize("place", GAMES)
@on_screen
async def test_one_person_practises_any_game_and_sees_only_their_own_cards(home, place):
    use_language(languages()[place % len(languages())])
    async with screen(session=None) as gm:
        await gm.click(_("Practise against NPCs"))
        await gm.enter(playable()[place].name)
        assert gm.session.state.table_preset.name == read_preset(playable()[place].name).name
        for _move in range(30):
            if not (hand := gm.session.state.hand):
                break
            assert hand.turn == 0
            you, *rivals = gm.app.table.view.table.seats
            assert FACE_DOWN not in you.cards
            assert all(
                seat.cards.count(FACE_DOWN) == len(hand.piles.hidden(seat.who))
                for seat in rivals
                if you.cards and not seat.folded
            )
            assert await gm.app.table.run(local("auto")) is None
        await gm.sees(f"[{local('deal')}]")
    assert not list(home.rglob("*.gm"))


@on_screen
async def test_styles_held_hands_and_advice_go_at_f4():
    async with screen(SEATED, "npc Boris generous", "deal") as gm:
        await gm.enter("Boris: holds Jh Js 9d 7s 2c", "advice")
        await gm.sees("generous", "%")
        await gm.press("f4", "up", "up")
        assert not any(secret in gm.words for secret in ("generous", "%", "J♥", "Jh"))
        for line in ("advice", "npc Cyril cheat"):
            await gm.enter(line)
            await gm.sees("the answer is not shown")
            assert not any(secret in gm.words for secret in ("cheat", "%"))
        await gm.press("pageup")
        assert not any(secret in gm.words for secret in ("generous", "cheat", "J♥"))


@on_screen
async def test_the_laptop_is_not_passed_to_an_npc():
    async with screen(SEATED, "cards virtual; npc Cyril novice", "deal") as gm:
        await gm.press("ctrl+r", " ", "enter")
        await gm.sees("Pass the laptop to: Anna")
        assert "novice" not in gm.words
