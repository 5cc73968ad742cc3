"""A gm-tool process that is there to be killed."""

import importlib
import os
import signal
import subprocess
import sys
import traceback
from typing import NoReturn

from gm_tool import cli

WARM_MODULES = (
    "gm_tool.cli.group",
    "gm_tool.cli.play",
    "gm_tool.cli.serve",
    "gm_tool.web.server",
    "anyio._backends._asyncio",
    "uvicorn.lifespan.off",
    "platformdirs",
)


class Victim:
    """On Linux it is forked from this process, whose modules are loaded. That makes a kill ten times as cheap."""

    def __init__(self, *arguments: str) -> None:
        reading, writing = os.pipe()
        if sys.platform == "linux":
            for module in WARM_MODULES:
                importlib.import_module(module)
            self._id = os.fork()
            if not self._id:
                _become_gm_tool(arguments, writing)
        else:
            command = [sys.executable, "-m", "gm_tool", *arguments]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=writing)
        os.close(writing)
        self.output = os.fdopen(reading, "rb")

    def kill(self) -> bool:
        """False if it had ended by itself."""
        if sys.platform == "linux":
            os.kill(self._id, signal.SIGKILL)
            return os.WIFSIGNALED(os.waitpid(self._id, 0)[1])
        was_running = self._process.poll() is None
        self._process.kill()
        self._process.wait()
        return was_running


def _become_gm_tool(arguments: tuple[str, ...], output: int) -> NoReturn:
    try:
        sys.stdout = os.fdopen(output, "w")
        sys.argv = ["gm-tool", *arguments]
        cli.main()
    except Exception:  # noqa: BLE001 - whatever happens, the child must not return into its parent's code
        traceback.print_exc()
    finally:
        os._exit(0)
