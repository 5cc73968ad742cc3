"""Where the screen finds saves, and where it writes files."""

from itertools import count
from pathlib import Path

from gm_tool.storage.files import is_file, user_path
from gm_tool.storage.folders import SAVE_SUFFIX, list_saves, session_path

__all__ = ["SAVE_SUFFIX", "list_saves", "session_path", "unused_path"]


def unused_path(stem: str, suffix: str) -> Path:
    """Nothing is overwritten from the screen."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(path for name in names if not is_file(path := user_path(name).absolute()))
