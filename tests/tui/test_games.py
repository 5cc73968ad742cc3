from contextlib import closing

import pytest

from gm_tool.core.language.catalog import languages, use_language
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.preferences import Preferences
from gm_tool.session.session import Session
from gm_tool.tui.watch import WatchApp
from tests.tui.driver import SEATED, driving, on_screen, screen

STUD = (
    'game stud; cards virtual; add Anna, Boris, Cyril, Dasha, Egor, "Fiona of the Long Isles", Grzegorz 1000; deal',
    "call all",
    *["check all"] * 3,
)


def hands(view):
    return [" ".join(face.label for face in seat.cards if face.label) for seat in view.table.seats]


@pytest.mark.parametrize("language", languages())
@on_screen
async def test_seven_hands_of_stud_fit_face_down_face_up_and_at_the_showdown(language):
    use_language(language)
    async with screen(*STUD) as gm:
        await gm.sees(*(f"▮▮▮ {hand}" for hand in hands(gm.session.view(ONLOOKER))))
        await gm.press("f6")
        await gm.sees(*hands(gm.session.view()))
        await gm.enter("check all")
        assert not gm.app.table.board.calculator.has_more, gm.text


@on_screen
async def test_the_board_the_pile_the_dice_and_the_carry_are_shown():
    async with screen(SEATED, "game holdem; deal; board As Kd 10c 10d 10h") as gm:
        await gm.sees("Board A♠ K♦ 10♣ 10♦ 10♥")
        await gm.enter("win Anna", "game spike; cards virtual; deal; stand all; check all; roll 2 5")
        pile = gm.session.view().table.pile[0].label
        await gm.sees(f"Top discard {pile}", "[2] [5]", "Carry: 3")


@on_screen
async def test_the_players_screen_has_them_too(table):
    table.run(*STUD)
    with closing(Session(table.session.path, read_only=True)) as session:
        async with driving(WatchApp(session, ONLOOKER, Preferences())) as players:
            await players.sees(*hands(session.view(ONLOOKER)))
            table.run("win Anna", "out Egor; game spike; deal")
            await players.sees("Top discard", "Carry: 6", "Grzegorz")


@on_screen
async def test_a_crowded_scene_keeps_every_life_total_in_view():
    lines = ("game pressure-fight; extra Orc x14 strength 6 agility 5 life 4", "condition Orc2 blind -4 for 2")
    async with screen(*lines, "scene Ambush with " + ", ".join(f"Orc{n}" for n in range(1, 15))) as gm:
        await gm.sees("Ambush · round 1 · Orc1", "blind -4 (2)", *(f"Orc{n} life 4" for n in range(1, 15)))
        assert not any(word in gm.words for word in ("Chips", "Pot", "deal"))
        await gm.enter("adjust Orc2 life -4", "next")
        await gm.sees("✗ Orc2 life 0", "> Orc3 life 4")
        await gm.press("f2")
        await gm.sees("Enter Resolve", "Calculator")


@on_screen
async def test_a_hand_that_is_announced_by_name_shows_beside_its_player():
    async with screen("add Anna, Boris, Cyril", "deal; check all; check all", "show flush") as gm:
        await gm.sees("Boris 95 flush")
