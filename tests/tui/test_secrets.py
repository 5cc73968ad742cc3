from contextlib import closing

from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.preferences import Preferences
from gm_tool.session.session import Session
from gm_tool.tui.drawing.large_type import large
from gm_tool.tui.watch import WatchApp
from tests.tui.driver import driving, on_screen, screen

RIG = "rig As Ah Ks Kh Qs Qh Js Jh 9s 9h"
DEALT = ("cards virtual", "add Anna, Boris", RIG, "deal")
ANNAS_SUIT, BORISS_SUIT = "♥", "♠"


def shows_no_card(gm):
    return not set("♠♥♦♣") & set(gm.text)


def in_large_type(text):
    return " ".join(large(text, "", 80)[1].plain.split())


@on_screen
async def test_cards_are_face_down_until_asked_for():
    async with screen(*DEALT[:-1]) as gm:
        await gm.type("deal")
        assert shows_no_card(gm)
        await gm.press("enter")
        await gm.sees("▮▮▮▮▮")
        assert shows_no_card(gm)
        await gm.press("f6")
        await gm.sees("A♠ K♠ Q♠ J♠ 9♠", "A♥ K♥ Q♥ J♥ 9♥", "CARDS FACE UP")
        await gm.press("f6", "pageup")
        assert shows_no_card(gm)


@on_screen
async def test_f4_hides_cards_notes_answers_and_history_at_once():
    async with screen(*DEALT) as gm:
        await gm.enter("note Anna is the traitor", "peek", "check all", "Boris: odds")
        await gm.sees("traitor", BORISS_SUIT, "swap")
        await gm.press(*"draw As", "pageup", "f4")
        await gm.sees("secrets hidden")
        for keys in ([], ["up", "up", "up", "up", "up", "up"], ["pageup"]):
            await gm.press(*keys)
            assert shows_no_card(gm)
            assert not any(secret in gm.words for secret in ("traitor", "rig", "As", "top of"))
        await gm.press("escape", "f4")
        await gm.sees("traitor")
        assert shows_no_card(gm)


@on_screen
async def test_a_player_is_shown_only_their_own_cards():
    async with screen(*DEALT, "note Anna is the traitor") as gm:
        await gm.enter("peek", "peek Anna")
        await gm.sees("For your eyes only: Anna", ANNAS_SUIT)
        assert BORISS_SUIT not in gm.text
        await gm.press("escape")
        assert shows_no_card(gm)
        assert "traitor" not in gm.text


@on_screen
async def test_a_player_is_shown_their_test_hand_and_their_selection():
    lines = ("game sabacc; cards virtual; add Anna, Boris", "rig +1c +2t", "deal; roll; Anna: keep +2t")
    async with screen(*lines, "test Anna: +1 vs +1; cancel") as gm:
        await gm.enter("peek Anna")
        await gm.sees("Your hand", "Set aside", "For tests")


@on_screen
async def test_the_players_screen_follows_play_and_has_no_secrets(table):
    table.run(*DEALT, "note Anna is the traitor")
    with closing(Session(table.session.path, read_only=True)) as session:
        async with driving(WatchApp(session, ONLOOKER, Preferences())) as players:
            await players.sees(in_large_type("10"), in_large_type("Boris"))
            table.run("bet 32")
            await players.sees(in_large_type("42"), in_large_type("Anna"), "Boris bets 32.")
            assert shows_no_card(players)
            assert "traitor" not in players.text
            await players.looks_like("watch")
            table.run("fold")
            await players.sees(in_large_type("Boris"), "Boris takes 10.")


@on_screen
async def test_the_players_screen_can_add_one_players_cards(table):
    table.run(*DEALT)
    with closing(Session(table.session.path, read_only=True)) as session:
        async with driving(WatchApp(session, 0, Preferences())) as anna:
            await anna.sees("A♥ K♥ Q♥ J♥ 9♥")
            assert BORISS_SUIT not in anna.text


def test_large_type_has_every_letter_of_the_three_languages():
    for letter in "abcdefghijklmnopqrstuvwxyząćęłńóśźżабвгдеёжзийклмнопрстуфхцчшщъыьэюя0123456789+-●▲■":
        assert len(large(letter, "", 80)) == 3, letter
    assert [line.plain for line in large("ルーク", "", 80)] == ["ルーク"]
