from tests.tui.driver import on_screen, screen

TYPED = "test K94h +12 vs Q7s +20 need 2"


def last_line(gm):
    return gm.session.timeline.last.line


@on_screen
async def test_a_test_takes_few_keys_and_its_repeat_fewer():
    async with screen() as gm:
        await gm.press("f2")
        await gm.enter("K94h\tQ7s\t12\t20\t2")
        await gm.sees("Check (Szach): 1 success gained", "Players")
        assert (last_line(gm), gm.keys_pressed) == (TYPED, 18)

        gm.keys_pressed = 0
        await gm.press("f2", *"AJ3d", "tab", *"T8c", "enter")
        assert (last_line(gm), gm.keys_pressed) == ("test AJ3d +12 vs T8c +20 need 2", 10)


@on_screen
async def test_the_typed_line_is_within_32_keys_too():
    async with screen() as gm:
        await gm.enter(TYPED)
        await gm.sees("Check (Szach)")
        assert gm.keys_pressed <= 32


@on_screen
async def test_the_verdict_and_the_line_follow_the_fields():
    async with screen() as gm:
        await gm.press("f2")
        await gm.type("K94h\tQ7s\t12\t20")
        await gm.sees("> test K94h +12 vs Q7s +20", "Checkmate (Szach Mat)")
        await gm.type("\t2")
        await gm.sees(f"> {TYPED}", "Check (Szach)")
        await gm.looks_like("form")
        assert last_line(gm) == ""


@on_screen
async def test_names_stats_and_effects_by_keyboard_and_mouse():
    async with screen("add Anna; stat Anna strength 6") as gm:
        await gm.press("f2", *"Jh", "tab", *"9s", "down", *"20", "shift+tab", *"2*str")
        await gm.sees("2*strength")
        await gm.press("right", "down", "down", *"Anna")
        await gm.pilot.click("Switch")
        await gm.click("Enter Resolve")
        assert last_line(gm) == "test Anna: Jh +2*strength destiny vs 9s +20"
        await gm.sees("Good luck (Fart)", "Force of Destiny")


@on_screen
async def test_a_refusal_keeps_the_form_open():
    async with screen() as gm:
        await gm.press("f2")
        await gm.enter("Kh\tKh")
        await gm.sees("K♥ is there twice", "Passive side")
        await gm.press("backspace", "s", "enter")
        assert last_line(gm) == "test Kh vs Ks"


@on_screen
async def test_bonuses_alone_show_the_chances():
    async with screen() as gm:
        await gm.press("f2")
        await gm.type("\t\t12\t20")
        await gm.sees("At least Checkmate")
