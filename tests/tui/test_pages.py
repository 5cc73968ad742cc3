import json

import pytest
from pypdf import PdfReader

from gm_tool.core.language.catalog import _, languages, use_language
from gm_tool.core.language.vocabulary import local
from gm_tool.session.preferences import load_preferences
from gm_tool.tui.demo import LESSONS
from tests.tui.driver import SEATED, on_screen, screen

EVENING = (
    SEATED,
    'give Anna "pistol"; chips Cyril +50',
    'deal; bet 40; fold; call "pistol"; win Boris',
    "test K94h +12 vs Q7s +20 need 2",
    "game sabacc; deal; win Anna",
)


@on_screen
async def test_the_ledger_shows_results_debts_and_things():
    async with screen(*EVENING) as gm:
        await gm.press("f5")
        await gm.sees("Boris 100 0 110 +10 2 1", "Cyril 150 0 145 -5 2 0", "Boris Anna 1 wish hand 2")
        await gm.looks_like("ledger")
        await gm.press("pagedown")
        await gm.sees("pistol")


@on_screen
async def test_a_past_hand_or_test_can_be_opened():
    async with screen(*EVENING) as gm:
        await gm.press("f5", "tab", *"hand 1", "enter")
        await gm.sees("Boris bets 40.", "Cyril folds.", "Anna calls 40")
        await gm.press("escape", "ctrl+u", *"szach", "enter")
        await gm.sees("K♥ beats Q♠")


@on_screen
async def test_the_ledger_is_exported_without_overwriting(home):
    async with screen(*EVENING) as gm:
        await gm.press("f5", "ctrl+s", "enter", *"night.json", "enter", "enter")
        await gm.sees("Written")
    assert (home / "night.json").read_text() == (home / "night-2.json").read_text()
    assert [player["net"] for player in json.loads((home / "night.json").read_text())["players"]] == [-5, 10, -5]


@on_screen
async def test_the_rules_follow_the_house_and_can_be_printed(home):
    async with screen("set ante 37") as gm:
        await gm.press("f3")
        await gm.sees("37 chips")
        await gm.looks_like("rules")
        await gm.press("ctrl+s", *"nowhere/sheet", "enter")
        await gm.sees("Cannot write")
        await gm.press("ctrl+u", "enter")
        await gm.sees("Written")
        await gm.press("escape", "tab")
        await gm.sees("Pressure test")
        await gm.press("f7")
        await gm.sees("Checkmate", "%")
    assert "37" in PdfReader(home / "poker.pdf").pages[0].extract_text()


@on_screen
async def test_help_is_for_the_current_moment():
    async with screen(SEATED, "deal; bet 10") as gm:
        await gm.press("f1")
        await gm.sees("Cyril to act: 10 to call.", "raise 30")
        await gm.looks_like("help")
        await gm.press("escape", *"owe ", "f1")
        await gm.sees("Record a debt")
        await gm.press("escape", "escape")
        await gm.enter("help set")
        await gm.sees("min_raise any")


@on_screen
async def test_the_palette_finds_every_command():
    async with screen(SEATED) as gm:
        await gm.press("ctrl+p")
        for command in [*gm.session.commands(), gm.session.position.find_game("sabacc").commands[0]]:
            await gm.press("ctrl+u", *command.name)
            assert gm.text.split("\n")[4].split()[0] == command.name
        await gm.press("ctrl+u", *"take the antes", "enter")
        await gm.sees("Hand 1: Anna deals.")
        await gm.press("ctrl+p", *"cash out", "enter")
        assert gm.bar == "chips "


@on_screen
async def test_sessions_are_started_switched_and_resumed():
    async with screen(session=None) as gm:
        await gm.looks_like("start")
        await gm.enter("friday", SEATED, "open saturday", "add Dasha")
        await gm.sees("saturday", "Dasha 100")
        await gm.press("ctrl+o", *"fri", "enter")
        await gm.sees("friday", "3 Cyril")
        await gm.enter("deal", "open ../away")
        await gm.sees("friday", "no slashes")
    async with screen(session=None) as gm:
        await gm.sees("Resume friday", "Resume saturday", "Try the demo table")
        await gm.press("enter")
        await gm.sees("Boris to act.")


