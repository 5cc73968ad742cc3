import shutil
import threading
from contextlib import closing

import pytest
from textual import events

from gm_tool.core.table.stake_events import Acted
from gm_tool.games.steps import odds
from gm_tool.session.session import Session
from gm_tool.tui.panels import roster
from tests.storage.support import posix_only
from tests.tui.driver import SEATED, on_screen, screen

TEN_PLAYERS = (
    'add "Lord Vexington the Third of Alderaan" 10; add Boris 20; add Cyril 30; add Дарья 40; add Egor 50',
    "add Fiona, Grzegorz, Hanna, Igor, Judith 100000",
    "deal; allin; allin; allin; allin; bet 500; call all",
)


def chips(gm):
    return [person.chips for person in gm.session.state.people]


@on_screen
async def test_a_burst_of_lines_is_played_in_order():
    async with screen() as gm:
        await gm.enter(SEATED, "deal", "bet 10", "call", "fold", "win Cyril")
        assert chips(gm) == [95, 85, 120]
        await gm.sees("Cyril takes 35.", "Boris to deal.")


@on_screen
async def test_editing_keys_keep_their_place_in_a_burst():
    async with screen(SEATED, "deal") as gm:
        await gm.press(*"bet 19", "backspace", "0", "enter", *"all", "home", "c", "enter")
        assert chips(gm) == [95, 85, 85]


@on_screen
async def test_a_preview_shows_the_verdict_and_changes_nothing():
    async with screen() as gm:
        before = gm.session.timeline.last
        await gm.type("judge poker JJ753 vs JJ972")
        await gm.sees("before Enter", "the nine kicker beats the seven")
        await gm.press("escape")
        await gm.type("test K94h +12 vs Q7s +20 need 2")
        await gm.sees("Szach", "= 29", "= 27")
        assert gm.session.timeline.last == before


@on_screen
async def test_a_refused_line_stays_to_be_mended():
    async with screen(SEATED, "deal") as gm:
        await gm.enter("bet 960")
        await gm.sees("at most 95")
        assert gm.bar == "bet 960"
        await gm.press("backspace", "backspace", "enter")
        assert (gm.bar, chips(gm)) == ("", [95, 86, 95])


@on_screen
async def test_a_command_typed_on_the_russian_layout_is_offered():
    async with screen("add Анна, Борис, Кирилл", "deal; bet 10") as gm:
        await gm.enter("сфдд фдд")
        assert (gm.bar, chips(gm)) == ("call all", [95, 85, 95])
        await gm.press("enter")
        assert chips(gm) == [85, 85, 85]


@on_screen
async def test_history_outlives_a_restart():
    async with screen() as gm:
        await gm.enter(SEATED, "deal")
    async with screen() as gm:
        await gm.press("b", "up", "up")
        assert gm.bar == SEATED
        await gm.press("down", "down")
        assert gm.bar == "b"


@on_screen
async def test_tab_completes_and_goes_on_to_the_next_ending():
    async with screen("add Anna, Boris, Bogdan", "stat Anna strength 6", "deal") as gm:
        await gm.type("wi\tb\t")
        assert gm.bar == "win Boris "
        await gm.type("\t")
        assert gm.bar == "win Bogdan "
        await gm.press("escape", *"test an", "tab", *"9h +2*st", "tab")
        assert gm.bar == "test Anna: 9h +2*strength "
        await gm.press("escape", "tab", "enter")
        await gm.sees("Boris checks.")


@on_screen
async def test_pasted_lines_run_until_one_is_refused():
    async with screen() as gm:
        gm.app.post_message(events.Paste(f"{SEATED}\r\n# a comment\r\ndeal\r\nbet 999\r\nfold\r\n"))
        await gm.sees("at most 95")
        assert (gm.bar, gm.session.state.hand.folded) == ("bet 999", ())


