"""Work that typing must not wait for."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
PAUSE_SECONDS = 0.08
_one_at_a_time = ThreadPoolExecutor(1)


class Background:
    """Only the latest work counts. What is replaced during a short pause, or while it waits its turn, never begins."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    def start(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`work` runs on another thread, and `then` on the screen's."""

        async def run() -> None:
            await asyncio.sleep(PAUSE_SECONDS)
            then(await asyncio.get_running_loop().run_in_executor(_one_at_a_time, work))

        self.cancel()
        self._task = asyncio.create_task(run())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