@on_screen
async def test_a_damaged_save_is_offered_for_recovery_and_left_alone(home):
    async with screen(SEATED, "deal"):
        pass
    save = home / "saves" / "friday.gm"
    save.write_bytes(b"rubbish")
    async with screen(session=None) as gm:
        await gm.sees("Recover friday")
        await gm.press("enter")
        await gm.sees("Boris to act.", "Recovered into")
    assert save.read_bytes() == b"rubbish"


@pytest.mark.parametrize("language", languages())
@on_screen
async def test_the_demo_teaches_every_lesson_and_keeps_nothing(home, language):
    use_language(language)
    async with screen(session=None) as gm:
        await gm.click(_("Try the demo table"))
        for lesson in LESSONS[:-1]:
            await gm.sees(_(lesson.text), f"[{_(lesson.line)}]")
            await gm.enter(_(lesson.line))
            assert gm.bar == ""
        await gm.sees(_(LESSONS[-1].text))
        assert gm.session.state.hands_played == 2
        demo = gm.session.path
        await gm.enter(local("open"))
        await gm.sees(_("Start a new session"))
    assert not demo.exists()
    assert not list(home.rglob("*.gm"))


@on_screen
async def test_the_demo_skips_lessons_that_no_longer_fit():
    async with screen(session=None) as gm:
        await gm.press("down", "enter")
        await gm.enter("deal", "fold; fold")
        await gm.sees("The plot interrupts!")


@on_screen
async def test_looks_are_changed_on_screen_and_remembered():
    async with screen(SEATED, "cards virtual; game sabacc; deal; roll; test auto +12 vs auto +20") as gm:
        await gm.enter("theme contrast", "ascii", "peek")
        assert gm.app.theme == "contrast"
        for page in ("escape", "f1", "f2", "f3", "f5", "ctrl+p"):
            await gm.press(page)
            assert gm.text.isascii(), gm.text
            await gm.press("escape")
    assert (load_preferences().theme, load_preferences().ascii) == ("contrast", True)


@pytest.mark.parametrize(("theme", "background"), [("dark", "#14161a"), ("contrast", "#000000"), ("gone", "#14161a")])
@on_screen
async def test_the_remembered_theme_colours_the_first_screen(theme, background):
    async with screen(theme=theme) as gm:
        assert gm.app.screen.styles.background.hex.lower() == background


@on_screen
async def test_no_color_is_honoured(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with screen(SEATED, "deal; test K94h +12 vs Q7s +20") as gm:
        styles = [segment.style for strip in gm.strips for segment in strip if segment.style]
        assert all(colour is None or colour.is_default for each in styles for colour in (each.color, each.bgcolor))
        await gm.sees("[9♥]", "2 > Boris")


@pytest.mark.parametrize(("name", "size"), [("table", (80, 24)), ("table-large", (130, 40))])
@on_screen
async def test_the_table_looks_as_it_should(name, size):
    lines = ("add Anna 40; add Boris, Cyril, Dasha 150", 'deal; Boris: put "pistol"; bet 20; call; fold; allin')
    async with screen(*lines, "raise 60", size=size) as gm:
        await gm.enter("test K94h +12 vs Q7s +20 need 2")
        await gm.looks_like(name)


@on_screen
async def test_print_writes_a_file_at_once(home):
    async with screen(SEATED, "owe Anna Boris 2") as gm:
        await gm.click("[print rules]")
        await gm.sees("Written:")
        await gm.enter("print slips door.txt")
        await gm.sees("Written:")
    assert (home / "poker.pdf").read_bytes().startswith(b"%PDF")
    assert "2 wishes" in (home / "door.txt").read_text("utf-8")


@on_screen
async def test_the_standings_and_the_recap_are_among_the_exports(home):
    async with screen(SEATED, "note a traitor", "match 1 hand for 1 wish", "deal; win Boris") as gm:
        await gm.sees("Boris wins the match.")
        await gm.enter("print standings table.txt", "print recap story.txt")
        await gm.press("f5", "ctrl+s", *"notes", "enter", *"mine.txt", "enter")
        await gm.sees("Written")
    assert "Boris" in (home / "table.txt").read_text("utf-8")
    assert ["traitor" in (home / name).read_text("utf-8") for name in ("story.txt", "mine.txt")] == [False, True]


@on_screen
async def test_a_match_shows_scores_and_the_hands_left():
    async with screen(SEATED, "chips Anna +400", "match 2 hands", "deal; bet 10") as gm:
        await gm.sees("Match: 2 hands left", "Score Bet", "Anna 95", "25 points")