@on_screen
async def test_both_games_and_a_test_can_be_played_by_mouse():
    async with screen(SEATED) as gm:
        for word in ("[deal]", "[bet 1", "[10]", "[Enter]", "[call all]", "[draw 0]", "[2]", "[1]", "[check all]"):
            await gm.click(word)
        await gm.click("[Cyril]")
        assert chips(gm) == [85, 85, 130]
        for word in ("[game…]", "[sabacc]", "[Enter]", "[deal]", "[roll…]", "[+5]", "[circle]", "[Enter]"):
            await gm.click(word)
        await gm.sees("+5 ● circle")
        for word in ("[2]", "[2]", "[2]", "[fold]", "[fold]", "[test…]", "Enter Resolve", "[auto]", "[none]"):
            await gm.click(word)
        assert len(gm.session.state.debts) == 2
        await gm.sees("Checkmate (Szach Mat)")


@on_screen
async def test_a_click_on_a_name_types_it():
    async with screen('add Anna, "Lord Vex"', "deal") as gm:
        await gm.pilot.click(offset=(8, 4))
        await gm.settle()
        assert gm.bar == '"Lord Vex": '


@on_screen
async def test_undo_and_redo_keys_leave_the_line_being_typed():
    async with screen(SEATED, "deal", "bet 10") as gm:
        await gm.press("r", "ctrl+z")
        assert (gm.bar, chips(gm)) == ("r", [95, 95, 95])
        await gm.press("ctrl+y")
        assert chips(gm) == [95, 85, 95]


@on_screen
async def test_names_are_never_markup():
    names = ["[red]Anna[/]", "$error", "[@click=app.quit]x[/]", "it's (me)"]
    async with screen("add " + ", ".join(f'"{name}"' for name in names), "deal; check all; check all") as gm:
        await gm.sees(*names)
        await gm.enter("win it's")
        await gm.press("f5")
        await gm.sees("Ledger", *names)


@on_screen
async def test_ten_players_and_five_side_pots_fit():
    async with screen(*TEN_PLAYERS) as gm:
        await gm.sees("100 Main pot", "2275 Side pot 5", "10 Judith 99495")
        await gm.looks_like("ten-players")


@on_screen
async def test_an_unawarded_thing_stays_in_sight():
    async with screen(SEATED, 'deal; Cyril: put "pistol"; win Anna, Boris', "deal") as gm:
        await gm.sees('To award: "pistol"')


@on_screen
async def test_the_roster_stays_usable_with_300_characters(home):
    (home / "cast.csv").write_text("name,strength\n" + "".join(f"Extra {n},{n}\n" for n in range(295)))
    async with screen("import cast.csv", "add Anna, Boris, Cyril, Dasha, Egor") as gm:
        await gm.sees("5 Egor", "295 more")
        await gm.enter("roster extra 29")
        await gm.sees("Characters: 6", "Extra 294 strength 294")
        await gm.press("escape")
        await gm.sees("5 Egor")
        await gm.press("f7")
        await gm.press("pagedown")
        await gm.sees("Characters: 300", "Extra 15 strength 15")


@on_screen
async def test_a_declared_test_shows_its_chances_unasked():
    async with screen() as gm:
        await gm.enter("task vault 7", "test +12 vs +20 need 2 for vault")
        await gm.sees("At least Checkmate", "[PgDn]", "0/7")
        assert "Bad luck" not in gm.words
        await gm.press("pagedown")
        await gm.sees("Bad luck (Pech)", "█")
        await gm.press("escape")
        await gm.enter("K94h")
        await gm.sees("has laid")
        assert (gm.app.table.board.calculator.chances, "At least" in gm.words) == ((), False)


@on_screen
async def test_odds_are_worked_out_off_the_screens_thread(monkeypatch):
    threads, answer = [], odds.answer
    monkeypatch.setattr(odds, "answer", lambda *given: threads.append(threading.current_thread()) or answer(*given))
    async with screen() as gm:
        await gm.type("odds poker Jc Js 9d 7s 2c")
        await gm.sees("Best: swap 9♦ 7♠ 2♣")
        await gm.press("enter")
        await gm.sees("Best: swap 9♦ 7♠ 2♣")
    assert threads
    assert threading.main_thread() not in threads


@on_screen
async def test_the_pot_panel_makes_room_for_debts():
    async with screen(SEATED, "owe Anna Boris 1; owe Boris Cyril 2; owe Cyril Anna 3; owe Anna Cyril 4") as gm:
        await gm.sees("Anna → Boris: 1 wish", "Boris → Cyril: 2 wishes", "Cyril → Anna: 3", "Anna → Cyril: 4")


