"""The system's clipboard. Textual's own holds only what was copied inside the app."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import suppress

import pyperclip

PATIENCE_SECONDS = 3


def copy_by_system(text: str) -> None:
    with suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)


async def system_text() -> str | None:
    """None where the system gives no answer. A helper program that hangs holds up neither typing nor quitting."""

    answer: Future[str | None] = Future()
    answer.set_running_or_notify_cancel()

    def ask() -> None:
        try:
            answer.set_result(pyperclip.paste())
        except (pyperclip.PyperclipException, OSError, ValueError):
            answer.set_result(None)

    threading.Thread(target=ask, daemon=True).start()
    with suppress(TimeoutError):
        return await asyncio.wait_for(asyncio.wrap_future(answer), PATIENCE_SECONDS)
    return None
