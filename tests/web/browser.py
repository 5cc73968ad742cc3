"""Phones, played by Chromium."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.browser import HOW_TO_GET_ONE, browser_path, launched

REQUIRED_VARIABLE = "GM_TOOL_REQUIRE_BROWSER"
PATIENCE_MS = 30_000


@contextmanager
def chromium():
    if browser_path() is None:
        (pytest.fail if os.environ.get(REQUIRED_VARIABLE) else pytest.skip)(HOW_TO_GET_ONE)
    expect.set_options(timeout=PATIENCE_MS)
    with launched() as browser:
        yield browser


class Phone:
    def __init__(self, browser, link, language="en", size=(320, 568), scale=1):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            locale=language,
            has_touch=True,
            is_mobile=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(path=Path(__file__).with_name("probes.js"))
        self.page, self.faults, self.requests = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.open(link)

    def open(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("main")

    def button(self, name):
        """In the open panel, if there is one."""
        dialog = self.page.locator("dialog[open]")
        return (dialog if dialog.count() else self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names):
        for name in names:
            self.settle()
            self.button(name).tap()

    def settle(self):
        """Just after a tap or a change, the page takes no taps."""
        self.page.evaluate("until(() => !document.querySelector('.settling'))")

    def catch_up(self):
        """Waits until the page has drawn the evening as it stands."""
        self.page.evaluate("caughtUp()")

    def double_tap(self, target, gap_ms):
        """As a thumb does: twice on one spot, whatever is under it the second time."""
        self.settle()
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*spot)
        self.page.wait_for_timeout(gap_ms)
        self.page.touchscreen.tap(*spot)
        self.settle()

    def type(self, line):
        """On the GM's page, up to its preview."""
        with self.page.expect_response(lambda response: "/preview" in response.url):
            self.page.get_by_label("Command").fill(line)
        self.page.wait_for_selector(".console .display p")

    def enter(self):
        self.page.get_by_label("Command").press("Enter")

    def layout_faults(self, *sizes):
        """Resizing is slow, so it begins with the size that the page has."""
        faults = []
        for width, height in sorted(sizes, key=lambda size: size != tuple(self.page.viewport_size.values())):
            if (size := {"width": width, "height": height}) != self.page.viewport_size:
                self.page.set_viewport_size(size)
            faults += [f"{width}×{height}: {fault}" for fault in self.page.evaluate("layoutFaults()")]
        return faults

    def play(self, *names):
        """The last tap sends a move. Gives the server's answer."""
        self.tap(*names[:-1])
        with self.page.expect_response(lambda response: "/move" in response.url) as caught:
            self.tap(names[-1])
        return caught.value.json()

    def pick(self, *places):
        self.settle()
        for place in places:
            self.page.locator(".held button.card").nth(place).tap()

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    @property
    def cards(self):
        return [card.get_attribute("aria-label") for card in self.page.locator(".held .card").all()]

    def close(self):
        self.context.close()
