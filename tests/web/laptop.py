"""The GM's screen, in a real terminal."""

import socket
from contextlib import closing

import pytest

from gm_tool.session.session import Session
from tests.web.serving import LOOPBACK

F8 = "\x1b[19~"


class Laptop:
    """The installed program, on a port that it keeps through a kill."""

    def __init__(self):
        with socket.create_server((LOOPBACK, 0)) as spare:
            self._port = spare.getsockname()[1]
        self.origin = f"http://{LOOPBACK}:{self._port}"
        self.start()

    def start(self):
        terminals = pytest.importorskip("tools.terminal")
        place = {"GM_TOOL_HOST": LOOPBACK, "GM_TOOL_PORT": str(self._port)}
        self.terminal = terminals.Terminal([terminals.PROGRAM, "open", "night", "--seed", "3"], place)
        self.terminal.wait_for("F1")

    def type(self, line, until):
        self.terminal.send(f"{line}\r")
        self.terminal.wait_for(until)

    def toggle_phones_page(self, until):
        self.terminal.send(F8)
        self.terminal.wait_for(until)

    @property
    def state(self):
        self.terminal.settle(0.01)
        with closing(Session.open("night", read_only=True)) as session:
            return session.state_json()

    def close(self):
        self.terminal.close()
