import asyncio
from contextlib import closing

import pytest
from pypdf import PdfReader

from gm_tool.core.language.catalog import _, languages, use_language
from gm_tool.core.model.draft import Actor
from gm_tool.core.model.state import ONLOOKER
from gm_tool.session.preferences import Preferences
from gm_tool.session.session import Session
from gm_tool.tui.watch import WatchApp
from tests.tui.driver import SEATED, driving, on_screen, screen

TWO_TABLES = (SEATED, "deal", "table bar; game sabacc; add Dasha, Egor", "table 1")


def tables(count):
    """All are in a hand but the last, which waits for the GM to name a winner."""
    lines = [f"table cantina {n}; add Ann{n}, Bob{n}; deal" for n in range(2, count + 1)]
    return (f"{SEATED}; deal", *lines, "check all; check all", "table 1")


def strip(gm):
    return gm.text.split("─")[0].split("\n", 1)[1]


@on_screen
async def test_one_table_shows_no_trace_of_the_floor():
    async with screen(SEATED) as gm:
        before = gm.text
        await gm.press("f9")
        assert (gm.text, strip(gm), "F9" in before) == (before, "", False)


@on_screen
async def test_two_tables_are_played_at_once():
    async with screen(*TWO_TABLES) as gm:
        assert strip(gm).split() == ["[1]", "bar"]
        await gm.press(*"bet 1", "f9")
        assert (strip(gm).split(), gm.bar) == (["1", "[bar]"], "bet 1")
        await gm.press("escape")
        await gm.enter("deal", "Boris: bet 10")
        await gm.sees("[1] Boris bets 10.", "Five-card draw", "Cyril to act: 10 to call.")
        await gm.enter("everyone calls")
        assert gm.session.state.hand.pot == 45
        await gm.pilot.click(offset=(7, 1))
        await gm.sees("Dasha to roll")


@pytest.mark.parametrize("language", languages())
@on_screen
async def test_twelve_tables_are_all_on_the_strip_and_the_page(language):
    use_language(language)
    async with screen(*tables(12)) as gm:
        await gm.sees("[1]", "!cantina 12", *(f"{n} " for n in range(2, 12)), "3 Cyril")
        assert strip(gm).count("cant") == 11
        await gm.press("ctrl+t")
        await gm.sees(*(f"cantina {n} " for n in range(2, 13)), "Anna, Boris, Cyril", "Bob11")
        if language == "en":
            await gm.looks_like("floor")


@on_screen
async def test_fifty_tables_keep_the_current_and_the_waiting_in_sight():
    async with screen(*tables(50)) as gm:
        assert "[1]" in strip(gm)
        assert "!cant…50" in strip(gm)
        assert strip(gm).count("\n") == 2
        await gm.press("ctrl+t", *"bob37", "enter")
        assert "[cant…37]" in strip(gm)


@on_screen
async def test_the_screen_comes_back_to_the_table_that_it_left():
    async with screen(*TWO_TABLES) as gm:
        await gm.press("f9")
    async with screen() as gm:
        assert gm.session.state.table.name == "bar"
        await gm.enter("table close")
    async with screen() as gm:
        await gm.sees("Boris to act.")


@on_screen
async def test_a_move_from_another_thread_shows_and_leaves_this_tables_verdict():
    async with screen(*TWO_TABLES, "table bar; deal") as gm:
        await gm.enter("judge poker JJ753 vs JJ972", "win Egor")
        await asyncio.to_thread(gm.app.host.submit, Actor(who=1), "bet 10")
        await gm.sees("[1] Boris bets 10.")
        assert "Egor takes the pot." in gm.words.split("Log")[0]
        await gm.press("ctrl+t")
        await asyncio.to_thread(gm.app.host.submit, Actor(who=2), "call")
        await gm.sees("Anna to act: 10 to call.")


@on_screen
async def test_the_pot_panel_has_the_debts_of_those_seated_here_newest_first():
    async with screen(*TWO_TABLES, "owe Anna Boris 1", "owe Dasha Egor 2", "owe Cyril Dasha 3") as gm:
        assert gm.words.index("Cyril → Dasha") < gm.words.index("Anna → Boris")
        assert "Dasha → Egor" not in gm.words


@on_screen
async def test_one_persons_page_and_the_slips(home):
    async with screen(*TWO_TABLES, "owe Anna Boris 1", "owe Dasha Egor 2") as gm:
        await gm.enter("ledger Dasha")
        await gm.sees("Egor 2 wishes")
        assert "Boris" not in gm.words
        await gm.press("escape", "f5", "f7", *"bor", "enter")
        await gm.sees("Anna 1 wish")
        await gm.press("escape", "escape", "f6", "enter")
        await gm.sees("Written")
    assert "Egor" in PdfReader(home / "friday-slips.pdf").pages[0].extract_text()


@pytest.mark.parametrize("language", languages())
@on_screen
async def test_a_five_player_showdown_leaves_the_hands_and_the_award_in_view(language):
    use_language(language)
    names = ["Мако", "Голт", "Вэтт", "Лана", "Нокс"]
    lines = (f"game sabacc; add {', '.join(names)}; table bar; table 1; deal", 'roll +5 circle; Вэтт: put "бластер"')
    async with screen(*lines, "bet 2; call all", session="a-long-night-in-the-cantina") as gm:
        assert gm.text.startswith(" a-long-night-in")
        await gm.enter("show +2c +3t; show +5s; show +6c 0; show +1c +4s; show +1t +4t")
        verdict = gm.words[gm.words.index(_("Calculator")) :]
        assert all(hand in verdict for hand in ("+2● +3▲", "+5■", "+6● 0", "+1● +4■", "+1▲ +4▲"))
        assert verdict.rindex("бластер", 0, verdict.index("+2● +3▲")) > verdict.index("Голт")


@on_screen
async def test_the_players_screen_keeps_to_its_table(table):
    table.run(*TWO_TABLES)
    with closing(Session(table.session.path, read_only=True)) as session:
        session.turn_to_named("bar")
        async with driving(WatchApp(session, ONLOOKER, Preferences())) as players:
            table.run("table bar; deal", "Boris: bet 10")
            await players.sees("bar · Sabacc", "Dasha deals")
            assert "Boris" not in players.words