@on_screen
async def test_refused_odds_come_back_to_the_bar():
    async with screen() as gm:
        await gm.enter("odds poker Jc Jc 9d 7s 2c")
        await gm.sees("J♣ is there twice", "> odds poker Jc Jc 9d 7s 2c")


@on_screen
async def test_copy_fills_the_clipboard_and_shows_the_text():
    async with screen("cards virtual", SEATED, "rig Ah") as gm:
        await gm.enter("deal; copy")
        assert gm.app.clipboard == "Hand 1: Anna deals. The ante is 5. Boris to act."
        await gm.enter("copy Boris")
        assert gm.app.clipboard.startswith("Boris, your cards: A♥")
        await gm.sees(gm.app.clipboard)


@on_screen
async def test_a_step_made_by_a_script_appears():
    async with screen(SEATED) as gm:
        with closing(Session.open("friday")) as script:
            script.run("deal; bet 25")
        await gm.sees("Cyril to act: 25 to call.")


@posix_only
@on_screen
async def test_a_vanished_save_is_never_shown_as_saved_and_play_goes_on_elsewhere(home):
    async with screen() as gm:
        await gm.enter(SEATED, "deal")
        shutil.rmtree(home / "saves")
        await gm.enter("bet 10")
        await gm.sees("SAVE AT RISK", "was not saved", "Ctrl+S")
        assert "saved ✓" not in gm.text
        assert chips(gm) == [95, 95, 95]
        await gm.press("ctrl+s", "enter")
        await gm.sees("saved ✓", "Boris bets 10.")
        path = gm.session.path
    with closing(Session(path)) as rescued:
        assert [person.chips for person in rescued.state.people] == [95, 85, 95]


@pytest.mark.parametrize(("owner", "name"), [(Acted, "apply"), (roster, "columns")])
@on_screen
async def test_a_bug_leaves_the_table_up(monkeypatch, owner, name):
    async with screen(SEATED, "deal") as gm:
        with monkeypatch.context() as broken:
            broken.setattr(owner, name, lambda *given: 1 / 0)
            await gm.enter("bet 10")
            await gm.sees("made a mistake")
        await gm.press("escape")
        await gm.enter("win Anna")
        await gm.sees("Anna takes 15.")


@on_screen
async def test_page_up_opens_the_whole_log():
    async with screen(f"{SEATED} 1000", *["deal", "win Anna"] * 60) as gm:
        await gm.press("pageup", "home")
        await gm.sees("New at the table", "Hand 1:")


@pytest.mark.parametrize("size", [(40, 12), (100, 30), (200, 60)])
@on_screen
async def test_any_size_of_terminal_plays(size):
    async with screen(*TEN_PLAYERS, size=size) as gm:
        await gm.enter("test K94h +12 vs Q7s +20", "win Judith")
        await gm.sees("Fiona to deal")
        assert "mistake" not in gm.words


@on_screen
async def test_a_spoken_line_shows_its_reading_and_tab_takes_one_of_two():
    async with screen('add Anna, "Darth Nox", Cyril', "deal") as gm:
        await gm.type("Nox bets 10")
        await gm.sees("before Enter", "Darth Nox bets 10.")
        await gm.enter("", "win Anna", "Cyril paid Anna 5")
        await gm.sees("Tab [pa")
        await gm.press("tab")
        first = gm.bar
        await gm.press("tab")
        assert {first.strip(), gm.bar.strip()} == {"pay Cyril Anna 5", "paid Cyril Anna 5"}


@on_screen
async def test_an_answer_is_shown_once_and_moves_to_the_log_at_the_next_key():
    async with screen(SEATED, "deal") as gm:
        await gm.enter("bet 10")
        assert gm.words.count("Boris bets 10.") == 1
        await gm.type("call")
        await gm.sees("Cyril calls 10.", "Boris bets 10.")
        await gm.enter("", "win Cyril")
        assert gm.words.count("Cyril takes 35.") == 1
