"""A file is written as a draft beside its place, and then given its name, so that it is never seen half written."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gm_tool.storage.locks import PATIENCE_SECONDS, RETRY_SECONDS

ABANDONED_AFTER_SECONDS = 60
_DRAFT = r"\.(?:(?P<writer>\d{1,9})-)?[0-9a-f]{12}\.part(-journal)?"


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    sweep_drafts(path.parent)
    draft = path.parent / f".{os.getpid()}-{os.urandom(6).hex()}.part"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def sweep_drafts(folder: Path) -> None:
    """Remove those that a killed program left."""
    with suppress(OSError):
        for path in folder.glob(".*.part*"):
            with suppress(OSError):
                if (name := re.fullmatch(_DRAFT, path.name)) and _is_abandoned(path, name["writer"]):
                    path.unlink()


def _is_abandoned(draft: Path, writer: str | None) -> bool:
    if writer and os.name == "posix":
        try:
            os.kill(int(writer), 0)  # No signal is sent. Windows has no such way of asking.
        except ProcessLookupError:
            return True
    return time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS


def publish(draft: Path, path: Path, replace: bool = False) -> None:
    """Give a finished draft its name. Raises FileExistsError if the name is taken, unless told to replace."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            _give_name(draft, path, replace)
            break
        except PermissionError:
            # On Windows, an antivirus holds every new file for a moment.
            if os.name != "nt" or time.monotonic() > deadline:
                raise
            time.sleep(RETRY_SECONDS)
    # Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _give_name(draft: Path, path: Path, replace: bool) -> None:
    if replace:
        draft.replace(path)
        return
    try:
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(path) from None
        # The FAT file system of a memory stick has no hard links.
        draft.rename(path)
