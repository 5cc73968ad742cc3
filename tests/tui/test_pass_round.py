import pytest

from gm_tool.core.language.catalog import languages, use_language
from gm_tool.session.first_steps import playable
from gm_tool.tui.pass_round.page import PassRound
from tests.tui.driver import SEATED, on_screen, screen

DEALT = ("cards virtual", "add Anna, Boris", "rig As Ah Ks Kh Qs Qh Js Jh 9s 9h 2s 3s 2h", "deal")


def suits(gm):
    return set("♠♥♦♣") & set(gm.text)


def held(gm, who):
    return set(gm.session.state.hand.piles.held[who])


@on_screen
async def test_each_sees_only_their_own_cards_and_a_second_enter_shows_nothing():
    async with screen(*DEALT, "note Anna is the traitor") as gm:
        await gm.press("f6", "ctrl+r")
        await gm.sees("Pass the laptop to: Boris")
        assert not suits(gm)
        await gm.press(" ")
        assert suits(gm) == {"♠"}
        await gm.press("enter", "enter")
        await gm.sees("Pass the laptop to: Anna")
        assert not suits(gm)
        await gm.press(" ")
        assert suits(gm) == {"♥"}
        await gm.press("enter")
        await gm.sees("secrets hidden", "Boris to act.")
        assert not suits(gm)
        assert "traitor" not in gm.words


@on_screen
async def test_discards_are_ticked_and_the_new_cards_are_seen_before_the_next_player():
    async with screen(*DEALT, "check all") as gm:
        await gm.press("ctrl+r", " ", "4", "5", "1", "1")
        await gm.looks_like("pass-round")
        await gm.press("enter")
        assert held(gm, 1) == {"As", "Ks", "Qs", "2s", "3s"}
        await gm.sees("Boris", "2♠")
        await gm.press("enter")
        await gm.sees("Boris swaps 2 cards.", "Pass the laptop to: Anna")
        await gm.press(" ")
        await gm.click("[5 ]")
        await gm.press("enter", "enter")
        assert held(gm, 0) == {"Ah", "Kh", "Qh", "Jh", "2h"}
        await gm.sees("secrets hidden", "second betting round")


@on_screen
async def test_bets_made_on_the_laptop_keep_it_going_round():
    async with screen(*DEALT) as gm:
        await gm.press("ctrl+r", " ", *"999", "enter")
        await gm.sees("at most 95")
        await gm.press("backspace", "backspace", "enter", " ", *"30", "enter")
        await gm.sees("Anna raises to 30.", "Pass the laptop to: Boris")


@on_screen
async def test_sabacc_shows_the_running_total():
    async with screen("game sabacc; cards virtual; add Anna, Boris", "rig +1c -9t +4s", "deal; roll +5 circle") as gm:
        await gm.press("ctrl+r", " ", "1", "2")
        await gm.sees("Total +5, target +5.")


@on_screen
async def test_a_test_is_laid_in_secret():
    async with screen(SEATED, "cards virtual; game pressure", "test Anna: +12 vs Boris: +20") as gm:
        await gm.press("ctrl+r", " ", "1", "2", "enter")
        await gm.sees("Pass the laptop to: Boris")
        assert not suits(gm)
        await gm.press(" ", "1", "enter")
        await gm.sees("effect", "secrets hidden")


@on_screen
async def test_with_real_cards_it_says_why_there_is_nothing_to_show():
    async with screen(SEATED, "deal") as gm:
        await gm.enter("pass-round")
        await gm.sees("Nobody has cards to look at.")


@pytest.mark.parametrize(
    "place", [place for place, game in enumerate(playable()) if game.is_dealt and "(" not in game.title]
)
@on_screen
async def test_a_whole_hand_of_any_game_is_played_from_its_options(place):
    use_language(languages()[place % len(languages())])
    async with screen(f'game "{playable()[place].name}"; cards virtual; add Anna, Boris; deal') as gm:
        for _turn in range(60):
            if not isinstance(gm.app.screen, PassRound):
                await gm.press("ctrl+r")
            page = gm.app.screen
            page.action_uncover()
            choosing = page._choosing
            words = [act.option.move if act.option else "" for act in choosing.acts]
            choosing.select(next((words.index(word) for word in ("check", "call", "stand") if word in words), 0))
            for card in range(choosing.act.option.least if choosing.act.picks else 0):
                choosing.tick(card)
            page.action_confirm()
            assert not page._problem
            if gm.session.state.hand is None:
                break
        assert gm.session.state.hand is None
