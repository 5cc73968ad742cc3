"""Reading and writing ordinary files, with failures put into plain words."""

import errno
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from gm_tool.core.language import limits
from gm_tool.core.language.catalog import _
from gm_tool.core.language.refusal import FileProblem, OverLimit
from gm_tool.core.language.text import shorten
from gm_tool.storage.encodings import END_MARKS, Decoder, Guess, check_is_text, decode
from gm_tool.storage.safe_write import draft_of, publish

CHUNK_BYTES = 1024 * 1024
# Enough of an over-long line for it to be refused as one.
KEPT_OF_A_LINE = limits.LINE + 1
LONGEST_MARK = 4
# As POSIX shells, fish and PowerShell write it.
_QUOTE_IN_QUOTES = r"'\\''|'\"'\"'|\\'|''"


def cause_of(error: OSError | ValueError) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENOTDIR:
            return _("There is no such file or folder. Check the path.")
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return _("The disk is full. Free some space, or choose another place.")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return _("It is protected, or open in another program. Close it there, or choose another place.")
        case errno.EISDIR:
            return _("That is a folder. Name a file.")
        case _:
            return f"{getattr(error, 'strerror', None) or error}."


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise FileProblem(_("Cannot read {file}.", file=shorten(str(path), 200)), cause_of(error)) from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise FileProblem(_("Cannot write {file}.", file=shorten(str(path), 200)), cause_of(error)) from error


def user_path(typed: str) -> Path:
    return Path(_at_home(plain_path(typed)))


def _at_home(path: str) -> str:
    return os.path.expanduser(path)  # noqa: PTH111 - Path.expanduser raises on an unknown ~user


def plain_path(typed: str) -> str:
    """Without what a terminal adds when a file is dropped into it. A file that is really called so keeps its name."""
    if quoted := re.fullmatch(r"(?:& )?'(.+)'", typed):
        plain = re.sub(_QUOTE_IN_QUOTES, "'", quoted[1])
    elif quoted := re.fullmatch(r'(?:& )?"(.+)"', typed):
        plain = quoted[1]
    elif typed.startswith("file://"):
        plain = re.sub("^/(?=[A-Za-z]:)", "", unquote(urlsplit(typed).path))
    else:
        # On Windows a backslash parts folders, but no name there starts with a space.
        plain = re.sub(r"\\( )" if os.name == "nt" else r"\\([^\w./-])", r"\1", typed)
    return typed if plain == typed or os.path.lexists(_at_home(typed)) else plain


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on a name that is too long


def read_text(path: Path, most_bytes: int) -> str:
    """Without the code fence that a text copied from a chat may have. Its lines keep their numbers."""
    text = decode(read_bytes(path, most_bytes), str(path)).text
    return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text


def remark_on_encoding(path: Path, most_bytes: int) -> str:
    """What to say if the encoding of this file, which can have comments, is only a guess."""
    guess = decode(read_bytes(path, most_bytes), str(path)).guess
    return guess.remark_with_cure(path.name) if guess else ""


def read_bytes(path: Path, most_bytes: int) -> bytes:
    with reading(path):
        if path.is_dir():  # Windows would call it a lack of permission.
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.is_fifo() or path.is_char_device():
            raise FileProblem(_("{file} is not plain text. Save it as CSV, or as a text file in UTF-8.", file=path))
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        size = f"{most_bytes // 2**20} MB" if most_bytes >= 2**20 else f"{most_bytes // 2**10} KB"
        raise OverLimit(_("{file} is larger than the limit of {size}.", file=path, size=size))
    return data


def read_lines(
    stream: io.BufferedIOBase, name: str, encoding: str | None = None, warn: Callable[[Guess], None] | None = None
) -> Iterator[str]:
    """Each line as soon as it has arrived, so that a script can wait for the reply to one before the next.

    Of a line that is too long, only the start is given, and without waiting for its end.
    `warn` is called once for each code page that is guessed.
    """
    pending, after_cr, is_given = "", False, False
    for text in filter(None, _read_texts(stream, name, encoding, warn)):
        *lines, pending = re.split("\r\n|\r|\n", pending + (text.removeprefix("\n") if after_cr else text))
        yield from (line.strip(END_MARKS) for line in lines[is_given:])
        is_given = is_given and not lines
        if len(pending) > KEPT_OF_A_LINE and not is_given:
            yield pending
            is_given = True
        pending, after_cr = "" if is_given else pending, text.endswith("\r")
    if pending.strip(END_MARKS):
        yield pending.strip(END_MARKS)


def _read_texts(
    stream: io.BufferedIOBase, name: str, encoding: str | None, warn: Callable[[Guess], None] | None
) -> Iterator[str]:
    with reading(name):
        chunk = stream.read1(CHUNK_BYTES)
        while len(chunk) < LONGEST_MARK and not chunk.endswith((b"\n", b"\r")) and (more := stream.read1(CHUNK_BYTES)):
            chunk += more
    check_is_text(chunk, name)
    decoder, unfinished, told = Decoder(chunk, encoding), b"", set()
    while True:
        data = unfinished + chunk
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if not (chunk and decoder.needs_whole_lines) or len(data) - end > 4 * KEPT_OF_A_LINE:
            end = len(data)
        text, unfinished = decoder.decode(data[:end], is_last=not chunk), data[end:]
        if warn and decoder.guess and decoder.guess.code_page not in told:
            warn(decoder.guess)
            told.add(decoder.guess.code_page)
        yield text
        if not chunk:
            return
        with reading(name):
            chunk = stream.read1(CHUNK_BYTES)


def write_whole(path: Path, data: bytes) -> None:
    with writing(path), draft_of(path) as draft:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        publish(draft, path, replace=True)
