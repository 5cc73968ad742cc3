"""On Windows, a backup, sync or antivirus program can hold a file so that nobody else may open it."""

import os
import sys
import time
from pathlib import Path

from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem

PATIENCE_SECONDS = 3.0
RETRY_SECONDS = 0.05


class Busy(FileProblem):
    """Nothing is wrong with the file, and it is worth trying again."""


class HeldSave(Busy):
    def __init__(self, path: Path) -> None:
        super().__init__(
            _(
                "Another program has {file} open, perhaps to back it up or sync it. "
                "Try again in a moment, or pause that program.",
                file=path,
            )
        )


def is_held(path: Path, to_write: bool = False) -> bool:
    if sys.platform == "win32":
        try:
            file = os.open(path, os.O_RDWR if to_write else os.O_RDONLY)
        except PermissionError:
            # Python has one error for a file that is held and one that is protected.
            return path.is_file() and os.access(path, os.W_OK if to_write else os.R_OK)
        except (OSError, ValueError):
            return False
        try:
            os.read(file, 1)
        except OSError as error:
            return isinstance(error, PermissionError)  # Its contents are locked.
        finally:
            os.close(file)
    return False


def wait_until_free(path: Path, to_write: bool = False) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while is_held(path, to_write):
        if time.monotonic() > deadline:
            raise HeldSave(path)
        time.sleep(RETRY_SECONDS)
