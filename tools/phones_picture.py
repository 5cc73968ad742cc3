"""Remakes docs/images/phones.png: three players' pages, from a real server and a real browser."""

import io
import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser

from gm_tool.session.host import Host
from gm_tool.session.session import Session
from gm_tool.web.server import Server
from tools.browser import launched

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "phones.png"
WIDTH, HEIGHT, GAP, SCALE = 360, 680, 16, 1.5
EVENING = (
    "add Wyatt, Kate, Doc, Josie; cards virtual; game holdem; deal; call all; bet 15; call",
    'table cantina; add "Мако", "Лана", "Нокс"; cards virtual; game sabacc; deal; roll',
    "table karczma; add Łucja, Borys, Jagna; cards virtual; game poker; deal; bet 10; call all",
    "draw auto; draw auto; draw auto; check all",
)
PHONES = (("Josie", "en", ()), ("Лана", "ru", (0, 2)), ("Łucja", "pl", ()))
"""Whose, in which language, and with which cards picked."""


def screenshot(browser: Browser, link: str, language: str, picked: tuple[int, ...]) -> Image.Image:
    page = browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE, locale=language, reduced_motion="reduce"
    )
    page.goto(link)
    page.wait_for_selector(".seat")
    for place in picked:
        page.locator(".held button.card").nth(place).click()
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    with TemporaryDirectory() as folder, launched() as browser:
        os.environ["XDG_DATA_HOME"] = folder
        with closing(Host(Session.open(f"{folder}/saloon.gm", create=True, seed=7))) as host:
            for line in "; ".join(EVENING).split("; "):
                host.run(line)
            with closing(Server(host, "127.0.0.1", 0)) as server:
                links = server.lobby.all_links()["players"]
                shots = [screenshot(browser, links[name], language, picked) for name, language, picked in PHONES]
    step = shots[0].width + int(GAP * SCALE)
    picture = Image.new("RGBA", (step * (len(shots) - 1) + shots[0].width, shots[0].height))
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * step, 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
