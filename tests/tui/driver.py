"""The real app with no terminal, driven by keys and clicks."""

import asyncio
import functools
import os
import re
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

from textual import events

from gm_tool.session.preferences import Preferences
from gm_tool.tui.app import GmApp
from gm_tool.tui.keyboard import KeyReader

SNAPSHOTS = Path(__file__).parent / "snapshots"
PATIENCE_SECONDS = 30
SEATED = "add Anna, Boris, Cyril"


def on_screen(test):
    """Lets a test be a coroutine."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys_pressed = 0

    @property
    def session(self):
        return self.app.host.session

    @property
    def bar(self):
        return self.app.table.bar.value

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def words(self):
        """The screen with its wrapped lines joined."""
        return " ".join(self.text.split())

    async def press(self, *keys):
        """In one burst. A key is a character, or a name such as f2."""
        for key in keys:
            self.keys_pressed += 1
            self.app.post_message(events.Key("space" if key == " " else key, key if len(key) == 1 else None))
        await self.settle()

    async def settle(self):
        done = asyncio.Event()
        self.app.call_later(done.set)
        await asyncio.wait_for(done.wait(), PATIENCE_SECONDS)
        await self.pilot.pause(0.02)
        await self.pilot.pause(0.02)

    async def type(self, text):
        await self.press(*({"\n": "enter", "\t": "tab"}.get(letter, letter) for letter in text))

    async def enter(self, *lines):
        await self.type("".join(f"{line}\n" for line in lines))

    async def send(self, text):
        """As a terminal would, escape sequences and all."""
        for message in KeyReader().feed(text):
            self.app.post_message(message)
        await self.settle()

    async def click(self, text):
        """Its lowest place on the screen."""
        await self.sees(text)
        y, line = [(y, line) for y, line in enumerate(self.text.split("\n")) if text in line][-1]
        await self.pilot.click(offset=(line.index(text) + 1, y))
        await self.settle()

    async def sees(self, *texts):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not all(text in self.words for text in texts):
            assert time.monotonic() < deadline, f"{texts} not all in:\n{self.text}"
            await self.pilot.pause(0.03)

    async def looks_like(self, name):
        """Compares with a stored picture. UPDATE_SNAPSHOTS=1 stores this one instead."""
        await self.settle()
        path, picture = SNAPSHOTS / f"{name}.txt", re.sub(r"\d\d:\d\d", "21:00", self.text) + "\n"
        picture = re.sub(r"\d{4}-\d\d-\d\d", "2000-01-01", picture)
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(picture, "utf-8")
        assert picture == path.read_text("utf-8")


@asynccontextmanager
async def driving(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


@asynccontextmanager
async def screen(*lines, session="friday", size=(80, 24), **looks):
    """With `lines` played beforehand."""
    with closing(GmApp(Preferences(**looks), seed=1)) as app:
        if session:
            app.open(session)
        for line in lines:
            app.host.run(line)
        async with driving(app, size) as driver:
            yield driver
