"""A program in a real pseudo-terminal, and the screen that it draws there. For tests, benchmarks and pictures."""

import os
import sysconfig
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte

PROGRAM = str(Path(sysconfig.get_path("scripts")) / "gm-tool")
PATIENCE_SECONDS = 30
F2, BACKSPACE, CTRL_Q, CTRL_Z = "\x1bOQ", "\x7f", "\x11", "\x1a"


class Terminal:
    def __init__(self, command: Sequence[str], variables: Mapping[str, str] = {}, size: tuple[int, int] = (80, 24)):
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **variables}
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.process = pexpect.spawn(command[0], list(command[1:]), env=environment, dimensions=size[::-1])
        self.process.delaybeforesend = None

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def send(self, keys: str) -> None:
        """All at once, as no typist could."""
        self.process.send(keys.encode())

    def wait_for(self, text: str) -> float:
        return self.wait_until(lambda screen: text in screen)

    def wait_until(self, is_ready: Callable[[str], bool]) -> float:
        """Gives the time at which the bytes that made it so arrived, by `time.perf_counter`."""
        arrived = time.perf_counter()
        deadline = arrived + PATIENCE_SECONDS
        while not is_ready(self.text):
            try:
                arrived = self._take_in(deadline - time.perf_counter())
            except (pexpect.TIMEOUT, pexpect.EOF):
                raise TimeoutError(f"The screen stayed like this:\n{self.text}") from None
        return arrived

    def settle(self, seconds: float) -> None:
        """Until nothing has been drawn for so long."""
        with suppress(pexpect.TIMEOUT):
            while self._take_in(seconds):
                pass

    def _take_in(self, seconds: float) -> float:
        data = self.process.read_nonblocking(1 << 16, max(0, seconds))
        arrived = time.perf_counter()
        # Drawing is slow here, so all that has arrived is read first.
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            while True:
                data += self.process.read_nonblocking(1 << 16, 0.0005)
                arrived = time.perf_counter()
        self._stream.feed(data)
        return arrived

    def close(self) -> None:
        self.process.close(force=True)
