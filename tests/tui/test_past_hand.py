"""Correcting a hand on the ledger screen."""

from tests.tui.driver import SEATED, on_screen, screen

TWO_HANDS = (SEATED, "deal; bet 15; call all; check all; show JJ; show 99; show 88", "deal; bet 3; fold; fold")


def chips(gm):
    return [person.chips for _who, person in gm.session.state.people.items()]


async def open_the_first_hand(gm):
    await gm.press("f5", "tab", *"hand 1", "enter")
    await gm.sees("#1 Boris bets 15.")


@on_screen
async def test_a_move_is_picked_retyped_and_booked():
    async with screen(*TWO_HANDS) as gm:
        await open_the_first_hand(gm)
        await gm.press("down", "enter")
        await gm.sees("Boris: bet 15")
        await gm.press("backspace", "backspace", "5")
        await gm.sees("Anna +10, Boris -20, Cyril +10")
        await gm.looks_like("past-hand")
        assert chips(gm) == [75, 135, 90]
        await gm.press("enter")
        assert (gm.app.screen, chips(gm)) == (gm.app.table, [85, 115, 100])


@on_screen
async def test_a_correction_that_does_not_fit_is_explained_and_changes_nothing():
    async with screen(*TWO_HANDS) as gm:
        await open_the_first_hand(gm)
        await gm.click("Boris bets 15.")
        await gm.press("ctrl+u", *"bet 500", "enter")
        await gm.sees("95", "Pick a move")
        assert chips(gm) == [75, 135, 90]


@on_screen
async def test_the_winner_of_a_hand_at_another_table_is_changed():
    async with screen(*TWO_HANDS, "table 1 rename hall", "table bar") as gm:
        await open_the_first_hand(gm)
        await gm.press("up", *"Anna", "enter")
        assert (gm.session.state.table.name, chips(gm)) == ("hall", [135, 75, 90])


@on_screen
async def test_picking_a_discard_shows_no_hidden_card():
    async with screen(SEATED, "cards virtual; deal; check all") as gm:
        discard = gm.session.state_json()["hand"]["cards"]["Boris"][0]
        await gm.enter(f"discard {discard}", "auto; auto; bet 5; fold; fold")
        await gm.press("f5", "tab", "enter", *["down"] * 4)
        await gm.sees("Boris: d")
        assert discard not in gm.app.screen.focused.value


@on_screen
async def test_a_correction_that_leaves_the_hand_undecided_offers_its_winners():
    async with screen(SEATED, "deal; bet 15; fold; fold") as gm:
        await open_the_first_hand(gm)
        await gm.click("Anna folds.")
        await gm.press("ctrl+u", *"call")
        await gm.sees("Say who wins.", "Tab [")
        await gm.press("tab")
        first = gm.bar
        await gm.press("tab")
        assert {first.split()[-1], gm.bar.split()[-1]} == {"Anna", "Boris"}
        await gm.press("enter")
        assert sorted(chips(gm)) == [80, 95, 125]
