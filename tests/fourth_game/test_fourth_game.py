"""A game that the package has never heard of: one folder and one preset."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from gm_tool import kit
from tests.support import ROOT, gm_tool, json_lines
from tests.tui.driver import on_screen, screen

HERE = Path(__file__).parent
HAND = "game highcard; cards virtual; add Anna, Boris\nrig Ah 7s\ndeal\nbet 10"


@pytest.fixture(autouse=True)
def installed(home, monkeypatch):
    monkeypatch.setenv("GM_TOOL_GAMES", str(HERE))
    (home / "presets").mkdir()
    shutil.copy(HERE / "highcard.yaml", home / "presets")


def test_it_is_played_saved_and_kept_secret():
    assert gm_tool("play", "friday", stdin=HAND).returncode == 0
    (seen,) = json_lines(gm_tool("state", "friday", "--json", "--as", "Anna"))
    assert (seen["game"], seen["hand"]["cards"]) == ("highcard", {"Anna": ["7s"]})
    assert "Anna wins: 7 points against 1 points" in gm_tool("play", "friday", stdin="call").stdout
    (ledger,) = json_lines(gm_tool("ledger", "friday", "--json"))
    assert [player["net"] for player in ledger["players"]] == [12, -12]


def test_it_is_judged_and_printed_by_its_own_rules():
    (reply,) = json_lines(gm_tool("judge", "highcard", "Ah", "vs", "7s", "--set", "ace_is_low=no", "--json"))
    assert reply["results"][0]["winners"] == ["1"]
    gm_tool("sheet", "highcard", "-o", "sheet.pdf")
    assert "The lowest card." in PdfReader("sheet.pdf").pages[0].extract_text()


def install_as(name, home, monkeypatch):
    source = (HERE / "highcard" / "__init__.py").read_text("utf-8")
    (home / "games" / name).mkdir(parents=True)
    (home / "games" / name / "play.py").write_text(source.replace('"highcard"', f'"{name}"'), "utf-8")
    (home / "games" / name / "__init__.py").write_text("from .play import GAME", "utf-8")
    (home / "presets" / "highcard.yaml").write_text(f"game: {name}\nante: 2\nace_is_low: true", "utf-8")
    monkeypatch.setenv("GM_TOOL_GAMES", str(home / "games"))


@pytest.mark.parametrize("name", ["custom", "steps", "rankings"])
def test_it_keeps_a_name_that_was_free_in_version_1_0(name, home, monkeypatch):
    install_as(name, home, monkeypatch)
    assert gm_tool("play", "friday", stdin=HAND).returncode == 0
    assert "Anna wins: 7 points against 1 points" in gm_tool("play", "friday", stdin="call").stdout
    assert gm_tool("play", "friday", stdin="game poker; deal; check all; draw none").returncode == 0


def test_a_shipped_preset_is_not_played_by_the_game_that_displaced_its_own(home, monkeypatch):
    install_as("custom", home, monkeypatch)
    refused = gm_tool("play", "friday", stdin="game holdem")
    assert refused.returncode != 0
    assert "your own game of that name" in refused.stdout + refused.stderr


@on_screen
async def test_it_is_shown():
    async with screen(*HAND.split("\n")) as gm:
        await gm.sees("High card", "Anna to act: 10 to call.")
        await gm.enter("call")
        await gm.sees("Anna wins", "7♠")
        await gm.press("f3")
        await gm.sees("The lowest card.")


def test_the_manual_names_the_whole_public_surface():
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    assert [name for name in kit.__all__ if f"`{name}`" not in manual] == []


def test_what_a_game_is_handed_reads_as_it_did_with_one_table(table):
    table.run("add Anna", "table bar; add Boris, Cyril; deal; win Boris", "cards virtual; deal; rig Ah")
    position = table.session.position
    state = position.state
    assert [(person.name, person.has_seat) for person in state.people][1] == ("Boris", True)
    assert (state.order, list(state.seats), state.people[state.dealer].name) == ((0, 1, 2), [1, 2], "Cyril")
    assert (state.hands_played, state.deal_passes, state.have_dealt, state.rigged) == (1, False, (), ("Ah",))
    assert (state.virtual, state.counters, state.parts) == (True, {"deal": 1}, {})
    assert state.presets[state.chosen["table"]] == state.table_preset
    assert position.hand is state.hand is state.current_hand
    assert (position.name(1), position.rules(kit.TableRules).ante) == ("Boris", 5)
