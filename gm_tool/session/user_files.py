"""What the command line needs for the files that a user names. Every command loads it, so it loads little."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from gm_tool.core.language.catalog import _
from gm_tool.storage.encodings import check_is_text, find_encoding
from gm_tool.storage.files import cause_of, read_lines, reading, user_path
from gm_tool.storage.presets.files import named_presets

__all__ = ["cause_of", "preset_files", "script_lines", "user_path"]


@contextmanager
def script_lines(file: str | None, encoding: str | None, warn: Callable[[str], None]) -> Iterator[Iterator[str]]:
    """Of a file, or of standard input. `warn` is told if the encoding is a guess."""
    encoding = find_encoding(encoding) if encoding else None

    def lines(stream: io.BufferedIOBase, name: str) -> Iterator[str]:
        return read_lines(stream, name, encoding, lambda guess: warn(guess.remark_with_cure(name)))

    if file is None or file == "-":
        yield lines(cast(io.BufferedIOBase, sys.stdin.buffer) if sys.stdin else io.BytesIO(), _("standard input"))
        return
    with reading(path := user_path(file)):
        stream = path.open("rb")
    with stream:
        check_is_text(stream.peek(), str(path))  # Before a session is made for it.
        yield lines(stream, str(path))


def preset_files() -> dict[str, Path]:
    """By the presets' names."""
    return named_presets()
