"""On the real screen, with Enter counted."""

import re

import pytest

from gm_tool.core.language.catalog import use_language
from tests.tui.driver import on_screen, screen

RUSSIAN_KEYS = re.compile(r"[а-яё0-9 =+\-\t\n]+")


@on_screen
async def test_a_pressure_test_with_a_need():
    async with screen("add Anna, Boris") as gm:
        await gm.enter("K94h+12 Q7s+20 2")
        await gm.sees("Check (Szach)", "need 2")
        assert gm.bar == ""
        assert gm.keys_pressed <= 17


@on_screen
async def test_a_judged_hand_of_poker_for_five():
    async with screen("add Anna, Boris, Cyril, Dora, Egor") as gm:
        await gm.enter("deal", "10", "c all", "s JJ", "KK88", "A", "99", "QQ")
        await gm.sees("Cyril wins")
        assert [person.chips for person in gm.session.state.people] == [85, 85, 160, 85, 85]
        assert gm.keys_pressed <= 35


@pytest.mark.parametrize(
    "keys",
    [
        "раздать\n5 кр\nб 1\nк все\n=4\n=5\n=-3\n=7\n=0\n",
        "\t\n5 кр\nб 1\nк все\n=5\n=5\n=-3\n=7\n=0\n1\n2\n",
    ],
    ids=["one best total", "level totals"],
)
@on_screen
async def test_a_judged_hand_of_sabacc_for_five_on_a_russian_layout(keys):
    use_language("ru")
    assert RUSSIAN_KEYS.fullmatch(keys)
    async with screen("add Анна, Борис, Кир, Дора, Егор; game sabacc") as gm:
        await gm.type(keys)
        state = gm.session.state
        assert [(state.people[debt.creditor].name, debt.wishes) for debt in state.debts] == [("Кир", 2)] * 4
        assert gm.keys_pressed <= 40


@on_screen
async def test_tab_takes_one_of_two_readings():
    async with screen("add Anna, Boris") as gm:
        await gm.enter("Anna paid Boris 10")
        await gm.sees("pay Anna Boris 10", "paid Anna Boris 10")
        await gm.type("\t\n")
        assert [person.chips for person in gm.session.state.people] == [90, 110]
