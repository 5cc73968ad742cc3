"""F8, and the badges."""

import io
import socket
import subprocess
import sys

import pytest
from PIL import Image

from gm_tool.sheets.badges import badges_document
from gm_tool.web.codes import badges_of
from tests.tui.driver import on_screen, screen
from tests.web.scanning import scan, scan_cells
from tests.web.serving import LOOPBACK, Link

SEATED = "add Anna, Boris, Cyril"
LONGEST_ORIGIN = "http://192.168.100.200:65000"


def scan_screen(driver):
    """As the terminal gets it, after the filters for plain ASCII and no colour."""

    def colour(given, usual):
        return given.get_truecolor().hex if given and not given.is_default else usual

    rows = []
    for strip in driver.strips:
        for each in driver.app.get_line_filters():
            strip = strip.apply_filter(each, driver.app.screen.styles.background)
        rows.append(
            [
                (sign, colour(style.color, "white"), colour(style.bgcolor, "black"))
                for text, style, _ in strip
                for sign in text
            ]
        )
    return scan_cells(rows)


@pytest.mark.parametrize(
    ("looks", "language"),
    [
        ({"theme": "dark"}, "ru"),
        ({"theme": "contrast"}, "pl"),
        ({"ascii": True, "size": (120, 42)}, "en"),
        ({"NO_COLOR": "1"}, "en"),
    ],
)
@on_screen
async def test_the_drawn_code_scans_with_the_help_beside_it(looks, language, monkeypatch):
    if "NO_COLOR" in looks:
        monkeypatch.setenv("NO_COLOR", "1")
        looks = {}
    async with screen(SEATED, **looks) as driver:
        await driver.enter(f"language {language}", "phones")
        await driver.sees("Windows", "F7.")
        link = Link(scan_screen(driver))
        assert link.state()["tables"][0]["seats"] == ["Anna", "Boris", "Cyril"]
        driver.app.screen._lobby.origin = LONGEST_ORIGIN
        driver.app.screen.follow()
        await driver.sees(LONGEST_ORIGIN)
        assert scan_screen(driver) == f"{LONGEST_ORIGIN}/{link.key}"


@on_screen
async def test_one_key_answers_a_phone_and_a_personal_code_can_be_shown():
    async with screen(SEATED, "cards virtual", "deal") as driver:
        await driver.press("f8")
        table = Link(scan_screen(driver))
        await driver.press("escape")
        tickets = [table.ask("/join", {"name": name}).json["ticket"] for name in ("Anna", "Boris")]
        await driver.sees("F8: waiting: Anna")
        await driver.press("f8", "delete", "enter")
        no, yes = (table.ask("/join", {"ticket": ticket}).json for ticket in tickets)
        assert (no["answer"], yes["answer"]) == ("declined", "accepted")
        await driver.press("f2")
        await driver.enter("bor")
        await driver.sees("plays this seat")
        boris = Link(scan_screen(driver))
        assert boris.parts.path == yes["path"]
        boris.move('bet "ring" worth 10')
        await driver.sees('Boris asks: bet "ring" worth 10')
        await driver.press("enter", "escape")
        assert driver.session.state_json()["hand"]["things"] == ("ring",)


@on_screen
async def test_the_server_follows_a_saved_copy_and_stops_when_told(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("GM_TOOL_PORT", str(port))
        async with screen(SEATED) as driver:
            await driver.press("f8")
            await driver.sees(f"Port {port} is in use")
            taken.close()
            await driver.press("f8")
            table = Link(scan_screen(driver))
            await driver.press("escape")
            await driver.enter("saveas elsewhere", "add Dana")
            assert table.state()["tables"][0]["seats"][-1] == "Dana"
            gm = Link(driver.app._phones.server.lobby.all_links()["gm"])
            assert [gm.move(line).status for line in ("quit", "phones off", "ledger Dana")] == [403, 403, 200]
            await driver.enter("phones off")
            with pytest.raises(ConnectionRefusedError):
                table.state()


def test_badges_scan_and_leave_out_the_gms_code(evening):
    evening.type('add Anna, "#import *Łucja* $x$"')
    (page,) = badges_document(badges_of(evening.server.lobby)).pictures(150)
    links = evening.server.lobby.all_links()
    assert set(scan(Image.open(io.BytesIO(page)))) == {*links["tables"].values(), *links["players"].values()}


def test_nothing_of_the_server_is_loaded_until_it_is_asked_for():
    program = "import sys, gm_tool.tui.app, gm_tool.cli.serve, gm_tool.cli.play; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "gm_tool.tui.phones.command" in loaded
    assert {"gm_tool.web", "gm_tool.session.links", "starlette", "uvicorn", "segno", "psutil", "wakepy"}.isdisjoint(
        loaded
    )
