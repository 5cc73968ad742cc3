"""Phones, played by Chromium."""

import os
from contextlib import contextmanager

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
            self.button(name).tap()

    def play(self, *names):
        """The last tap sends a move. Gives the server's answer."""
        self.tap(*names[:-1])
        with self.page.expect_response(lambda response: "/move" in response.url) as caught:
            self.tap(names[-1])
        return caught.value.json()

    def pick(self, *places):
        for place in places:
            self.page.locator(".held button.card").nth(place).tap()

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    @property
    def cards(self):
        return [card.get_attribute("aria-label") for card in self.page.locator(".held .card").all()]

    @property
    def overflows(self):
        """Whether anything sticks out sideways."""
        boxes = self.page.locator("body, main, .dock, .sheet")
        return boxes.evaluate_all("boxes => boxes.some(box => box.scrollWidth > box.clientWidth)")

    def close(self):
        self.context.close()
