"""A line does what its preview showed, or nothing."""

from contextlib import closing

from textual import events

from gm_tool.core.model.draft import Actor
from gm_tool.session.session import Session
from tests.tui.driver import SEATED, on_screen, screen

BORIS, CYRIL = 1, 2
AT_THE_BAR = Actor(table=1, desk="door")


def folded(gm):
    return list(gm.session.state.hand.folded)


@on_screen
async def test_a_line_waits_if_a_phone_has_changed_whose_move_it_is():
    async with screen(f"{SEATED}, Dasha", "deal") as gm:
        await gm.type("fold")
        await gm.sees("Boris folds.")
        gm.app.host.submit(Actor(BORIS), "fold")
        await gm.sees("Cyril folds.")
        await gm.press("enter")
        await gm.sees("Things have moved on", "Cyril folds.")
        assert (gm.bar, folded(gm)) == ("fold", [BORIS])
        await gm.press("enter")
        assert (gm.bar, folded(gm)) == ("", [BORIS, CYRIL])


@on_screen
async def test_a_burst_waits_if_a_script_has_moved_this_table_unseen(monkeypatch):
    async with screen(f"{SEATED}, Dasha", "deal") as gm:
        monkeypatch.setattr(gm.app.evening, "tend", lambda: False)
        with closing(Session.open("friday")) as script:
            script.run("fold")
        await gm.enter("fold")
        assert (gm.bar, folded(gm)) == ("fold", [BORIS])


@on_screen
async def test_play_at_another_table_holds_no_line_up(monkeypatch):
    async with screen(SEATED, "deal", "table bar; add Dasha, Egor; deal", "table 1") as gm:
        await gm.type("bet 10")
        gm.app.host.submit(AT_THE_BAR, "bet 3")
        await gm.sees("[bar · door] Egor bets 3.")
        await gm.press("enter")
        monkeypatch.setattr(gm.app.table, "follow", lambda: None)
        gm.app.host.submit(AT_THE_BAR, "raise 9")
        await gm.enter("call", "call")
        assert (gm.bar, gm.session.state.hand.pot) == ("", 45)


@on_screen
async def test_a_pasted_line_waits_for_nothing(monkeypatch):
    async with screen(SEATED, "deal") as gm:
        monkeypatch.setattr(gm.app.table, "follow", lambda: None)
        gm.app.host.submit(Actor(BORIS), "bet 10")
        gm.app.post_message(events.Paste("Cyril: call\nAnna: call\n"))
        await gm.sees("Anna calls")
        assert gm.session.state.hand.pot == 45


@on_screen
async def test_the_gms_own_undo_holds_no_line_up():
    async with screen(SEATED, "deal", "check") as gm:
        await gm.type("fold")
        await gm.press("ctrl+z", "enter")
        assert (gm.bar, folded(gm)) == ("", [BORIS])


@on_screen
async def test_the_preview_of_an_undo_names_the_line():
    async with screen(SEATED, "deal", "bet 10") as gm:
        await gm.type("undo")
        await gm.sees("Takes back the last step. Boris bets 10.")


@on_screen
async def test_a_table_that_another_gm_closes_is_not_left_unannounced():
    async with screen(SEATED, "table bar") as gm:
        gm.app.host.submit(AT_THE_BAR, "table bar close")
        await gm.sees("Your table has been closed. This is table 1.")


@on_screen
async def test_a_tasks_test_asks_for_its_need():
    async with screen("task vault 7") as gm:
        await gm.enter("test K94h +12 vs Q7s +20 for vault")
        await gm.sees("How many successes")
        assert gm.bar.endswith("for vault need ")
        await gm.enter("2")
        await gm.sees("1/7")


@on_screen
async def test_the_form_asks_for_a_tasks_need():
    async with screen("task vault 7") as gm:
        await gm.press("f2", "up", "up", *"vault", "enter")
        await gm.sees("How many successes")
        await gm.press("2", "enter")
        await gm.sees("need 2", "to lay")


@on_screen
async def test_an_unsure_line_waits_in_the_bar_as_it_was_read():
    async with screen(SEATED, "deal") as gm:
        await gm.enter("Boris sighs and bets 10")
        await gm.sees("Enter runs the line")
        assert (gm.bar, gm.session.state.hand.pot) == ("Boris: bet 10", 15)
        await gm.press("enter")
        assert (gm.bar, gm.session.state.hand.pot) == ("", 25)
